"""Regeneration. Whoever could rise from 0 hit points is taken to be finished off first."""

from hordekeeper.bestiary.statblock import Regeneration as Trait
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.uses import REGENERATION
from hordekeeper.forecast.exact.distribution import Mask
from hordekeeper.forecast.simulator.hooks import Damaged, Rule
from hordekeeper.forecast.simulator.state import uses
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.tactics.options import Cost

_COSTS = (Cost(REGENERATION),)
"""As at the table, it is a use that the wrong kind of damage spends."""


class Regeneration(Rule):
    plays = (REGENERATION,)

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return any(map(_trait, batch.units.values()))

    def after_damage(self, damaged: Damaged) -> None:
        target, trait = damaged.target, _trait(damaged.target)
        if trait and any(part.type in trait.stopped_by for part in damaged.damage.parts):
            uses.pay(self.batch, target, _COSTS, uses.affordable(self.batch, target, _COSTS, damaged.amount > 0))

    def turn_starts(self, unit: Unit, among: Mask) -> None:
        batch = self.batch
        for part in batch.on_turn_of(unit):
            if trait := _trait(part):
                regenerating = uses.affordable(batch, part, _COSTS, among & part.standing)
                part.hit_points.heal(batch.only(regenerating, trait.amount))
                uses.restore(batch, part, REGENERATION, among)


def _trait(unit: Unit) -> Trait | None:
    return None if isinstance(unit.one, Character) else unit.one.block.regeneration
