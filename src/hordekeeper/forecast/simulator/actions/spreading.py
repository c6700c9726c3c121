"""A horde spreading its attackers over its targets, in every fight at once."""

from collections.abc import Iterator

import numpy as np

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.resolving.targeting import shares_reach
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.tactics.targeting import Lines
from hordekeeper.rules.targets import attackers_on


class Spreading:
    def __init__(self, batch: Batch, horde: Horde, *, melee: bool) -> None:
        self._batch, self._horde, self._lines, self._melee = batch, horde, batch.tactics.lines(horde), melee
        others = [other for other in batch.fight.hordes if other.id != horde.id and not other.bystander]
        self._rivals = [] if horde.ally else [other for other in others if shares_reach(other)]
        """The other hordes that take up room around their targets."""

    def over_targets(self, attackers: Ints) -> dict[Unit, Ints]:
        """Each target that is attacked in any fight, with its number of attackers."""
        exposed = self._exposed(self._lines, attackers > 0)
        numbers = self._evenly(attackers, list(exposed.values()))
        if self._melee and any(version.reach for version in self._batch.versions):
            numbers = list(map(np.minimum, numbers, self._rooms(list(exposed))))
        return {target: number for target, number in zip(exposed, numbers, strict=True) if np.count_nonzero(number)}

    def _exposed(self, lines: Lines, among: Mask) -> dict[Unit, Mask]:
        """Each target, with the fights in which it stands in the first line that has anyone standing."""
        batch, exposed = self._batch, {}
        for line in lines:
            if not np.count_nonzero(among):
                break
            batch.spend(len(line))
            for who in line:
                here = among & batch.units[who].standing
                if np.count_nonzero(here):
                    exposed[batch.units[who]] = here
            if line is not lines[-1]:
                among = among & ~batch.any_standing(line)
        return exposed

    def _evenly(self, attackers: Ints, exposed: list[Mask]) -> list[Ints]:
        fights = np.count_nonzero(attackers)
        if all(np.count_nonzero(among) == fights for among in exposed):  # every fight has the same targets
            return [attackers_on(place, attackers, len(exposed)) for place in range(len(exposed))]
        places = [self._batch.filled(0)]
        for among in exposed:
            places.append(places[-1] + among)
        targets = places.pop()
        targets += targets == 0
        return [attackers_on(place, attackers, targets) * among for place, among in zip(places, exposed, strict=True)]

    def _rooms(self, targets: list[Unit]) -> Iterator[Ints]:
        """The horde's even share of the room around each target."""
        batch = self._batch
        unlimited = int(np.iinfo(batch.int_type).max) // 2  # more than any horde of this batch
        reach = batch.by_version([min(unlimited, version.reach or unlimited) for version in batch.versions])
        alike, elsewhere = [], []
        for rival in self._rivals:
            lines, able = batch.tactics.lines(rival), batch.units[rival.id].able
            if lines == self._lines:  # it is at every one of this horde's targets
                alike.append((rival.id, able))
            else:
                elsewhere.append((rival.id, self._exposed(lines, able)))
        usual = self._share(reach, alike)
        for target in targets:
            others = [(who, exposed[target]) for who, exposed in elsewhere if target in exposed]
            if isinstance(target.one, Horde):
                room = np.minimum(reach * target.hit_points.count.astype(float), unlimited).astype(batch.int_type)
                yield self._share(room, alike + others)
            else:
                yield self._share(reach, alike + others) if others else usual

    def _share(self, room: Ints, rivals: list[tuple[int, Mask]]) -> Ints:
        """Spare room goes to the hordes that joined first."""
        if not rivals:
            return room
        earlier, sharing = self._batch.filled(0), self._batch.filled(1)
        for who, is_there in rivals:
            sharing += is_there
            if who < self._horde.id:
                earlier += is_there
        return attackers_on(earlier, room, sharing)
