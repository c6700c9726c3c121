"""Spell slots and other limited uses. The members of a horde spend theirs together."""

from collections.abc import Iterable

from hordekeeper.forecast import limits
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.tactics.options import Cost


def left(batch: Batch, unit: Unit, name: str) -> Ints:
    if (unit.id, name) not in batch.counters:
        usual = batch.tactics.repertoires[unit.id].uses[name].left
        spent = (version[unit.id].spent.count(name) - unit.one.spent.count(name) for version in batch.versions)
        batch.counters[unit.id, name] = batch.by_version([min(usual - more, limits.USES) for more in spent])
    return batch.counters[unit.id, name]


def affordable(batch: Batch, unit: Unit, costs: Iterable[Cost], among: Mask) -> Mask:
    for name, amount in costs:
        among = among & (left(batch, unit, name) >= amount)
    return among


def pay(batch: Batch, unit: Unit, costs: Iterable[Cost], among: Mask) -> None:
    for name, amount in costs:
        batch.counters[unit.id, name] = left(batch, unit, name) - batch.only(among, amount)


def restore(batch: Batch, unit: Unit, name: str, among: Mask) -> None:
    now, most = left(batch, unit, name), batch.tactics.repertoires[unit.id].uses[name].most
    batch.counters[unit.id, name] = now + (min(most, limits.USES) - now) * among
