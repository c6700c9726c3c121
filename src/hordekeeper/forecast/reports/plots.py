"""What the charts show, apart from how they are drawn."""

from typing import NamedTuple

from hordekeeper.forecast.balancing.grades import Trial
from hordekeeper.forecast.balancing.sizing import Sizing
from hordekeeper.forecast.report import WAYS
from hordekeeper.forecast.results import Forecast

# A few long fights would squeeze all the others into the chart's first inch.
_STRAGGLERS = 0.01


class Plot(NamedTuple):
    title: str
    xs: list[int]
    series: dict[str, list[float]]
    """A value for each of `xs`."""

    @property
    def highest(self) -> float:
        return max(max(values) for values in self.series.values())


def by_round(forecast: Forecast) -> tuple[Plot, Plot]:
    """The foes and the party, from now until nearly every fight has ended."""
    outlooks = {WAYS[way]: outlook for way, outlook in forecast.outlooks.items()}
    last = max(sum(share > _STRAGGLERS for share in one.fighting_by_round) for one in outlooks.values())
    rounds = list(range(last + 1))

    def held(values: tuple[float, ...]) -> list[float]:
        return [values[min(number, len(values) - 1)] for number in rounds]

    return (
        Plot("Foes standing", rounds, {name: held(one.foes_by_round) for name, one in outlooks.items()}),
        Plot("Party's hit points", rounds, {name: held(one.hp_by_round) for name, one in outlooks.items()}),
    )


def by_count(sizing: Sizing) -> Plot:
    """The chances in percent, over the counts at which they fall."""
    trials = _telling(sizing)
    series = {
        "Party wins": [100 * one.win for one in trials],
        "With nobody down": [100 * one.clean_win for one in trials],
    }
    return Plot("Chance to win, %", [trial.count for trial in trials], series)


def _telling(sizing: Sizing) -> list[Trial]:
    first = (sizing.easy or 0) // 2 if sizing.deadly or sizing.too_long else 0
    last = next((trial.count for trial in sizing.trials if trial.win <= 2 * _STRAGGLERS), sizing.trials[-1].count)
    return [trial for trial in sizing.trials if first <= trial.count <= max(last, sizing.deadly or 0)]
