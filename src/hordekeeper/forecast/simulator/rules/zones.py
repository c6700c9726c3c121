"""Areas that take effect once in each turn of those whom they cover."""

from typing import NamedTuple

import numpy as np

from hordekeeper.fight.model.records import Area, Zone
from hordekeeper.fight.spells.profile import on_later_turns, timing
from hordekeeper.forecast.exact.distribution import Mask
from hordekeeper.forecast.simulator.actions.areas import Blast
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.state.batch import Batch, Held
from hordekeeper.forecast.simulator.state.units import Unit


class Cover(NamedTuple):
    """One zone over one combatant. It names the counter of the fights in which it is up."""

    area: Area
    who: int
    caught: int


def cover(batch: Batch, area: Area, target: Unit, caught: int, where: Mask) -> None:
    key = Cover(on_later_turns(area), target.id, caught)
    batch.counters[key] = batch.counter(key) | where
    batch.zones.setdefault((batch.fight.turn_of(target.id), timing(area).when), {})[key] = None

    def end(ended: Mask) -> None:
        batch.counters[key] = batch.counters[key] * ~ended

    if area.caster and area.spell.concentration:
        batch.hold(area.caster, key, Held(lambda: (batch.counters[key] > 0) & target.standing, end), where)


def put_up(batch: Batch, zone: Zone) -> None:
    """One of the table's own zones, in every fight."""
    for target in zone.covers:
        caught = 1 if target.member else target.caught or zone.area.caught
        cover(batch, zone.area, batch.units[target.who], caught, batch.going)


def lift(batch: Batch, zone: Zone) -> None:
    for key in batch.counters:
        if isinstance(key, Cover) and key.area == on_later_turns(zone.area):
            batch.counters[key] = batch.filled(0)


class Zones(Rule):
    plays = ("Zones",)

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        for zone in batch.fight.zones:
            put_up(batch, zone)

    @staticmethod
    def in_play(batch: Batch) -> bool:
        tactics = batch.tactics
        return any(stage.zones for stage in tactics.stages) or any(spell.lingers for spell in tactics.spells)

    def turn_starts(self, unit: Unit, among: Mask) -> None:
        self._take_effect((unit.id, "start"), among)

    def turn_ends(self, unit: Unit, among: Mask) -> None:
        self._take_effect((unit.id, "end"), among)

    def _take_effect(self, moment: tuple[int, str], among: Mask) -> None:
        batch = self.batch
        for key in list(batch.zones.get(moment, ())):
            assert isinstance(key, Cover)
            target, is_up = batch.units[key.who], batch.counters[key] > 0
            if not np.count_nonzero(is_up):
                del batch.zones[moment][key]
            elif np.count_nonzero(where := among & is_up & target.standing):
                Blast(batch, key.area).on(target, where, key.caught)
