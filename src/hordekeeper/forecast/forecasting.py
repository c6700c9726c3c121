"""Who wins, by the table's rules and with real dice."""

from collections.abc import Callable
from random import Random

from hordekeeper.errors import IllegalError, LimitError
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import assumptions, limits
from hordekeeper.forecast.preparation import prepared, require_figures, with_real_dice
from hordekeeper.forecast.results import Forecast, Outlook, Way
from hordekeeper.forecast.simulation import simulate

Progress = Callable[[int, int], None]
"""Told how much of the work is done, and of how much. It may raise an error to abandon the work."""


def forecast(
    fight: Fight,
    *,
    fights: int = 10_000,
    seed: int | None = None,
    only: Way | None = None,
    progress: Progress | None = None,
) -> Forecast:
    """Play a fight out from where it stands, so many times each way.

    Where both ways are asked for and real dice would pass a limit, `dice` is None and `left_out` names the limit.
    """
    require_fights(fights)
    ready, seed = prepared(fight), chosen_seed(seed)
    both: dict[Way, Fight] = {"table": ready, "dice": with_real_dice(ready)}
    ways = {way: played for way, played in both.items() if only in (None, way)}
    for played in reversed(ways.values()):  # real dice need the most figures, so one refusal names them all
        require_figures(played)
    outlooks: dict[Way, Outlook] = {}
    left_out = list(assumptions.left_out(fight, ready))

    def done(ended: int) -> None:
        if progress:
            progress(len(outlooks) * fights + ended, len(ways) * fights)

    for way, played in ways.items():
        try:
            outlooks[way] = simulate(played, fights, seed, done=done)
        except LimitError as error:
            if not outlooks:
                raise
            left_out.insert(0, f"The fight with real dice, which is too large. {error}")
    tactics = tuple(assumptions.tactics(fight, ready))
    return Forecast(fights, seed, outlooks.get("table"), outlooks.get("dice"), tactics, tuple(left_out))


def require_fights(fights: int) -> None:
    if limits.FIGHTS.check(fights) < 1:
        raise IllegalError("A forecast plays at least one fight.")


def chosen_seed(seed: int | None) -> int:
    return Random().getrandbits(32) if seed is None else abs(seed)
