"""The chance of each whole total, exact to the precision of floating point."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from math import ceil, exp, floor, sqrt
from operator import add
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hordekeeper.forecast import limits
from hordekeeper.rules.dice import Dice

Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
Chances = NDArray[np.float64]

# What is rarer than e⁻⁴⁰ is lost in the rounding of a sum of chances anyway.
_TAIL = 40
# Up to this many multiplications, a plain convolution is quicker than a Fourier transform.
_DIRECT = 200_000


@dataclass(frozen=True, eq=False)
class Distribution:
    lowest: int
    chances: Chances
    """Of `lowest`, of `lowest + 1`, and so on. None is negative."""

    @classmethod
    def certain(cls, total: int) -> Self:
        return cls(total, np.ones(1))

    @classmethod
    def of(cls, totals: ArrayLike, chances: ArrayLike) -> Self:
        """From totals in any order, which may repeat."""
        flat = np.ravel(totals)
        lowest = int(flat.min())
        limits.TOTALS.check(int(flat.max()) - lowest)
        return cls(
            lowest, np.bincount((flat - lowest).astype(np.intp), np.ravel(chances)).astype(np.float64, copy=False)
        )

    @classmethod
    def rolling(cls, dice: Dice) -> "Distribution":
        """A total below zero counts as zero, as it does at the table."""
        pools = (cls(1, np.full(sides, 1 / sides)).times(count) for count, sides in dice.pools)
        rolled = total(pools) + cls.certain(dice.bonus)
        return rolled if rolled.lowest >= 0 else cls.of(rolled.totals.clip(0), rolled.chances)

    @property
    def totals(self) -> Ints:
        return np.arange(self.lowest, self.highest + 1, dtype=np.int64)

    @property
    def highest(self) -> int:
        return self.lowest + len(self.chances) - 1

    @property
    def mean(self) -> float:
        return self.lowest + float((self.chances * np.arange(len(self.chances))).sum())

    @property
    def variance(self) -> float:
        return float((self.chances * (self.totals - self.mean) ** 2).sum())

    def at_least(self, total: int) -> float:
        return 1.0 if total <= self.lowest else min(1.0, float(self.chances[total - self.lowest :].sum()))

    def quantile(self, share: float) -> int:
        """The least total that this share of all rolls do not pass."""
        return min(self.highest, self.lowest + int(self.chances.cumsum().searchsorted(share)))

    def in_steps(self, step: int) -> Chances:
        """The chance of each run of so many totals."""
        return np.add.reduceat(self.chances, np.arange(0, len(self.chances), step))

    def __add__(self, other: "Distribution") -> "Distribution":
        """The sum of one roll of each."""
        lowest, width = self.lowest + other.lowest, len(self.chances) + len(other.chances) - 1
        if width == len(self.chances) or width == len(other.chances):  # one of them is certain
            return Distribution(lowest, max(self.chances, other.chances, key=len))
        if len(self.chances) * len(other.chances) <= _DIRECT:
            return Distribution(lowest, np.convolve(self.chances, other.chances))
        size = _transform_size(width)
        spectrum = np.fft.rfft(self.chances, size) * np.fft.rfft(other.chances, size)
        return _without_noise(lowest, np.fft.irfft(spectrum, size)[:width])

    def times(self, rolls: int) -> "Distribution":
        """The sum of so many rolls. Its cost grows with the square root of their number."""
        span = len(self.chances) - 1
        if not rolls or not span:
            return Distribution.certain(self.lowest * rolls)
        if (span * rolls) ** 2 <= _DIRECT and rolls <= 20:
            return total([self] * rolls)
        # By Bernstein's inequality all but e⁻⁴⁰ of the chance lies this near the mean. The transform need only be
        # as wide as that window: it wraps the totals round, and each lands on a place of its own.
        reach = sqrt(2 * _TAIL * rolls * self.variance) + 2 / 3 * _TAIL * span
        middle = (self.mean - self.lowest) * rolls
        first, last = max(0, floor(middle - reach)), min(span * rolls, ceil(middle + reach))
        size = _transform_size(last - first + 1)
        spectrum = np.fft.rfft(self.chances, size)
        lasting = np.abs(spectrum) > exp(-_TAIL / rolls)
        powers = np.zeros_like(spectrum)
        powers[lasting] = (spectrum[lasting] / spectrum[0]) ** rolls
        window = np.roll(np.fft.irfft(powers, size), -first)[: last - first + 1]
        return _without_noise(self.lowest * rolls + first, window)


def total(rolls: Iterable[Distribution]) -> Distribution:
    return reduce(add, rolls, Distribution.certain(0))


def mixture(cases: Iterable[tuple[Distribution, float]]) -> tuple[Ints, Chances]:
    """The totals and chances of several cases, each with its own chance, laid end to end."""
    possible = [(case, chance) for case, chance in cases if chance]
    totals = np.concatenate([case.totals for case, _ in possible])
    return totals, np.concatenate([case.chances * chance for case, chance in possible])


def _transform_size(width: int) -> int:
    return 1 << (limits.TOTALS.check(width) - 1).bit_length()


def _without_noise(lowest: int, chances: Chances) -> Distribution:
    """A transform leaves specks on both sides of zero. The negative ones show how large they are."""
    real = chances > -2 * min(0.0, chances.min())
    first, last = int(real.argmax()), len(real) - int(real[::-1].argmax())
    kept = (chances * real)[first:last] + 0.0  # adding zero turns −0.0 into 0.0
    return Distribution(lowest + first, kept / kept.sum())
