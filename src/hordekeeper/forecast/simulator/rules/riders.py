"""The saves and the conditions that come with a hit on one creature."""

import numpy as np

from hordekeeper.fight.spells.profile import area_of, condition_of
from hordekeeper.forecast.simulator.actions.areas import Blast
from hordekeeper.forecast.simulator.hooks import Damaged, Rule
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.hit_points import Single

_MOST_SAVES = 30
"""For one volley. Hardly anyone stands through so many hits."""


class Riders(Rule):
    plays = ("Saves and conditions on a hit",)

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return batch.tactics.has_riders

    def after_damage(self, damaged: Damaged) -> None:
        attack, target = damaged.attack, damaged.target
        if attack is None or not (attack.rider or attack.condition) or not isinstance(target.hit_points, Single):
            return
        if attack.condition:
            Blast(self.batch, condition_of(attack, damaged.attacker)).on(target, damaged.hits > 0, 1)
        if attack.rider and not attack.rider.needs:
            area = area_of(attack.rider, attack.name, damaged.attacker)
            for made in range(_MOST_SAVES):
                among = (damaged.hits > made) & target.standing
                if not np.count_nonzero(among):
                    break
                Blast(self.batch, area).on(target, among, 1)
