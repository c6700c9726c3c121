"""Morale: those who fail a Wisdom save flee."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Member, Monster
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.saves import make_saves
from hordekeeper.fight.set_pieces.waves import awaited
from hordekeeper.fight.step import Step
from hordekeeper.rules.settings import Method
from hordekeeper.rules.vocabulary import Ability

DC = 10
ABILITY: Ability = "wis"


def is_fearless(one: Horde | Monster) -> bool:
    return "frightened" in one.block.condition_immunities


class CheckMorale(Struct, frozen=True):
    who: tuple[int, ...]
    """A horde's detachments check with it."""
    dc: int = DC
    options: RollOptions = RollOptions()

    def play(self, step: Step) -> None:
        parts = {part.id: part for who in self.who for part in step.fight.with_detachments(who)}
        standing = [one for one in parts.values() if one.standing and not isinstance(one, Character)]
        if not standing:
            raise IllegalError("Nobody is standing there to check morale.")
        for one in standing:
            self._check(step, one)

    def _check(self, step: Step, one: Horde | Monster) -> None:
        if is_fearless(one):
            step.tell(events.Fearless(one.id))
        elif one.incapacitated:
            step.tell(events.CannotFlee(one.id))
        elif isinstance(one, Monster):
            saves = self._saves(step, one, 1, "dice")
            step.put(replace(one, removed=not saves.saved))
            step.tell(events.MoraleChecked(one.id, 1 - saves.saved, saves.saved, saves))
        elif one.members is None:
            saves = self._saves(step, one, one.count, "odds")
            step.put(members.remove(one, one.count - saves.saved))
            step.tell(events.MoraleChecked(one.id, one.count - saves.saved, saves.saved, saves))
        else:
            self._check_individuals(step, one)

    def _check_individuals(self, step: Step, horde: Horde) -> None:
        """One with effects of its own rolls apart. Of the rest, the most wounded are those who flee."""
        everyone = members.weakest_first(horde)
        if plain := [member for member in everyone if not member.effects]:
            self._roll(step, horde, plain, named=())
        for member in everyone:
            if member.effects and horde.alone(member).incapacitated:
                step.tell(events.CannotFlee(horde.id, (member.number,)))
            elif member.effects:
                self._roll(step, horde.alone(member), [member], named=(member.number,))

    def _roll(self, step: Step, saver: Horde, rolling: list[Member], named: tuple[int, ...]) -> None:
        saves = self._saves(step, saver, len(rolling), "dice")
        horde = step.fight.horde(saver.id)
        for member in rolling[: len(rolling) - saves.saved]:
            horde = members.remove(horde, 1, member=member.number)
        step.put(horde)
        step.tell(events.MoraleChecked(horde.id, len(rolling) - saves.saved, horde.count, saves, named))

    def _saves(self, step: Step, saver: Horde | Monster, count: int, method: Method) -> events.Saved:
        options = replace(self.options, method=self.options.method or method)
        return make_saves(step, saver, count, ABILITY, self.dc, options)


def could_break(fight: Fight) -> list[Horde]:
    """The hostile hordes that a check of morale could thin."""
    hordes = [horde for horde in fight.hordes if not horde.ally and not horde.parent]
    return [horde for horde in hordes if fight.strength(horde.id) and not is_fearless(horde)]


def _is_in_it(one: Combatant) -> bool:
    return one.standing or one.may_rise


def _remind(step: Step, before: Fight) -> None:
    fight = step.fight
    checked = {event.who for event in step.events if isinstance(event, events.MoraleChecked)}
    changed = [one for one in fight.npcs if one.id in before.roster and one is not before[one.id] and not one.ally]
    for who in dict.fromkeys(fight.turn_of(one.id) for one in changed if isinstance(one, Horde)):
        horde = fight.horde(who)
        halved = who in before.roster and fight.strength(who) * 2 <= horde.peak < before.strength(who) * 2
        if halved and fight.strength(who) and not is_fearless(horde) and who not in checked:
            step.tell(events.AtHalfStrength(who))
    for leader in changed:
        fell = isinstance(leader, Monster) and _is_in_it(before[leader.id]) and not _is_in_it(leader)
        if fell and leader.id not in awaited(fight) and any(horde.id not in checked for horde in could_break(fight)):
            step.tell(events.LeaderFell(leader.id))


# A check is the GM's call, so by itself this rule changes no fight.
RULE = Rule("Morale", lambda fight: False, after_change=_remind)
