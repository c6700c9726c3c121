"""The heavy work, which runs in a worker. Only there is NumPy loaded, so each function imports what it needs."""

from hordekeeper.errors import HordeError
from hordekeeper.fight.hooks import fight_over
from hordekeeper.fight.model.state import Fight
from hordekeeper.web.workers import Progress

LIVE_FIGHTS = 1_000
# With one seed, the live odds move only when the fight does, and an undo brings back the same figure.
_LIVE_SEED = 1


def forecast_panel(fight: Fight, morale: bool, progress: Progress) -> str:
    from hordekeeper.web.forecast import panels

    return panels.forecast_panel(fight, morale, progress)


def sizing_panel(fight: Fight, horde: int | None, morale: bool, progress: Progress) -> str:
    from hordekeeper.web.forecast import panels

    return panels.sizing_panel(fight, horde, morale, progress)


def live_odds(fight: Fight, progress: Progress) -> tuple[float | None, str]:
    """The party's chance to win by the table's rules, and what that leaves out; or None, and why there is none."""
    from hordekeeper.forecast import forecast

    if result := fight_over(fight):
        return (1.0 if result == "won" else 0.0), f"The fight is {result}."
    try:
        found = forecast(fight, fights=LIVE_FIGHTS, seed=_LIVE_SEED, only="table")
    except HordeError as error:
        return None, str(error)
    return found.outlooks["table"].win, "\n".join(["Left out:", *found.left_out])
