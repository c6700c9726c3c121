"""How many of a monster a party can take."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from msgspec import Struct

from hordekeeper.errors import LimitError, MissingFigureError
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast.balancing.counts import detached, possible_counts, unhurt, with_count
from hordekeeper.forecast.balancing.lazy_benchmark import LazyBenchmark, lazy_benchmark
from hordekeeper.forecast.forecasting import chosen_seed, require_fights
from hordekeeper.forecast.reports import left_out, tactics
from hordekeeper.forecast.results import Progress, Way
from hordekeeper.forecast.simulator.simulation import compare
from hordekeeper.forecast.tactics.preparation import (
    has_spells,
    out_of_spells,
    prepared,
    require_figures,
    with_real_dice,
)
from hordekeeper.language.matching import listed

LIKELY, EVEN = 0.9, 0.5
# The search first plays a few fights at every third count, and then all of them at the counts that decide a grade.
_STRIDE, _SCOUTING = 3, 8
_FIRST_SCOUTED = 2_000


class Trial(Struct, frozen=True):
    count: int
    win: float
    margin: float
    clean_win: float
    """Won with nobody dropping."""
    unfinished: float


class Grades(Struct, frozen=True):
    """The round counts for one party, with the fight played one way. They count the horde's detachments."""

    way: Way
    out_of_spells: bool
    easy: int | None
    """The most that the party beats with nobody dropping, 9 times in 10. None if even one is too many."""
    hard: int | None
    """The most that it beats 9 times in 10."""
    deadly: int | None
    """The fewest that it fails to beat more often than not. None if no such count was found."""
    too_long: int | None
    """In place of `deadly`, where most of those fights were cut off and not lost."""
    trials: tuple[Trial, ...]
    """Every count that was tried, from the smallest."""

    @property
    def by_name(self) -> dict[str, int | None]:
        return {"Easy": self.easy, "Hard": self.hard, "Deadly": self.deadly}


class Sizing(Struct, frozen=True):
    """Its own counts and trials are those of the first of `columns`: the party as it is, by the table's rules."""

    noun: str
    """What the monsters are called: `skeletons`."""
    easy: int | None
    hard: int | None
    deadly: int | None
    too_long: int | None
    benchmark: LazyBenchmark | None
    trials: tuple[Trial, ...]
    fights: int
    """For each count near a grade."""
    seed: int
    tactics: tuple[str, ...]
    left_out: tuple[str, ...]
    varies: str
    """What is varied and what is not, in a sentence."""
    columns: tuple[Grades, ...]

    @property
    def grades(self) -> dict[str, int | None]:
        return self.columns[0].by_name


def size_up(
    fight: Fight,
    *,
    horde: int | None = None,
    fights: int = 1_000,
    seed: int | None = None,
    morale: bool = False,
    progress: Progress | None = None,
) -> Sizing:
    """Vary the count of one horde, unhurt, and leave the rest of the fight as it stands.

    `horde` is its id, and by default it is the one in focus.
    """
    require_fights(fights)
    varied = unhurt(varied_horde(fight, horde))
    varied = varied if varied.standing else members.grow(varied, 1)
    fight, seed = fight.put(varied), chosen_seed(seed)
    ready = prepared(fight)
    require_figures(ready)
    parties = {False: ready, True: out_of_spells(ready)} if has_spells(ready) else {False: ready}
    ways: tuple[Way, ...] = ("table", "dice")
    columns: list[Grades] = []
    omitted = left_out.describe(ready)
    for spent, party in parties.items():
        for way in ways:
            try:
                search = _Search(party, varied, way, fights, seed, morale=morale)
                columns.append(search.grades(out_of_spells=spent))
            except (LimitError, MissingFigureError) as error:
                if way == "table":
                    raise
                omitted = [f"The counts with real dice. {error}", *omitted]
                ways = ("table",)
            if progress:
                progress(len(columns), len(parties) * len(ways))
    first = columns[0]
    return Sizing(
        varied.noun,
        first.easy,
        first.hard,
        first.deadly,
        first.too_long,
        lazy_benchmark(fight, varied),
        first.trials,
        fights,
        seed,
        tuple(tactics.describe(fight, ready, morale=morale)),
        tuple(omitted),
        _varies(fight, varied),
        tuple(columns),
    )


