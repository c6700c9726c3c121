"""Effects that end on a repeated save, on damage, or when their bearer is incapacitated."""

import numpy as np

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model.effects import Effect, Save
from hordekeeper.fight.model.records import Area
from hordekeeper.forecast.exact.distribution import Mask
from hordekeeper.forecast.simulator.actions.saves import Saves
from hordekeeper.forecast.simulator.hooks import Damaged, Rule
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.rules.vocabulary import CONDITIONS


class EffectEnds(Rule):
    plays = ("Repeated saves",)

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return batch.tactics.has_passing_effects

    def turn_ends(self, unit: Unit, among: Mask) -> None:
        for bearer in self.batch.on_turn_of(unit):
            for effect, left in list(bearer.effects.items()):
                if effect.save_ends and np.count_nonzero(saving := among & (left > 0) & bearer.standing):
                    failed = Saves(self.batch, bearer, _repeated(effect, effect.save_ends)).failures(saving)
                    bearer.end_effect(effect, saving ^ failed)

    def after_damage(self, damaged: Damaged) -> None:
        if damaged.target.effects:
            for effect in [effect for effect in damaged.target.effects if effect.damage_ends]:
                damaged.target.end_effect(effect, damaged.amount > 0)
            self.after_change(damaged.target)

    def after_change(self, unit: Unit) -> None:
        for effect in [effect for effect in unit.effects if effect.modifier.ends_if_incapacitated]:
            unit.end_effect(effect, ~unit.able)


def _repeated(effect: Effect, save: Save) -> Area:
    condition = next((name for name in CONDITIONS if name == effect.name), None)
    return Area(Spell(effect.source, save=save.ability, condition=condition, is_spell=save.against_spell), 0, save.dc)
