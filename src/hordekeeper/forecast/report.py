"""Forecasts, sizings and odds in words, once for the terminal and the browser. Every string is plain text."""

from collections.abc import Callable

from msgspec import Struct

from hordekeeper.forecast.results import Forecast, Outlook, Way
from hordekeeper.forecast.sizing import Sizing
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


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance:.1%}" if 0 < chance < 0.01 or 0.99 < chance < 1 else f"{chance:.0%}"


def of_forecast(forecast: Forecast) -> Report:
    outlooks = forecast.outlooks
    first = next(iter(outlooks.values()))

    def row(label: str, cell: Callable[[Outlook], str]) -> tuple[str, ...]:
        return label, *map(cell, outlooks.values())

    rows = [row("The party wins", lambda one: f"{one.win:.1%} ± {max(0.1, one.margin * 100):.1f}")]
    notes = [f"{counted(forecast.fights, 'fight')}{' each way' * (len(outlooks) > 1)}, from seed {forecast.seed}."]
    if cut_offs := [one.cut_off for one in outlooks.values() if one.cut_off]:
        rows += [row("The party falls", lambda one: percent(one.lose))]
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
    endless = " Most fights do not end." * all(one.unfinished > 0.5 for one in outlooks.values())
    columns = ("", *(WAYS[way] for way in outlooks))
    return Report(
        f"The party wins {wins}.{endless}", columns, tuple(rows), tuple(notes), forecast.tactics, forecast.left_out
    )


def of_sizing(sizing: Sizing) -> Report:
    def some(count: int) -> str:
        return counted(count, singular(sizing.noun), sizing.noun)

    trials = {trial.count: trial for trial in sizing.trials}
    rows = tuple(
        (name, f"{count:,}", percent(trials[count].win), percent(trials[count].clean_win)) if count else (name, *"–––")
        for name, count in sizing.grades.items()
    )
    if sizing.too_long:
        headline = (
            f"No deadly count was found: from {some(sizing.too_long)}, most fights run on until they are cut off."
        )
    elif sizing.deadly is None:
        headline = f"No number of {sizing.noun} is deadly to this party."
    elif sizing.hard is None:
        headline = f"Even {some(1)} makes more than a hard fight, and it is deadly from {sizing.deadly:,}."
    else:
        easy = f"easy up to {some(sizing.easy)}" if sizing.easy else "never easy"
        hard = f"{sizing.hard:,}" if sizing.easy else some(sizing.hard)
        headline = f"The fight is {easy}, hard at {hard} and deadly from {sizing.deadly:,}."
    notes = [
        "Easy: the most that the party beats with nobody dropping, 9 times in 10. Hard: the most that it beats "
        "9 times in 10. Deadly: the fewest that it fails to beat more often than not.",
        f"{counted(sizing.fights, 'fight')} at each count by the table's rules, from seed {sizing.seed}.",
    ]
    if any(trials[count].unfinished for count in (*sizing.grades.values(), sizing.too_long) if count):
        notes += ["A fight that runs so long that it is cut off counts as not won."]
    if sizing.benchmark:
        notes += [
            f"By the Lazy Encounter Benchmark the fight may be deadly from {some(sizing.benchmark.count)}, "
            f"where its total CR exceeds {sizing.benchmark.cr:g}: a quarter of the characters' summed levels, "
            f"or half from level 5. {BENCHMARK_CREDIT}"
        ]
    else:
        notes += ["The Lazy Encounter Benchmark needs a level for each character and a CR for each foe."]
    columns = ("", "Count", "Party wins", "With nobody down")
    return Report(headline, columns, rows, tuple(notes), sizing.tactics, sizing.left_out)
