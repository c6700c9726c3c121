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


RULE = Rule("Reminders", lambda fight: False, after_change=_remind)