def varied_horde(fight: Fight, who: int | None) -> Horde:
    """A detachment stands for the horde that it came from."""
    who = who or fight.focus
    if who is None or not isinstance(fight.roster.get(who), Horde):
        raise MissingFigureError("Which monster is the horde made of? Add some, as in `add 20 skeletons`.")
    return fight.horde(fight.turn_of(who))


class _Search:
    def __init__(self, fight: Fight, horde: Horde, way: Way, fights: int, seed: int, *, morale: bool) -> None:
        self._fight, self._horde, self._way, self._fights, self._seed = fight, horde, way, fights, seed
        self._morale = morale
        self._counts = possible_counts(fight, horde)
        self._trials: dict[int, Trial] = {}

    def grades(self, *, out_of_spells: bool) -> Grades:
        self._scout()
        tests = (_is_easy, _is_hard, _is_even)
        settled: set[int] = set()
        while unsettled := {count for suits in tests for count in self._around(suits)} - settled:
            self._play(unsettled, self._fights)
            settled |= unsettled
        (easy, _), (hard, _), (_, beyond) = map(self._crossing, tests)
        cut_off = beyond is not None and self._trials[beyond].unfinished > (1 - self._trials[beyond].win) / 2
        trials = tuple(self._trials[count] for count in sorted(self._trials))
        deadly, too_long = (None, beyond) if cut_off else (beyond, None)
        return Grades(self._way, out_of_spells, easy, hard, deadly, too_long, trials)

    def _scout(self) -> None:
        scouted = {*self._counts[::_STRIDE], self._counts[-1]}
        few = max(1, self._fights // _SCOUTING)
        self._play({count for count in scouted if count <= _FIRST_SCOUTED} or scouted, few, rough=True)
        if all(map(_is_even, self._trials.values())):
            self._play(scouted - self._trials.keys(), few, rough=True)

    def _crossing(self, suits: Callable[[Trial], bool]) -> tuple[int | None, int | None]:
        """The first count tried that does not suit, and the one before it."""
        tried: list[int | None] = [None, *sorted(self._trials), None]
        return next((low, high) for low, high in pairwise(tried) if high is None or not suits(self._trials[high]))

    def _around(self, suits: Callable[[Trial], bool]) -> list[int]:
        low, high = self._crossing(suits)
        return [count for count in self._counts if (low or 0) <= count <= (high or low or 0)]

    def _play(self, counts: Iterable[int], fights: int, *, rough: bool = False) -> None:
        if not (counts := sorted(counts)):
            return
        versions = [with_count(self._fight, self._horde, count) for count in counts]
        if self._way == "dice":
            versions = [with_real_dice(version) for version in versions]
        require_figures(versions[0])
        found = compare(versions[len(versions) // 2], versions, fights, self._seed, morale=self._morale, rough=rough)
        for count, one in zip(counts, found, strict=True):
            self._trials[count] = Trial(count, one.win, one.margin, one.clean_win, one.unfinished)


def _is_easy(trial: Trial) -> bool:
    return trial.clean_win >= LIKELY


def _is_hard(trial: Trial) -> bool:
    return trial.win >= LIKELY


def _is_even(trial: Trial) -> bool:
    return trial.win >= EVEN


def _varies(fight: Fight, horde: Horde) -> str:
    told = f"It varies the number of {horde.noun}"
    if apart := detached(fight, horde):
        told += f", counting the {apart:,} that are detached"
    others = [one for one in fight.npcs if one.standing and fight.turn_of(one.id) != horde.id]
    fixed = [f"the {one.noun}" if isinstance(one, Horde) else one.name for one in others]
    if fight.waves:
        fixed.append("the waves")
    return f"{told}. It leaves alone {listed(fixed, most=8)}." if fixed else f"{told}."
