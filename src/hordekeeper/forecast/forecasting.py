"""Who wins, by the table's rules and with real dice."""

from random import Random

from hordekeeper.errors import IllegalError, LimitError
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import limits
from hordekeeper.forecast.reports import horde_rules, left_out, tactics
from hordekeeper.forecast.results import Forecast, Outlook, Progress, Way
from hordekeeper.forecast.simulator.simulation import simulate
from hordekeeper.forecast.tactics.preparation import prepared, require_figures, with_real_dice
from hordekeeper.forecast.tactics.targeting import Tactics


def forecast(
    fight: Fight,
    *,
    fights: int = 10_000,
    seed: int | None = None,
    only: Way | None = None,
    morale: bool = False,
    progress: Progress | None = None,
) -> Forecast:
    """Play a fight out from where it stands, so many times each way.

    With `morale`, a horde checks it whenever the table would offer to: at half strength, and when a leader falls.

    Where both ways are asked for and real dice would pass a limit, `dice` is None and `left_out` names the limit.
    """
    require_fights(fights)
    ready, seed = prepared(fight), chosen_seed(seed)
    both: dict[Way, Fight] = {"table": ready, "dice": with_real_dice(ready)}
    ways = {way: played for way, played in both.items() if only in (None, way)}
    for played in reversed(ways.values()):  # real dice need the most figures, so one refusal names them all
        require_figures(played)
    outlooks: dict[Way, Outlook] = {}
    plans = {way: Tactics.of(played, morale=morale) for way, played in ways.items()}
    first = next(iter(plans.values()))
    omitted = left_out.describe(first)

    def done(ended: int) -> None:
        if progress:
            progress(len(outlooks) * fights + ended, len(ways) * fights)

    for way, played in ways.items():
        try:
            outlooks[way] = simulate(plans[way], played, fights, seed, done)
        except LimitError as error:
            if not outlooks:
                raise
            omitted.insert(0, f"The fight with real dice, which is too large. {error}")
    played_by = tuple(tactics.describe(fight, first))
    table, dice = outlooks.get("table"), outlooks.get("dice")
    warning = horde_rules.warning(first.fight, table, dice)
    return Forecast(fights, seed, table, dice, played_by, tuple(omitted), morale, warning)


def require_fights(fights: int) -> None:
    if limits.FIGHTS.check(fights) < 1:
        raise IllegalError("A forecast plays at least one fight.")


def chosen_seed(seed: int | None) -> int:
    return Random().getrandbits(32) if seed is None else abs(seed)
