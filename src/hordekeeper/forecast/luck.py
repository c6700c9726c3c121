"""Dice for thousands of fights at once.

Any roll, however many dice go into it, is one throw of a loaded die with 65,536 faces. No chance of rolling at most
some total is off by more than one in 131,072.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from hordekeeper.forecast.blows import Swing, parts
from hordekeeper.forecast.distribution import Chances, Distribution, Wholes, mixture
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import Defences
from hordekeeper.rules.successes import WHOLE, Edge, true_rate

Throws = NDArray[np.uint16]

FACES = 1 << 16
SINGLY = 100
"""Up to this many attacks or hits on one target are thrown one by one."""


def loaded_die(totals: Wholes, chances: Chances) -> Wholes:
    """What each face shows."""
    faces = np.diff(np.rint(chances.cumsum() * FACES).astype(np.intp), prepend=0)
    return np.repeat(totals.astype(np.int32 if totals.max() < 1 << 28 else np.int64), faces)


@lru_cache(maxsize=128)
def attack_die(swing: Swing) -> Wholes:
    """The damage of one attack. Misses are the lowest faces, and critical hits the highest."""
    return loaded_die(*mixture(swing.cases))


@lru_cache(maxsize=8)
def area_dice(damage: Damage, defences: Defences) -> list[tuple[Wholes, Wholes]]:
    """For each part, two dice to read at the same throw: the damage in full, and halved."""
    return [(loaded_die(full, chances), loaded_die(half, chances)) for chances, full, half in parts(damage, defences)]


@cache
def _d20(edge: Edge) -> Wholes:
    reaching = np.array([true_rate(face, edge) for face in range(1, 22)])
    return loaded_die(np.arange(1, 21), -np.diff(reaching) / WHOLE)


class Luck:
    def __init__(self, seed: int) -> None:
        self._generator = np.random.Generator(np.random.SFC64(seed))

    def throw(self, dice: int) -> Throws:
        # Each 64 random bits make four throws.
        return self._generator.bit_generator.random_raw(-(-dice // 4)).view(np.uint16)[:dice]

    def d20(self, dice: int, edge: Edge = "flat") -> Wholes:
        return _d20(edge).take(self.throw(dice))

    def successes(self, tries: Wholes, chance: float) -> Wholes:
        return self._generator.binomial(tries, chance).astype(tries.dtype)

    def damage(self, swing: Swing, attacks: Wholes) -> Wholes:
        """What so many attacks deal in all, in each fight."""
        if attacks.max() <= SINGLY:
            return self._sum(attack_die(swing), attacks)
        _, (plain, plain_chance), (critical, critical_chance) = swing.cases
        hits = self.successes(attacks, min(1, plain_chance + critical_chance))
        criticals = self.successes(hits, critical_chance / (plain_chance + critical_chance))
        return self._sum_of_many(plain, hits - criticals) + self._sum_of_many(critical, criticals)

    def _sum(self, die: Wholes, dice: Wholes) -> Wholes:
        """All the fights' dice are thrown in one row, and each fight takes its stretch of the running total."""
        ends = dice.cumsum()
        running = die.take(self.throw(int(ends[-1]) + 1)).cumsum()
        return np.diff(running.take(ends), prepend=running[0]).astype(dice.dtype)

    def _sum_of_many(self, hit: Distribution, hits: Wholes) -> Wholes:
        """The sum of over a hundred rolls of damage follows the bell curve, so it is drawn from that."""
        many = hits > SINGLY
        bell = self._generator.normal(hits * hit.mean, np.sqrt(hits * hit.variance)).round().clip(0)
        singly = self._sum(loaded_die(hit.totals, hit.chances), hits * ~many)
        return np.where(many, bell.astype(hits.dtype), singly)
