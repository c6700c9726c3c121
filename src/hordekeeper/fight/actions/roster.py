"""Combatants entering and leaving the fight."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.fight import events
from hordekeeper.fight.events import Joined
from hordekeeper.fight.hooks import rules
from hordekeeper.fight.model import members, naming
from hordekeeper.fight.model.checks import require_some
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.fields import AnyCombatant
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns.initiative import take_place
from hordekeeper.rules import limits
from hordekeeper.rules.vocabulary import Edition


def add_combatant(step: Step, newcomer: AnyCombatant) -> AnyCombatant:
    """Add a combatant whose id is the fight's `next_id`."""
    limits.COMBATANTS.check(len(step.fight.roster) + 1)
    step.change(next_id=newcomer.id + 1)
    step.put(newcomer)
    return newcomer


def delete_combatant(step: Step, who: int, heir: int | None = None) -> None:
    """Take a combatant out of the fight, with all that refers to it. `heir` is the horde that it merges into."""
    for rule in rules():
        rule.before_leaving(step, who, heir)
    fight, turns = step.fight, step.fight.turns

    def without(ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in ids if other != who)

    rest = [one for one in fight.combatants if one.id != who]
    hostile = [one.id for one in rest if isinstance(one, Horde) and not one.ally and not one.parent]
    # An effect timed on the leaver's turn ends on the turn that would have followed it.
    later = without(turns.order[turns.order.index(who) :] + turns.order) if who in turns.order else ()
    step.change(
        roster={one.id: _forgetting(one, who, later[0] if later else None) for one in rest},
        focus=fight.focus if fight.focus != who else hostile[-1] if hostile else None,
        turns=replace(
            turns,
            order=without(turns.order),
            acted=without(turns.acted),
            waiting=without(turns.waiting),
            attacking=without(turns.attacking),
            attacked={other: count for other, count in turns.attacked.items() if other != who},
            current=None if turns.current == who else turns.current,
        ),
        front=without(fight.front),
    )


def _forgetting(one: Combatant, leaver: int, next_turn: int | None) -> Combatant:
    """Without what refers to a combatant who leaves."""

    def retimed(effect: Effect) -> Effect:
        if next_turn and effect.timer and effect.timer.who == leaver:
            return replace(effect, timer=replace(effect.timer, who=next_turn, when="start"))
        return effect

    one = replace(one, effects=tuple(map(retimed, one.effects)))
    if isinstance(one, Character):
        return one
    one = replace(one, front=tuple(who for who in one.front if who != leaver))
    if isinstance(one, Horde) and one.members:
        return members.with_members(
            one, (replace(member, effects=tuple(map(retimed, member.effects))) for member in one.members)
        )
    return one


class NewMonsters(Struct, frozen=True):
    """A kind of monster that is about to join, and what to call it."""

    block: StatBlock
    source: Edition | Literal["own", "homebrew"]
    name: str
    noun: str
    ally: bool = False
    hidden: bool = False
    initiative: int | None = None
    bystander: bool = False
    individuals: bool = False
    """Whether a horde of them starts as `split` would leave it."""
    guessed_from: str | None = None
    """What the GM typed, where that may have been a new name and not a prefix."""

    def add_horde(self, step: Step, count: int) -> Horde:
        suffix = naming.horde_suffix(step.fight, naming.checked(self.name))
        horde = Horde(
            id=step.fight.next_id,
            name=self.name + suffix,
            noun=self.noun + suffix,
            block=self.block,
            count=0,
            ally=self.ally,
            hidden=self.hidden,
            initiative=self.initiative,
            bystander=self.bystander,
        )
        horde = members.with_rules(horde, members.usual_rules(ally=self.ally))
        if self.individuals:
            horde = replace(members.with_rules(horde, members.INDIVIDUALS), starts_few=step.fight.settings.pool == "on")
        return add_combatant(step, members.grow(members.conform(horde, step.fight.settings_of(horde)), count))

    def announce(self, step: Step, ids: tuple[int, ...], count: int, hp_each: int) -> None:
        step.tell(Joined(ids, count, self.block.name, self.source, self.block.hp, hp_each, self.block.ac))
        if self.bystander:
            step.tell(events.StandBy(ids[0]))
        if self.guessed_from:
            step.tell(events.NameGuessed(self.guessed_from))
        for who in ids:
            take_place(step, who)


class AddHorde(Struct, frozen=True):
    monsters: NewMonsters
    count: int

    def play(self, step: Step) -> None:
        horde = self.monsters.add_horde(step, require_some(self.count))
        self.monsters.announce(step, (horde.id,), self.count, step.fight.hp_each(horde))
        side = [other for other in step.before.hordes if other.ally == horde.ally and not other.parent]
        if same := [other for other in side if other.block.name == horde.block.name]:
            step.tell(events.AddedAgain(same[0].id, self.count))
        elif not horde.ally and not self.monsters.individuals and any(other.count > members.FEW for other in side):
            step.tell(events.HordesMixed())
        if not horde.ally:
            step.change(focus=horde.id)


class AddMonsters(Struct, frozen=True):
    monsters: NewMonsters
    count: int = 1

    def play(self, step: Step) -> None:
        kind, first = self.monsters, step.fight.next_id
        limits.COMBATANTS.check(len(step.fight.roster) + require_some(self.count))
        names = naming.monster_names(step.fight, naming.checked(kind.name), self.count)
        for who, name in enumerate(names, first):
            monster = Monster(id=who, name=name, block=kind.block, hp=kind.block.hp, ally=kind.ally)
            add_combatant(
                step, replace(monster, hidden=kind.hidden, bystander=kind.bystander, initiative=kind.initiative)
            )
        kind.announce(step, tuple(range(first, first + self.count)), self.count, kind.block.hp)
