"""Members of a horde leaving play alive, and coming back."""

from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.state.batch import Batch, Held
from hordekeeper.forecast.simulator.state.hit_points import Single
from hordekeeper.forecast.simulator.state.tracked import Tracked
from hordekeeper.forecast.simulator.state.units import Unit

_KEPT_OUT = "kept out"


def remove(batch: Batch, horde: Unit, number: Ints) -> None:
    """They stay out for good."""
    horde.hit_points.remove(number)
    batch.tell_change(horde)


def set_aside(batch: Batch, horde: Unit, number: Ints, holder: int | None) -> None:
    """A spell takes them out of the fight for a while. Individuals keep their wounds."""
    if isinstance(horde.hit_points, Tracked):
        horde.hit_points.add(-number)
    else:
        horde.hit_points.remove(number)
    keep_out(batch, horde, number, holder)
    batch.tell_change(horde)


def kept_out(batch: Batch, who: int) -> Ints | int:
    """How many of a horde will come back if the spells on them end."""
    return batch.counters.get((_KEPT_OUT, who), 0)


def keep_out(batch: Batch, horde: Unit, number: Ints, holder: int | None) -> None:
    """They come back when the holder's concentration ends. Foes also do once the party has beaten the rest."""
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
    if not horde.one.ally:
        batch.set_aside[key] = held
