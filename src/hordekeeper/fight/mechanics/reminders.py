"""What a GM would want pointed out about a horde's numbers."""

from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step


def _remind(step: Step, before: Fight) -> None:
    fight = step.fight
    for horde in fight.hordes:
        if before.roster.get(horde.id, horde) is horde:  # new, or unchanged
            continue
        if horde.parent or not horde.standing or horde.members is not None:
            continue
        if fight.strength(horde.id) <= members.FEW < before.strength(horde.id):
            step.tell(events.FewLeft(horde.id))
    other = _overlooked(fight)
    if other and other != _overlooked(before):
        step.tell(events.OthersStand(other))


def _overlooked(fight: Fight) -> int | None:
    """A hostile horde that stands while the one in focus does not."""
    if fight.focus is None or fight[fight.focus].standing:
        return None
    return next((foe.id for foe in fight.foes if isinstance(foe, Horde)), None)


def _round_starts(step: Step) -> None:
    """They are not brought back unasked, as the turned may be far away by now."""
    fight = step.fight
    for removal in fight.timed_removals:
        horde = fight.roster.get(removal.horde)
        if removal.round <= fight.round and isinstance(horde, Horde) and horde.removed:
            step.tell(events.RemovalRanOut(horde.id, min(removal.count, horde.removed), removal.spell))
    step.change(timed_removals=tuple(removal for removal in fight.timed_removals if removal.round > fight.round))


RULE = Rule("Reminders", lambda fight: False, round_starts=_round_starts, after_change=_remind)
