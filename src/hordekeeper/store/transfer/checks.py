"""What must hold of a step that comes from a file, which anyone may have edited."""

from hordekeeper.errors import HordeError
from hordekeeper.fight.model.bounds import require_bounded
from hordekeeper.fight.model.integrity import require_consistent
from hordekeeper.language.wording.gm import for_gm
from hordekeeper.language.wording.players import for_players
from hordekeeper.store.history import SavedStep


def is_sound(step: SavedStep) -> bool:
    try:
        require_consistent(step.state)
        for_gm(require_bounded(step.outcome))
        for_players(step.outcome, step.state)
    except (HordeError, LookupError, ArithmeticError, ValueError):
        return False
    return True
