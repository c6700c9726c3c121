"""The one way in which a fight moves on."""

from hordekeeper.fight.events import Outcome
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Action, CommandReader, Step
from hordekeeper.fight.turns.no_initiative import end_round_if_all_have_acted
from hordekeeper.rules.chance import Roller


def apply(
    fight: Fight, action: Action, roller: Roller, so_far: Outcome | None = None, read: CommandReader | None = None
) -> tuple[Fight, Outcome]:
    """Return the fight after the action, and what happened. Raise a `HordeError` if it is not allowed.

    `so_far` is the outcome of the earlier commands in the same line, which this one carries on.
    """
    step = Step(fight, roller, so_far, read)
    action.play(step)
    step.settle()
    end_round_if_all_have_acted(step)
    if step.only_looks:
        step.change(amendable=fight.amendable, last_cast=fight.last_cast, open_turn=fight.open_turn)
    return step.fight, step.outcome()
