"""Exact odds in words, as a histogram and as a document."""

from typing import NamedTuple

from hordekeeper.forecast.odds import Odds, Outcomes
from hordekeeper.forecast.report import Report, percent
from hordekeeper.rules.settings import Method

_BINS, _TAIL, _LISTED = 18, 0.001, 10_000


class Bin(NamedTuple):
    label: str
    chance: float
    methods: list[Method]
    """The shortcuts whose mean is among its totals, or beyond them if it is the first or the last."""


def of_odds(odds: Odds, at_least: int | None = None) -> Report:
    real, unit = odds.real, odds.noun
    low, high = real.quantile(0.05), real.quantile(0.95)
    usual = f"from {low:,} to {high:,}" if low < high else f"{low:,}"
    headline = f"Real dice give {real.mean:,.1f} {unit} on average, and {usual} at least 9 times in 10."
    columns = ["Rolls", f"Mean {unit}", "Against real dice"]
    if at_least is not None:
        headline += f" The chance of {at_least:,} or more is {_precise(real.at_least(at_least))}."
        columns += [f"{at_least:,} or more"]

    def row(method: Method, outcomes: Outcomes) -> tuple[str, ...]:
        gap = f"{round(outcomes.mean / real.mean - 1, 2) + 0:+.0%}" if real.mean else "–"
        chance = [] if at_least is None else [_precise(outcomes.at_least(at_least))]
        return method, f"{outcomes.mean:,.1f}", gap, *chance

    notes = [f"{odds.about}."]
    if odds.unit == "kills" and odds.slays:
        notes += ["Each method pools the lesser damage. Real dice give every monster its own hit points."]
    rows = tuple(row(*method) for method in odds.methods.items())
    return Report(headline, tuple(columns), rows, tuple(notes), left_out=odds.left_out)


def histogram(odds: Odds) -> list[Bin]:
    """Bins of one width, but for the first and the last, which take in the tails."""
    real = odds.real
    means = {method: round(outcomes.mean) for method, outcomes in odds.methods.items()}
    del means["dice"]
    low, high = real.quantile(_TAIL), real.quantile(1 - _TAIL)
    if 4 * (high - low) > max(high, *means.values()) - min(low, *means.values()):  # they can be shown to scale
        low, high = min(low, *means.values()), max(high, *means.values())
    width = (high - low) // _BINS + 1
    starts, bins = range(low, high + 1, width), []
    for start in starts:
        first, last = start == starts[0], start == starts[-1]
        chance = (1 if first else real.at_least(start)) - (0 if last else real.at_least(start + width))
        label = f"{start:,}" if width == 1 else f"{start:,}–{start + width - 1:,}"
        if first and real.lowest < start:
            label = f"≤ {start + width - 1:,}"
        elif last and real.highest >= start + width:
            label = f"≥ {start:,}"
        here = [one for one, mean in means.items() if (first or mean >= start) and (last or mean < start + width)]
        bins.append(Bin(label, max(0, chance), here))
    return bins


def document(odds: Odds, at_least: int | None = None) -> dict[str, object]:
    """For JSON. A distribution of very many totals is listed in steps, each with the chance of all in that step."""

    def figures(outcomes: Outcomes) -> dict[str, float | None]:
        chance = None if at_least is None else outcomes.at_least(at_least)
        return {"mean": float(f"{outcomes.mean:.12g}"), "at_least": chance}

    real = odds.real
    step = len(real.chances) // _LISTED + 1
    return {
        **figures(Outcomes(real.totals, real.chances)),
        "unit": odds.unit,
        "about": odds.about,
        "left_out": odds.left_out,
        "methods": {method: figures(outcomes) for method, outcomes in odds.methods.items()},
        "distribution": {"lowest": real.lowest, "step": step, "chances": real.in_steps(step).tolist()},
    }


def _precise(chance: float) -> str:
    return f"{chance:.1%}" if 0.001 <= chance <= 0.999 else percent(round(chance, 14))
