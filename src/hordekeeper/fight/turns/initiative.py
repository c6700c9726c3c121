"""The order of turns. Joining, leaving or moving in it never skips or repeats anyone else's turn."""

from typing import Literal, TypeGuard

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step


def rank(one: Combatant) -> tuple[int, int, bool, int]:
    """The lowest acts first: characters without a number, then by number, with ties to characters and the earlier."""
    is_monster = not isinstance(one, Character)
    if one.initiative is not None:
        return 0, -one.initiative, is_monster, one.id
    return (1 if is_monster else -1), 0, is_monster, one.id


def _must_roll(one: Combatant) -> TypeGuard[Horde | Monster]:
    return one.initiative is None and not isinstance(one, Character) and not one.bystander


def rollers(fight: Fight) -> list[Horde | Monster]:
    """The hordes and monsters that have no number yet."""
    seated = (fight[who] for who in fight.turns.order)
    return [one for one in seated if _must_roll(one)]


def give_initiative(step: Step, who: int, number: int) -> None:
    """A detachment's number is its horde's."""
    who = step.fight.turn_of(who)
    step.put(replace(step.fight[who], initiative=number))
    take_place(step, who)


def take_place(step: Step, who: int) -> None:
    """Put a combatant where its initiative says. Once turns run, a monster without a number rolls one."""
    one = step.fight[who]
    if step.fight.turns.running and _must_roll(one):
        shared = _kinds_number(step.fight, one)
        one = replace(one, initiative=_roll(step, one) if shared is None else shared)
        step.put(one)
    others = _others(step, who)
    behind = (at for at, other in enumerate(others) if rank(step.fight[other]) > rank(one))
    _seat(step, who, next(behind, len(others)))


def _kinds_number(fight: Fight, one: Horde | Monster) -> int | None:
    """Leaders of one kind roll once."""
    kind = fight.of_a_kind(one) if isinstance(one, Monster) else []
    return next((other.initiative for other in kind if other.initiative is not None), None)


def _roll(step: Step, one: Horde | Monster) -> int:
    roll, bonus = step.roller.d(20), one.block.initiative
    step.tell(events.InitiativeRolled(one.id, roll + bonus, roll, bonus))
    return roll + bonus


def _others(step: Step, who: int) -> list[int]:
    return [other for other in step.fight.turns.order if other != who]


def _seat(step: Step, who: int, at: int) -> None:
    turns, order = step.fight.turns, _others(step, who)
    order.insert(at, who)
    still_ahead = not set(turns.acted).intersection(order[at:])
    owed = turns.running and still_ahead and who not in turns.waiting
    step.change(turns=replace(turns, order=tuple(order), waiting=(*turns.waiting, who) if owed else turns.waiting))


class SetInitiative(Struct, frozen=True):
    numbers: tuple[tuple[int, int], ...]
    """Who, and their number."""

    def play(self, step: Step) -> None:
        for who, number in self.numbers:
            give_initiative(step, who, number)
            step.tell(events.InitiativeSet(step.fight.turn_of(who), number))


class Reorder(Struct, frozen=True):
    """Move next to another combatant, and share its number."""

    who: int
    side: Literal["before", "after"]
    other: int

    def play(self, step: Step) -> None:
        who, other = step.fight.turn_of(self.who), step.fight.turn_of(self.other)
        if who == other:
            raise IllegalError(f"Name someone else for {step.fight[who].name} to act {self.side}.")
        step.put(replace(step.fight[who], initiative=step.fight[other].initiative))
        at = _others(step, who).index(other)
        _seat(step, who, at + 1 if self.side == "after" else at)
        step.tell(events.Reordered(who, other, self.side))
