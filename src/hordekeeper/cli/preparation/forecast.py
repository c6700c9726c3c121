"""`horde forecast`."""

from typing import IO

import click
from msgspec.structs import asdict

from hordekeeper import forecast as forecasts
from hordekeeper.cli.preparation.charts import Bars, bar_chart, print_report, sampled, wrapped
from hordekeeper.cli.preparation.options import fight_in, file_argument, morale_option, progress_if_slow, seed_option
from hordekeeper.cli.terminal import json_option, print_json
from hordekeeper.forecast import report
from hordekeeper.forecast.balancing.tuning import Change
from hordekeeper.forecast.reports import plots
from hordekeeper.forecast.results import Way

_ROUNDS_SHOWN = 11


@click.command()
@file_argument
@click.option("--fights", type=int, default=10_000, show_default=True, help="How many to play each way.")
@seed_option
@click.option("--only", type=click.Choice(list(report.WAYS)), help="Play one way, and not both.")
@morale_option
@json_option
def forecast(
    file: IO[bytes] | None, fights: int, seed: int | None, only: Way | None, morale: bool, as_json: bool
) -> None:
    """See who wins: by the table's rules, and with every die rolled.

    It plays a .horde setup (- for standard input), or the saved fight from where it stands. Each character needs a
    level, and is best given a class too; or else hit points, an AC and an attack.

    \b
    horde forecast
    horde forecast bridge.horde --fights 100000 --seed 1
    horde forecast bridge.horde --only dice --json
    """
    fight = fight_in(file)
    with progress_if_slow("Fighting") as progress:
        result = forecasts.forecast(fight, fights=fights, seed=seed, only=only, morale=morale, progress=progress)
        changes = forecasts.suggest_changes(fight, result)
    if as_json:
        print_json(asdict(result) | {"changes": changes})
    else:
        told = report.of_forecast(result, changes)
        print_report(told, _offers(told.advice, changes), *map(_chart, plots.by_round(result)))


def _offers(advice: str, changes: tuple[Change, ...]) -> list[str]:
    offers = (f"{change.label}: {report.percent(change.win)}. Say `{change.command}`." for change in changes)
    return [wrapped(advice), *(wrapped(offer, "  · ") for offer in offers)]


def _chart(plot: plots.Plot) -> list[str]:
    places, highest = sampled(len(plot.xs), _ROUNDS_SHOWN), max(1, plot.highest)
    columns = [
        Bars(name, [values[at] / highest for at in places], [f"{values[at]:,.0f}" for at in places])
        for name, values in plot.series.items()
    ]
    labels = [str(plot.xs[at] or "now") for at in places]
    return [f"{plot.title}, on average", *bar_chart("Round", labels, columns, length=24)]
