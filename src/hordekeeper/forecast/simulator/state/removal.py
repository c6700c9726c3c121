"""Members of a horde leaving play alive, and coming back."""

from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.state.batch import Batch, Held
from hordekeeper.forecast.simulator.state.hit_points import Single
from hordekeeper.forecast.simulator.state.units import Unit

_KEPT_OUT = "kept out"


def remove(batch: Batch, horde: Unit, number: Ints, holder: int | None) -> None:
    """They stay out for good, unless concentration holds them. Then they come back unhurt when it ends."""
    horde.hit_points.remove(number)
    if holder:
        keep_out(batch, horde, number, holder)
    batch.tell_change(horde)


def set_aside(batch: Batch, group: Unit, number: Ints, holder: int | None) -> None:
    """Individuals are only incapacitated, and the party leaves them be until it has beaten the rest."""
    assert not isinstance(group.hit_points, Single)
    group.hit_points.add(-number)
    batch.set_aside[group.id, holder] = keep_out(batch, group, number, holder)
    batch.tell_change(group)


def kept_out(batch: Batch, who: int) -> Ints | int:
    """How many of a horde will come back if the spells on them end."""
    return batch.counters.get((_KEPT_OUT, who), 0)


def keep_out(batch: Batch, horde: Unit, number: Ints, holder: int | None) -> Held:
    key, in_all = (_KEPT_OUT, horde.id, holder), (_KEPT_OUT, horde.id)
    batch.counters[key] = batch.counter(key) + number
    batch.counters[in_all] = batch.counter(in_all) + number

    def bring_back(where: Mask) -> None:
        returning = batch.counters[key] * where
        assert not isinstance(horde.hit_points, Single)
        horde.hit_points.add(returning)
        batch.counters[key] = batch.counters[key] - returning
        batch.counters[in_all] = batch.counters[in_all] - returning

    held = Held(lambda: batch.counters[key] > 0, bring_back)
    if holder:
        batch.hold(holder, key, held, number > 0)
    return held
