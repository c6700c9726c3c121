"""Members of a pooled horde whom a spell removes for a time, with nobody concentrating on it."""

from collections.abc import Callable

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.records import Area, TimedRemoval
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step


def begin(step: Step, area: Area, horde: int, count: int) -> None:
    if not area.holder and (rounds := area.timer.turns if area.timer else area.spell.rounds):
        removal = TimedRemoval(horde, count, area.spell.name, max(1, step.fight.round) + rounds, area.caster)
        step.change(timed_removals=(*step.fight.timed_removals, removal))


def gone_for_good(fight: Fight, horde: Horde) -> int:
    """How many of its removed members no spell is keeping away."""
    unheld = sum(group.count for group in horde.removed_groups if group.caster is None)
    return max(0, unheld - sum(removal.count for removal in fight.timed_removals if removal.horde == horde.id))


def forget(step: Step, horde: int) -> None:
    _take(step, lambda removal: removal.horde == horde)


def end_early(step: Step, ends: Callable[[TimedRemoval], bool]) -> None:
    """They come back at once, as they would if a concentration had held them."""
    for removal in _take(step, ends):
        horde = step.fight.roster.get(removal.horde)
        if not isinstance(horde, Horde):
            continue
        if group := next((group for group in horde.removed_groups if group.caster is None), None):
            count = min(removal.count, group.count)
            step.put(back := members.bring_back(horde, group, count))
            step.tell(events.Returned(horde.id, count, back.count))


def _take(step: Step, is_over: Callable[[TimedRemoval], bool]) -> list[TimedRemoval]:
    over = list(filter(is_over, step.fight.timed_removals))
    if over:
        step.change(timed_removals=tuple(removal for removal in step.fight.timed_removals if removal not in over))
    return over


def _round_starts(step: Step) -> None:
    """They are not brought back unasked, as the turned may be far away by now."""
    for removal in _take(step, lambda removal: removal.round <= step.fight.round):
        horde = step.fight.roster.get(removal.horde)
        if isinstance(horde, Horde) and horde.removed:
            step.tell(events.RemovalRanOut(horde.id, min(removal.count, horde.removed), removal.spell))


def _before_leaving(step: Step, who: int, heir: int | None) -> None:
    theirs = _take(step, lambda removal: removal.horde == who)
    if theirs and heir:
        step.change(timed_removals=(*step.fight.timed_removals, *(replace(each, horde=heir) for each in theirs)))


RULE = Rule("Timed removals", lambda fight: False, round_starts=_round_starts, before_leaving=_before_leaving)
