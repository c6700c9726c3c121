"""One who is incapacitated takes no action or reaction. The GM is told, and may know better."""

from hordekeeper.fight import events
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.step import Step


def point_out(step: Step, user: Ref | None, name: str) -> None:
    """Call it before the action takes effect, as a fireball may drop its own caster."""
    if not user or not bearers.find(step.fight, user):
        return
    one = bearers.creature(step.fight, user)
    condition = next((label for label, modifier in one.modifiers() if modifier.incapacitates), None)
    if isinstance(one, Character) and one.dead:
        condition = "dead"
    told = (event for event in step.events if isinstance(event, events.ActedIncapacitated))
    if condition and all((event.who, event.members) != (user.id, user.members) for event in told):
        step.tell(events.ActedIncapacitated(user.id, name, condition, user.members))
