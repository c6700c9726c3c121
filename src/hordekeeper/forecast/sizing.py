"""How many of a monster a party can take, by the table's rules."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import MissingFigureError
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import assumptions, limits
from hordekeeper.forecast.forecasting import Progress, chosen_seed, require_fights
from hordekeeper.forecast.lazy_benchmark import LazyBenchmark, lazy_benchmark
from hordekeeper.forecast.preparation import prepared, require_figures
from hordekeeper.forecast.simulation import simulate

LIKELY, EVEN = 0.9, 0.5
_HOPELESS = 0.02
_CHARTED = 8
# The search tries some forty counts, and each gets a part of one forecast's work.
_USUAL_TRIALS, _STEPS = 40, limits.STEPS // 5


class Trial(Struct, frozen=True):
    count: int
    win: float
    margin: float
    clean_win: float
    """Won with nobody dropping."""
    unfinished: float


class Sizing(Struct, frozen=True):
    noun: str
    """What the monsters are called: `skeletons`."""
    easy: int | None
    """The most that the party beats with nobody dropping, 9 times in 10. None if even one is too many."""
    hard: int | None
    """The most that it beats 9 times in 10."""
    deadly: int | None
    """The fewest that it fails to beat more often than not. None if no such count was found."""
    too_long: int | None
    """In place of `deadly`, where most of those fights were cut off and not lost."""
    benchmark: LazyBenchmark | None
    trials: tuple[Trial, ...]
    """Every count that was tried, from the smallest."""
    fights: int
    """For each count."""
    seed: int
    tactics: tuple[str, ...]
    left_out: tuple[str, ...]

    @property
    def grades(self) -> dict[str, int | None]:
        return {"Easy": self.easy, "Hard": self.hard, "Deadly": self.deadly}


def size_up(fight: Fight, *, fights: int = 2_000, seed: int | None = None, progress: Progress | None = None) -> Sizing:
    """Vary the count of the horde in focus, unhurt, and leave the rest of the fight as it stands."""
    require_fights(fights)
    if fight.focus is None:
        raise MissingFigureError("Which monster is the horde made of? Add some, as in `add 20 skeletons`.")
    horde = fight.horde(fight.focus)
    fight = fight.put(_numbering(horde, 1))
    ready, lucky = prepared(fight), chosen_seed(seed)
    require_figures(ready)
    trials: dict[int, Trial] = {}

    def trial(count: int) -> Trial:
        if count not in trials:
            played = simulate(ready.put(_numbering(ready.horde(horde.id), count)), fights, lucky, steps=_STEPS)
            trials[count] = Trial(count, played.win, played.margin, played.clean_win, played.unfinished)
            if progress:
                progress(len(trials), max(_USUAL_TRIALS, len(trials) + 1))
        return trials[count]

    def most(suits: Callable[[Trial], bool]) -> int:
        """The last count that suits, searched for between the nearest counts that have been tried."""
        high = min((count for count, tried in trials.items() if not suits(tried)), default=top + 1)
        low = max((count for count in trials if count < high), default=0)
        return low + bisect_left(range(low + 1, high), True, key=lambda count: not suits(trial(count)))

    largest, top = members.largest(horde), 1
    while trial(top).win > _HOPELESS and top < largest:
        top = min(largest, top * 2)
    even = most(lambda tried: tried.win >= EVEN)
    hard = min(even, most(lambda tried: tried.win >= LIKELY))
    easy = min(hard, most(lambda tried: tried.clean_win >= LIKELY))
    for count in (easy, hard, even + 1):
        trial(min(largest, max(1, count)))
    for _ in range(_CHARTED):
        if between := _roughest(trials):
            trial(between)
    beyond = trials.get(even + 1)
    cut_off = beyond is not None and beyond.unfinished > (1 - beyond.win) / 2
    return Sizing(
        horde.noun,
        easy or None,
        hard or None,
        even + 1 if beyond and not cut_off else None,
        even + 1 if cut_off else None,
        lazy_benchmark(fight, horde),
        tuple(trials[count] for count in sorted(trials)),
        fights,
        lucky,
        tuple(assumptions.tactics(fight, ready)),
        tuple(assumptions.left_out(fight, ready)),
    )


def _roughest(trials: dict[int, Trial]) -> int | None:
    """The count that the chart most needs: the middle of the gap that a straight line would bridge worst."""
    gaps = [
        (max(low.win - high.win, low.clean_win - high.clean_win) * (high.count - low.count - 1), low.count + high.count)
        for low, high in pairwise(trials[count] for count in sorted(trials))
    ]
    roughness, ends = max(gaps, default=(0, 0))
    return ends // 2 if roughness > _HOPELESS else None


def _numbering(horde: Horde, count: int) -> Horde:
    return members.grow(replace(members.shrink(horde, horde.count)[0], removed_groups=()), count)
