"""What each scheduled event does, found by rehearsing it on the engine."""

from typing import NamedTuple

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.set_pieces import RoundEvent
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces import schedule, waves
from hordekeeper.fight.step import Step
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.scheduled import scheduled_reader
from hordekeeper.rules.chance import Roller

# In a rehearsal everyone is half way to this many hit points, so that any damage or healing shows in full.
_PLENTY = 2_000_000


class Rehearsed(NamedTuple):
    """One event, by the fight just before it and just after it."""

    round: int
    before: Fight
    after: Fight
    morale: dict[int, int]
    """The DC of each combatant's check of morale."""
    hp_changes: dict[int, int]
    """For single creatures."""


class _MiddlingRoller(Roller):
    def random(self) -> float:
        return 0.5


def rehearse(fight: Fight) -> tuple[list[Rehearsed], list[RoundEvent]]:
    """The events that the simulator can play, and those that it cannot. A note is neither."""
    played, unplayed = [], []
    for event in fight.set_piece.events:
        arrived = Step(replace(fight, round=event.round, turns=replace(fight.turns, current=None)), _MiddlingRoller())
        waves.arrive(arrived)
        fight = arrived.fight
        step = _carry_out(fight, event)
        if step.events and all(isinstance(each, events.Noted) for each in step.events):
            continue
        if any(isinstance(each, events.EventFailed) for each in step.events) or not _can_play(fight, step.fight):
            unplayed.append(event)
            continue
        checks = (each.saves for each in step.events if isinstance(each, events.MoraleChecked))
        morale = {saves.who: saves.dc or 0 for saves in checks}
        after = replace(step.fight, roster={**step.fight.roster, **{who: fight[who] for who in morale}})
        played.append(Rehearsed(event.round, fight, after, morale, _hp_changes(fight, after, event)))
        fight = after
    return played, unplayed


def _carry_out(fight: Fight, event: RoundEvent) -> Step:
    read = scheduled_reader(Catalogue({block.name: block for block in event.blocks}))
    step = Step(replace(fight, set_piece=replace(fight.set_piece, events=(event,))), _MiddlingRoller(), read=read)
    schedule.carry_out_due(step)
    return step


def _hp_changes(before: Fight, after: Fight, event: RoundEvent) -> dict[int, int]:
    singles = [one for one in before.combatants if not isinstance(one, Horde) and one.id in after.roster]
    sturdy = replace(before, roster={**before.roster, **{one.id: _sturdy(one) for one in singles}})
    tried = _carry_out(sturdy, event).fight
    changes = {}
    for one in singles:
        if _PLENTY // 4 < (hp := _hp(tried[one.id])) < _PLENTY:
            changes[one.id] = hp - _PLENTY // 2
        else:  # the event names the hit points outright
            changes[one.id] = _hp(after[one.id]) - _hp(one)
    return {who: change for who, change in changes.items() if change}


def _hp(one: Combatant) -> int:
    return 0 if isinstance(one, Horde) else (one.hp or 0) + one.temp_hp


def _sturdy(one: Character | Monster) -> Combatant:
    if isinstance(one, Character):
        return replace(one, hp=_PLENTY // 2, temp_hp=0, max_hp=_PLENTY)
    return replace(one, hp=_PLENTY // 2, temp_hp=0, block=replace(one.block, hp=_PLENTY))


def _can_play(before: Fight, after: Fight) -> bool:
    """The simulator fixes its settings, its sides, its party and the size of a horde's members as it starts."""
    if before.settings != after.settings or len(before.characters) != len(after.characters):
        return False
    for one in before.combatants:
        now = after.roster.get(one.id, one)
        if (one.ally, one.initiative, one.spent) != (now.ally, now.initiative, now.spent):
            return False
        if isinstance(one, Horde) and isinstance(now, Horde) and (one.block.hp, one.rules) != (now.block.hp, now.rules):
            return now.count > one.count and one.starts_few  # it has only grown into a horde
    return True
