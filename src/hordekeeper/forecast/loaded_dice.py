"""Any roll, however many dice go into it, as one throw of a loaded die with 65,536 faces.

Each result gets its share of the faces, to within one face.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from hordekeeper.forecast.blows import Swing, parts
from hordekeeper.forecast.distribution import Chances, Distribution, Wholes, mixture
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import Defences
from hordekeeper.rules.successes import WHOLE, RollMode, true_rate

FACES = 1 << 16
_MOST_DICE = 200


def loaded_die(totals: Wholes, chances: Chances) -> Wholes:
    """What each face shows."""
    faces = np.diff(np.rint(chances.cumsum() * FACES).astype(np.intp), prepend=0)
    return np.repeat(totals.astype(np.int32 if totals.max() < 1 << 28 else np.int64), faces)


@cache
def d20(mode: RollMode) -> Wholes:
    reaching = np.array([true_rate(face, mode) for face in range(1, 22)])
    return loaded_die(np.arange(1, 21), -np.diff(reaching) / WHOLE)


class AttackDie(NamedTuple):
    faces: Wholes
    """The damage of one attack. Misses are the lowest faces, and critical hits the highest."""
    hit: Distribution
    hit_chance: float
    critical: Distribution
    critical_chance: float


AreaDice = list[tuple[Wholes, Wholes]]
"""For each part of the damage, two dice to read at the same throw: in full, and halved."""


class Bag:
    """The dice made so far. It is emptied when full, and `spend` is told the steps that making more takes."""

    def __init__(self) -> None:
        self._attacks: dict[Swing, AttackDie] = {}
        self._areas: dict[tuple[Damage, Defences], AreaDice] = {}
        self._dice = 0

    def attack(self, swing: Swing, spend: Callable[[float], None]) -> AttackDie:
        if swing not in self._attacks:
            cases = _, (hit, hit_chance), (critical, critical_chance) = swing.cases
            self._make_room(1, len(hit.chances) + len(critical.chances), spend)
            self._attacks[swing] = AttackDie(loaded_die(*mixture(cases)), hit, hit_chance, critical, critical_chance)
        return self._attacks[swing]

    def area(self, damage: Damage, defences: Defences, spend: Callable[[float], None]) -> AreaDice:
        if (damage, defences) not in self._areas:
            rolls = parts(damage, defences)
            self._make_room(2 * len(rolls), sum(len(part.chances) for part in rolls), spend)
            dice = [(loaded_die(full, chances), loaded_die(halved, chances)) for chances, full, halved in rolls]
            self._areas[damage, defences] = dice
        return self._areas[damage, defences]

    def _make_room(self, dice: int, results: int, spend: Callable[[float], None]) -> None:
        spend(10 * dice + results / 20)
        if self._dice + dice > _MOST_DICE:
            self._attacks, self._areas, self._dice = {}, {}, 0
        self._dice += dice
