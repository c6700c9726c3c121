"""Shield, which a caster who has it raises on being attacked."""

import numpy as np

from hordekeeper.fight.model.effects import Effect, Timer
from hordekeeper.forecast.exact.distribution import Mask
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.state import uses
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.hit_points import Single
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.rules.effects import SHIELDED


class Shield(Rule):
    @staticmethod
    def in_play(batch: Batch) -> bool:
        return any(repertoire.shields for repertoire in batch.tactics.repertoires.values())

    def before_attack(self, target: Unit, among: Mask) -> None:
        ways = self.batch.tactics.repertoires[target.id].shields
        if not ways or not isinstance(target.hit_points, Single):
            return
        wanting = unshielded = among & target.able & ~target.has(SHIELDED)
        for costs in ways:
            if not np.count_nonzero(wanting):
                break
            casting = uses.affordable(self.batch, target, costs, wanting)
            uses.pay(self.batch, target, costs, casting)
            wanting = wanting ^ casting
        self.batch.give(target, Effect(SHIELDED, Timer(target.id)), unshielded ^ wanting)
