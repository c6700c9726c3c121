"""The one source of randomness, and the draws that make a million rolls cost as little as a hundred."""

from collections.abc import Sequence
from math import floor, lgamma, log, log1p, sqrt
from random import Random
from typing import Self

# Up to this many dice are rolled one by one. Beyond it, the counts of their results are drawn.
SINGLY = 1_000


class Roller(Random):
    """The dice. Give it a seed to get the same rolls again."""

    def d(self, sides: int) -> int:
        return int(self.random() * sides) + 1

    def new_seed(self) -> int:
        """A number from which `replay` makes the same rolls as often as an amendment needs them."""
        return self.getrandbits(48)

    def replay(self, seed: int) -> Self:
        return type(self)(seed)

    def counts(self, trials: int, weights: Sequence[float]) -> list[int]:
        """How many of `trials` fall on each result, given the results' weights."""
        counts = [0] * len(weights)
        if trials <= SINGLY:
            for result in self.choices(range(len(weights)), weights, k=trials):
                counts[result] += 1
            return counts
        rest = sum(weights)
        for result, weight in enumerate(weights[:-1]):
            counts[result] = self.binomial(trials, weight / rest if rest > weight else 1)
            trials -= counts[result]
            rest -= weight
        counts[-1] = trials
        return counts

    def binomial(self, trials: int, chance: float) -> int:
        """Successes in `trials`, in constant time. Python 3.11 has no such draw, and NumPy loads slowly."""
        if chance > 0.5:
            return trials - self.binomial(trials, 1 - chance)
        if trials * chance >= 10:
            return self._many_successes(trials, chance)
        successes, used = -1, 0.0
        while used <= trials:  # leap from one success to the next
            successes += 1
            used += log1p(-self.random()) // log1p(-chance) + 1 if chance > 1e-300 else trials + 1
        return successes

    def _many_successes(self, n: int, p: float) -> int:
        # Transformed rejection (BTRS), with the constants and names of W. Hörmann's 1993 paper.
        spread = sqrt(n * p * (1 - p))
        b = 1.15 + 2.53 * spread
        a = -0.0873 + 0.0248 * b + 0.01 * p
        mode = floor((n + 1) * p)
        while True:
            u, v = self.random() - 0.5, 1 - self.random()
            edge = 0.5 - abs(u)
            k = floor((2 * a / edge + b) * u + n * p + 0.5) if edge else -1
            if not 0 <= k <= n:
                continue
            if edge >= 0.07 and v <= 0.92 - 4.2 / b:
                return k
            envelope = v * (2.83 + 5.1 / b) * spread / (a / edge**2 + b)
            ways = lgamma(mode + 1) + lgamma(n - mode + 1) - lgamma(k + 1) - lgamma(n - k + 1)
            if log(envelope) <= ways + (k - mode) * log(p / (1 - p)):
                return k
