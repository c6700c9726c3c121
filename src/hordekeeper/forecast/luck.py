"""Throws of the dice, for thousands of fights at once."""

import numpy as np
from numpy.typing import NDArray

from hordekeeper.forecast.distribution import Distribution, Wholes
from hordekeeper.forecast.loaded_dice import AttackDie, Bag, d20, loaded_die
from hordekeeper.rules.successes import RollMode

Throws = NDArray[np.uint16]
"""Faces of a loaded die."""

SINGLY = 100
"""Up to this many attacks or hits on one target are thrown one by one."""


class Luck:
    def __init__(self, seed: int) -> None:
        self._generator = np.random.Generator(np.random.SFC64(seed))
        self.bag = Bag()

    def throw(self, dice: int) -> Throws:
        # Each 64 random bits make four throws.
        return self._generator.bit_generator.random_raw(-(-dice // 4)).view(np.uint16)[:dice]

    def d20(self, dice: int, mode: RollMode = "flat") -> Wholes:
        return d20(mode).take(self.throw(dice))

    def successes(self, tries: Wholes, chance: float) -> Wholes:
        return self._generator.binomial(tries, chance).astype(tries.dtype)

    def damage(self, die: AttackDie, attacks: Wholes) -> Wholes:
        """What so many attacks deal in all, in each fight."""
        if attacks.max() <= SINGLY:
            return self._sum(die.faces, attacks)
        lands = die.hit_chance + die.critical_chance
        hits = self.successes(attacks, lands)
        criticals = self.successes(hits, die.critical_chance / lands)
        return self._sum_of_many(die.hit, hits - criticals) + self._sum_of_many(die.critical, criticals)

    def _sum(self, die: Wholes, dice: Wholes) -> Wholes:
        """All the fights' dice are thrown in one row, and each fight takes its stretch of the running total."""
        ends = dice.cumsum()
        running = die.take(self.throw(int(ends[-1]) + 1)).cumsum()
        return np.diff(running.take(ends), prepend=running[0]).astype(dice.dtype)

    def _sum_of_many(self, hit: Distribution, hits: Wholes) -> Wholes:
        """The sum of over a hundred rolls of damage is as good as a bell curve, so it is drawn from one."""
        many = hits > SINGLY
        bell = self._generator.normal(hits * hit.mean, np.sqrt(hits * hit.variance)).round().clip(0)
        singly = self._sum(loaded_die(hit.totals, hit.chances), hits * ~many)
        return np.where(many, bell, singly).astype(hits.dtype)
