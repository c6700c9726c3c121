"""Morale: those who fail a Wisdom save flee."""

import numpy as np

from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.set_pieces import morale as engine
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.actions.saves import Saves, plain_save
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.hit_points import Pooled
from hordekeeper.forecast.simulator.state.removal import remove
from hordekeeper.forecast.simulator.state.units import Unit

_PEAK, _STRENGTH, _LEADERS = "peak", "strength", "leaders standing"


def check(batch: Batch, unit: Unit, dc: int, among: Mask) -> None:
    """By true odds for a pooled horde, and rolled for individuals."""
    if isinstance(unit.one, Character) or engine.is_fearless(unit.one):
        return
    save = plain_save(engine.ABILITY, dc, "odds" if isinstance(unit.hit_points, Pooled) else "dice")
    checking = unit.hit_points.count * (among & unit.able)
    holding = Saves(batch, unit, save).successes(checking)
    remove(batch, unit, checking - holding)


class Morale(Rule):
    """Where the GM asks for it, a horde checks whenever the table would offer to: at half its greatest strength, and
    when a leader falls."""

    plays = ("Morale",)

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self._hordes = [horde.id for horde in batch.fight.hordes if not horde.ally and not horde.parent]
        self._leaders = [monster.id for monster in batch.fight.monsters if not monster.ally]
        for who in self._hordes:
            batch.counters[_PEAK, who] = batch.by_version(
                [version.horde(who).peak for version in batch.versions], wide=True
            )
        self._take_stock()

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return batch.tactics.morale

    def round_starts(self) -> None:
        self._take_stock()

    def turn_ends(self, unit: Unit, among: Mask) -> None:
        batch = self.batch
        leader_fell = self._standing(self._leaders) < batch.counters[_LEADERS]
        for who in self._hordes:
            parts, half = batch.on_turn_of(batch.units[who]), batch.counters[_PEAK, who] // 2
            halved = (self._standing([part.id for part in parts]) <= half) & (batch.counters[_STRENGTH, who] > half)
            if np.count_nonzero(shaken := halved | leader_fell):
                for part in parts:
                    check(batch, part, engine.DC, shaken)
        self._take_stock()

    def _take_stock(self) -> None:
        batch = self.batch
        batch.counters[_LEADERS] = self._standing(self._leaders)
        for who in self._hordes:
            strength = self._standing([part.id for part in batch.on_turn_of(batch.units[who])])
            batch.counters[_STRENGTH, who] = strength
            batch.counters[_PEAK, who] = np.maximum(batch.counters[_PEAK, who], strength)

    def _standing(self, combatants: list[int]) -> Ints:
        counts = (self.batch.units[who].hit_points.count for who in combatants)
        return sum(counts, self.batch.widened(self.batch.filled(0)))
