"""Concentration: its saves, and its end, which ends all that it holds."""

import numpy as np

from hordekeeper.forecast.exact.distribution import Mask
from hordekeeper.forecast.simulator.actions.saves import Saves, plain_save
from hordekeeper.forecast.simulator.hooks import Damaged, Rule
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.removal import keep_out
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.tactics.sides import held_by_spells
from hordekeeper.rules.effects import CONCENTRATING, concentration_dc

_MOST_SAVES = 30
"""For one volley. Hardly anyone passes so many."""
_SAVE = plain_save("con", None)
_MOST_DAMAGE = 200
"""Any more calls for the same save, or one that nobody makes."""


class Concentration(Rule):
    plays = ("Concentration",)

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self._dcs = np.array([concentration_dc(each, batch.fight.edition) for each in range(_MOST_DAMAGE)], np.int16)
        for one in batch.fight.combatants:
            if one.has(CONCENTRATING):
                batch.units[one.id].concentrating = batch.going
        for horde in batch.fight.hordes:
            for caster in held_by_spells(horde):
                numbers = [held_by_spells(version.horde(horde.id)).get(caster, 0) for version in batch.versions]
                keep_out(batch, batch.units[horde.id], batch.by_version(numbers), caster)

    @staticmethod
    def in_play(batch: Batch) -> bool:
        already = any(one.has(CONCENTRATING) for one in batch.fight.combatants)
        return already or any(spell.concentration for spell in batch.tactics.spells)

    def turn_starts(self, unit: Unit, among: Mask) -> None:
        """A caster lets go of a spell that no longer holds anything."""
        if unit.concentrating is None or not (held := self.batch.held.get(unit.id)):
            return
        idle = among & unit.concentrating
        for each in held.values():
            idle = idle & ~each.holds()
        self._end(unit, idle)

    def after_damage(self, damaged: Damaged) -> None:
        """One save for each hit. Those of a volley are taken to be equal."""
        caster = damaged.target
        if caster.concentrating is None:
            return
        hurt = caster.concentrating & (damaged.amount > 0)
        if not np.count_nonzero(hurt):
            return
        at_risk = hurt & caster.standing
        is_volley = damaged.hits.dtype != np.bool_
        dc = self._dcs.take(damaged.amount // damaged.hits.clip(1) if is_volley else damaged.amount, mode="clip")
        saves, broken = Saves(self.batch, caster, _SAVE), hurt ^ at_risk
        for made in range(1, _MOST_SAVES + 1):
            broken |= saves.failures(at_risk, dc)
            if not is_volley or not np.count_nonzero(at_risk := at_risk & ~broken & (damaged.hits > made)):
                break
        self._end(caster, broken)

    def after_change(self, unit: Unit) -> None:
        if unit.concentrating is not None:
            self._end(unit, unit.concentrating & ~unit.able)

    def _end(self, caster: Unit, where: Mask) -> None:
        if caster.concentrating is not None and np.count_nonzero(where):
            caster.concentrating = caster.concentrating & ~where
            for held in self.batch.held.get(caster.id, {}).values():
                held.end(where)
            if not np.count_nonzero(caster.concentrating):
                caster.concentrating = None
                self.batch.held.pop(caster.id, None)
