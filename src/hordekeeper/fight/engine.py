"""The one way in which a fight moves on."""

from hordekeeper.fight.actions.effects import end_unsustained_effects
from hordekeeper.fight.events import Outcome
from hordekeeper.fight.mechanics.reminders import remind
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Action, Step
from hordekeeper.rules.chance import Roller


def apply(fight: Fight, action: Action, roller: Roller) -> tuple[Fight, Outcome]:
    """Return the fight after the action, and what happened. Raise a `HordeError` if it is not allowed."""
    step = Step(fight, roller)
    action.play(step)
    end_unsustained_effects(step)
    remind(step)
    return step.fight, step.outcome()
