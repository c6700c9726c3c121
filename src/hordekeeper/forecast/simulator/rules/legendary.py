"""Legendary actions, one after each enemy's turn while they last, and Legendary Resistance."""

import numpy as np

from hordekeeper.fight.model.uses import LEGENDARY_ACTIONS, LEGENDARY_RESISTANCE
from hordekeeper.forecast.exact.distribution import Mask
from hordekeeper.forecast.simulator.actions.choices import Chooser
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.state import uses
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.tactics.options import Cost
from hordekeeper.forecast.tactics.sides import is_bystander


class LegendaryActions(Rule):
    plays = ("Legendary and lair actions",)

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self._legends = [batch.units[who] for who in _having(batch, LEGENDARY_ACTIONS)]

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return bool(_having(batch, LEGENDARY_ACTIONS))

    def turn_ends(self, unit: Unit, among: Mask) -> None:
        for legend in self._legends:
            if legend.one.ally == unit.one.ally or is_bystander(unit.one):
                continue
            acting = uses.affordable(self.batch, legend, [Cost(LEGENDARY_ACTIONS)], among & unit.standing & legend.able)
            if np.count_nonzero(acting):
                key = "legendary actions", self.batch.tactics
                if key not in legend.known:
                    legend.known[key] = Chooser(self.batch, legend, "legendary action")
                legend.known[key].play(acting)


class LegendaryResistance(Rule):
    """It is spent on the first saves that it fails."""

    plays = (LEGENDARY_RESISTANCE,)

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return bool(_having(batch, LEGENDARY_RESISTANCE))

    def after_save(self, saver: Unit, failed: Mask) -> Mask:
        if LEGENDARY_RESISTANCE not in self.batch.tactics.repertoires[saver.id].uses:
            return failed
        resisting = uses.affordable(self.batch, saver, [Cost(LEGENDARY_RESISTANCE)], failed)
        uses.pay(self.batch, saver, [Cost(LEGENDARY_RESISTANCE)], resisting)
        return failed ^ resisting


def _having(batch: Batch, name: str) -> list[int]:
    return [who for who, repertoire in batch.tactics.repertoires.items() if name in repertoire.uses]
