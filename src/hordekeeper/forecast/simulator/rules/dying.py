"""Characters at 0 hit points. Their death saves matter only to a party that has a healer."""

from collections.abc import Iterator

import numpy as np

from hordekeeper.fight.model.combatants import DEATH_SAVES, Character
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.simulator.totals import HAS_DROPPED

_FAILURES, _SUCCESSES = "death save failures", "death save successes"
_DC = 10


def those_dying(batch: Batch) -> Iterator[tuple[Unit, Mask]]:
    """Each character who is down and not dead in any fight, with those fights."""
    for one in batch.fight.characters:
        unit = batch.units[one.id]
        if np.count_nonzero(unit.standing) < batch.size:
            yield unit, ~unit.standing & (_failures(batch, one) < DEATH_SAVES)


def heal(batch: Batch, unit: Unit, amount: Ints) -> None:
    raised = (amount > 0) & ~unit.standing
    unit.hit_points.heal(amount)
    if isinstance(unit.one, Character) and np.count_nonzero(raised):
        batch.counters[HAS_DROPPED, unit.id] = batch.counter((HAS_DROPPED, unit.id)) | raised
        batch.counters[_FAILURES, unit.id] = _failures(batch, unit.one) * ~raised
        batch.counters[_SUCCESSES, unit.id] = _successes(batch, unit.one) * ~raised


class Dying(Rule):
    plays = ("Death saves",)

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        characters = sorted(batch.fight.characters, key=lambda one: -(one.ac or 0))
        self._sturdiest_first = [batch.units[one.id] for one in characters]

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return batch.tactics.has_healer

    def turn_starts(self, unit: Unit, among: Mask) -> None:
        batch, one = self.batch, unit.one
        if not isinstance(one, Character) or np.count_nonzero(unit.standing) == batch.size:
            return
        down = among & ~unit.standing
        failures, successes, roll = _failures(batch, one), _successes(batch, one), batch.dice.d20()
        rolling = down & (np.maximum(failures, successes) < DEATH_SAVES)
        batch.counters[_FAILURES, one.id] = failures + (rolling & (roll < _DC)) + (rolling & (roll == 1))
        batch.counters[_SUCCESSES, one.id] = successes + (rolling & (roll >= _DC))
        if np.count_nonzero(rising := rolling & (roll == 20)):
            heal(batch, unit, (rising ^ self._all_down(rising)).astype(batch.int_type))

    def _all_down(self, among: Mask) -> Mask:
        """Those fights are lost. It starts from the best armoured, who most often stand."""
        for unit in self._sturdiest_first:
            if not np.count_nonzero(among := among & ~unit.standing):
                break
        return among


def _failures(batch: Batch, one: Character) -> Ints:
    return batch.counter((_FAILURES, one.id), one.death_failures)


def _successes(batch: Batch, one: Character) -> Ints:
    return batch.counter((_SUCCESSES, one.id), one.death_successes)
