"""Regeneration. Whoever could rise from 0 hit points is taken to be finished off first."""

from hordekeeper.bestiary.statblock import Regeneration as Trait
from hordekeeper.fight.model.combatants import Character
from hordekeeper.forecast.exact.distribution import Mask
from hordekeeper.forecast.simulator.batch import Batch
from hordekeeper.forecast.simulator.hooks import Damaged, Rule
from hordekeeper.forecast.simulator.units import Unit

_STOPPED = "regeneration stopped"


class Regeneration(Rule):
    plays = ("Regeneration",)

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return any(map(_trait, batch.units.values()))

    def after_damage(self, damaged: Damaged) -> None:
        trait = _trait(damaged.target)
        if trait and any(part.type in trait.stopped_by for part in damaged.damage.parts):
            key = _STOPPED, damaged.target.id
            self.batch.counters[key] = self.batch.counter(key) | (damaged.amount > 0)

    def turn_starts(self, unit: Unit, among: Mask) -> None:
        for part in self.batch.on_turn_of(unit):
            if trait := _trait(part):
                stopped = self.batch.counter((_STOPPED, part.id))
                part.hit_points.heal(self.batch.only(among & part.standing & (stopped == 0), trait.amount))
                self.batch.counters[_STOPPED, part.id] = stopped * ~among


def _trait(unit: Unit) -> Trait | None:
    return None if isinstance(unit.one, Character) else unit.one.block.regeneration
