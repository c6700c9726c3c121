"""A paladin's Aura of Protection. It covers the characters who are in the paladin's line, front or back."""

from functools import reduce

import numpy as np

from hordekeeper.fight.model.combatants import Character
from hordekeeper.forecast.exact.distribution import Ints
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit


class Aura(Rule):
    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self._auras = _auras(batch)

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return bool(_auras(batch))

    def before_save(self, saver: Unit) -> Ints | None:
        batch = self.batch
        if not isinstance(saver.one, Character):
            return None
        near = [who for who in self._auras if (who in batch.fight.front) == (saver.id in batch.fight.front)]
        bonuses = [batch.only(batch.units[who].able, self._auras[who]) for who in near]
        return reduce(np.maximum, bonuses) if bonuses else None


def _auras(batch: Batch) -> dict[int, int]:
    return {one.id: one.hero.features.aura for one in batch.fight.characters if one.hero and one.hero.features.aura}
