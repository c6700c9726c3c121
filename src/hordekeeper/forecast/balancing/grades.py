"""The search for the counts at which a fight is easy, hard and deadly."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from math import sqrt
from statistics import median_low
from typing import Literal, NamedTuple

from msgspec import Struct

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast.balancing.counts import most_individuals, possible_counts, with_count
from hordekeeper.forecast.results import Way
from hordekeeper.forecast.simulator.simulation import compare
from hordekeeper.forecast.tactics.preparation import require_figures, with_real_dice

PartyState = Literal["as it is", "fresh", "out of spells"]
"""A party is `as it is` only where that is not fresh. One that is out of spells has all its hit points."""

LIKELY, EVEN = 0.9, 0.5
# The search first plays a few fights at every third count, and then all of them at the counts that decide a grade.
_STRIDE, _SCOUTING = 3, 10
_FIRST_SCOUTED = 2_000
# A share that is so many standard errors from a grade's bar is on the wrong side of it about once in a hundred.
_SURE = 2.3


class Trial(Struct, frozen=True):
    count: int
    win: float
    margin: float
    clean_win: float
    """Won with nobody dropping."""
    unfinished: float


class _Bar(NamedTuple):
    """What a count must give to be within a grade."""

    share: Callable[[Trial], float]
    least: float

    def is_met(self, trial: Trial) -> bool:
        return self.share(trial) >= self.least

    def is_clear(self, trial: Trial, fights: int) -> bool:
        return abs(self.share(trial) - self.least) > _SURE * sqrt(self.least * (1 - self.least) / fights)


_EASY = _Bar(lambda trial: trial.clean_win, LIKELY)
_HARD = _Bar(lambda trial: trial.win, LIKELY)
_EVEN = _Bar(lambda trial: trial.win, EVEN)


class Grades(Struct, frozen=True):
    """The round counts for one party, with the fight played one way. They count the horde's detachments."""

    way: Way
    party: PartyState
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


def find_grades(
    parties: Mapping[PartyState, Fight], horde: Horde, way: Way, fights: int, seed: int, *, morale: bool
) -> list[Grades]:
    """For the fight with the party in each state, one of which is fresh. They are played side by side."""
    searches = [_Search(party, horde, fights) for party in parties.values()]

    def play(wanted: Callable[[_Search], list[int]], *, rough: bool) -> bool:
        """Return whether there was anything to play."""
        asked = [(search, count) for search in searches for count in wanted(search)]
        if not asked:
            return False
        versions = [with_count(search.fight, horde, count) for search, count in asked]
        basis = with_count(parties["fresh"], horde, median_low(count for _, count in asked))
        if way == "dice":
            basis, *versions = map(with_real_dice, (basis, *versions))
        require_figures(versions[0])
        each = max(1, fights // _SCOUTING) if rough else fights
        for (search, count), one in zip(
            asked, compare(basis, versions, each, seed, morale=morale, rough=rough), strict=True
        ):
            search.add(Trial(count, one.win, one.margin, one.clean_win, one.unfinished), each)
        return True

    while play(_Search.to_scout, rough=True):
        pass
    while play(_Search.to_settle, rough=False):
        pass
    return [search.grades(way, state) for search, state in zip(searches, parties, strict=True)]


class _Search:
    """For one party."""

    def __init__(self, fight: Fight, horde: Horde, fights: int) -> None:
        self.fight, self._counts, self._fights = fight, possible_counts(fight, horde), fights
        self._step = most_individuals(fight, horde)
        self._trials: dict[int, Trial] = {}
        self._played: dict[int, int] = {}

    def add(self, trial: Trial, fights: int) -> None:
        self._trials[trial.count] = trial
        self._played[trial.count] = fights

    def to_scout(self) -> list[int]:
        """The usual counts, and then the huge ones if the party beats all of those."""
        scouted = sorted({*self._counts[::_STRIDE], self._counts[-1]})
        if self._step:  # in place of the count below it
            scouted = sorted({*scouted, self._step} - {self._step - 1})
        if not self._trials:
            return [count for count in scouted if count <= _FIRST_SCOUTED] or scouted
        is_unbeaten = all(map(_EVEN.is_met, self._trials.values()))
        return [count for count in scouted if is_unbeaten and count not in self._trials]

    def to_settle(self) -> list[int]:
        """The counts on both sides of each grade, and any between them, that are still in doubt.

        No grade may pass over the most individuals without a sure result for them.
        """
        doubtful: set[int] = set()
        for bar in (_EASY, _HARD, _EVEN):
            low, high = self._crossing(bar)
            near = [count for count in self._counts if (low or 0) <= count <= (high or low or 0)]
            if self._step and self._step < (low or 0):
                near.append(self._step)
            doubtful.update(count for count in near if not self._is_settled(count, bar))
        return sorted(doubtful)

    def _is_settled(self, count: int, bar: _Bar) -> bool:
        played = self._played.get(count, 0)
        return played == self._fights or (played > 0 and bar.is_clear(self._trials[count], played))

    def grades(self, way: Way, party: PartyState) -> Grades:
        (easy, _), (hard, _), (_, beyond) = map(self._crossing, (_EASY, _HARD, _EVEN))
        cut_off = beyond is not None and self._trials[beyond].unfinished > (1 - self._trials[beyond].win) / 2
        deadly, too_long = (None, beyond) if cut_off else (beyond, None)
        trials = tuple(self._trials[count] for count in sorted(self._trials))
        return Grades(way, party, easy, hard, deadly, too_long, trials)

    def _crossing(self, bar: _Bar) -> tuple[int | None, int | None]:
        """The first count tried that misses the bar, with the one before it."""
        tried: list[int | None] = [None, *sorted(self._trials), None]
        return next((low, high) for low, high in pairwise(tried) if high is None or not bar.is_met(self._trials[high]))
