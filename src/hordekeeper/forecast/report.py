"""Forecasts, sizings and odds in words, once for the terminal and the browser. Every string is plain text."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from hordekeeper.forecast.balancing.grades import Grades
from hordekeeper.forecast.balancing.sizing import Sizing
from hordekeeper.forecast.balancing.tuning import Change, is_lopsided
from hordekeeper.forecast.results import Forecast, Outlook, Way
from hordekeeper.language.plurals import singular
from hordekeeper.language.wording.words import counted

WAYS: dict[Way, str] = {"table": "Table's rules", "dice": "Real dice"}
BENCHMARK_CREDIT = (
    "The Lazy Encounter Benchmark is from the Lazy GM's Resource Document by Michael E. Shea of SlyFlourish.com "
    "(CC BY 4.0)."
)
_HOW: dict[Way, str] = {"table": "by the table's rules", "dice": "with real dice"}
_MOST_FATES = 8


class Report(Struct, frozen=True):
    headline: str
    columns: tuple[str, ...]
    """The heading of each cell in a row. The first is over the rows' labels."""
    rows: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...] = ()
    """To go beneath the rows."""
    tactics: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """To go in full beside the headline."""
    advice: str = ""
    """To go above the changes or the counts that are offered."""


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance:.1%}" if 0 < chance < 0.01 or 0.99 < chance < 1 else f"{chance:.0%}"


def of_forecast(forecast: Forecast, changes: Sequence[Change] = ()) -> Report:
    """`changes` are those that `suggest_changes` found for it."""
    outlooks = forecast.outlooks
    first = next(iter(outlooks.values()))

    def row(label: str, cell: Callable[[Outlook], str]) -> tuple[str, ...]:
        return label, *map(cell, outlooks.values())

    rows = [row("The party wins", lambda one: f"{one.win:.1%} ± {max(0.1, one.margin * 100):.1f}")]
    each_way = " each way" if len(outlooks) > 1 else ""
    notes = [f"{counted(forecast.fights, 'fight')}{each_way}, from seed {forecast.seed}."]
    if cut_offs := [one.cut_off for one in outlooks.values() if one.cut_off]:
        rows += [row("The party loses", lambda one: percent(one.lose))]
        rows += [row("No end in sight", lambda one: percent(one.unfinished))]
        notes += [f"A fight is cut off after {counted(min(cut_offs), 'round')}, and is then neither won nor lost."]
    rows += [
        row("Someone drops", lambda one: percent(one.someone_drops)),
        row("Rounds", lambda one: "–" if one.rounds is None else f"{one.rounds:.1f}"),
        row("Hit points left", lambda one: f"{one.hp_left:,.0f} of {one.hp_now:,}"),
    ]
    for place, fate in enumerate(first.party if 1 < len(first.party) <= _MOST_FATES else ()):
        rows += [(f"{fate.name} drops", *(percent(one.party[place].drops) for one in outlooks.values()))]
    if forecast.dice:
        notes += ["With real dice, every die is rolled and every monster has its own hit points."]
    wins = ", and ".join(f"{percent(one.win)} of fights {_HOW[way]}" for way, one in outlooks.items())
    headline = f"The party wins {wins}."
    if all(one.unfinished > 0.5 for one in outlooks.values()):
        headline += " Most fights do not end."
    headline = f"{headline} {forecast.warning}".strip()
    columns = ("", *(WAYS[way] for way in outlooks))
    advice = _advice(first, changes)
    return Report(headline, columns, tuple(rows), tuple(notes), forecast.tactics, forecast.left_out, advice)


def _advice(outlook: Outlook, changes: Sequence[Change]) -> str:
    if any(change.is_hard for change in changes):
        return "To bring it to hard, where the party wins about 9 times in 10:"
    if changes:
        return "No change that was tried makes it hard, where the party wins about 9 times in 10. These come nearest:"
    return "No single change that was tried makes it hard." if is_lopsided(outlook) else ""


def of_sizing(sizing: Sizing) -> Report:
    rows = tuple(
        (grades_label(sizing, grades), *(f"{count:,}" if count else "–" for count in grades.by_name.values()))
        for grades in sizing.columns
    )
    notes = [
        "Easy: the most that the party beats with nobody dropping, 9 times in 10. Hard: the most that it beats "
        "9 times in 10. Deadly: the fewest that it fails to beat more often than not.",
        f"Only round counts are tried, with up to {counted(sizing.fights, 'fight')} at each, from seed "
        f"{sizing.seed}. Eight or fewer are run as individuals, unless you have pooled them.",
    ]
    if any(trial.unfinished for trial in sizing.trials if trial.count in (*sizing.grades.values(), sizing.too_long)):
        notes += ["A fight that runs so long that it is cut off counts as not won."]
    if sizing.benchmark:
        notes += [
            f"By the Lazy Encounter Benchmark the fight may be deadly from {_some(sizing, sizing.benchmark.count)}, "
            f"where its total CR exceeds {sizing.benchmark.cr:g}: a quarter of the characters' summed levels, "
            f"or half from level 5. {BENCHMARK_CREDIT}"
        ]
    else:
        notes += ["The Lazy Encounter Benchmark needs a level for each character and a CR for each foe."]
    columns = ("", *sizing.grades)
    headline = f"{_verdict(sizing)} {sizing.warning}".strip()
    return Report(headline, columns, rows, tuple(notes), sizing.tactics, sizing.left_out, sizing.varies)


def grades_label(sizing: Sizing, grades: Grades) -> str:
    if all(other.party == grades.party for other in sizing.columns):
        return WAYS[grades.way]
    return f"{grades.party.capitalize()}, {WAYS[grades.way].lower()}"


def _verdict(sizing: Sizing) -> str:
    if sizing.too_long:
        return f"No deadly count was found: from {_some(sizing, sizing.too_long)}, most fights are cut off."
    if sizing.deadly is None:
        return f"No number of {sizing.noun} is deadly to this party."
    if sizing.hard is None:
        fewest = sizing.trials[0]
        even_with = f"Even with {_some(sizing, fewest.count)} the party wins only {percent(fewest.win)} of fights"
        return f"{even_with}. It is deadly from {sizing.deadly:,}."
    if sizing.easy is None:
        return f"The fight is never easy, hard at {_some(sizing, sizing.hard)} and deadly from {sizing.deadly:,}."
    easy = f"easy up to {_some(sizing, sizing.easy)}"
    if sizing.hard == sizing.easy:
        return f"The fight is {easy} and deadly from {sizing.deadly:,}, with little in between."
    return f"The fight is {easy}, hard at {sizing.hard:,} and deadly from {sizing.deadly:,}."


def _some(sizing: Sizing, count: int) -> str:
    return counted(count, singular(sizing.noun), sizing.noun)
