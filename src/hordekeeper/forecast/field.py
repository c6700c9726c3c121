"""Many copies of one fight, played in step with each other."""

from collections.abc import Hashable, Iterable, Iterator

import numpy as np
from msgspec.structs import replace

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import limits
from hordekeeper.forecast.bodies import Body, Lone, Mask, Pooled, Tracked
from hordekeeper.forecast.distribution import Wholes
from hordekeeper.forecast.luck import Luck

# Seeing whether a combatant stands is this much of a step.
_GLANCE = 0.05


class Field:
    """All that differs from one copy to the next."""

    def __init__(self, fight: Fight, size: int, whole: type[np.int32 | np.int64], luck: Luck) -> None:
        self.size, self.luck, self._whole = size, luck, whole
        self.bodies = {one.id: self._body(fight, one) for one in fight.combatants}
        self.counters: dict[Hashable, Wholes] = {}
        """Whatever else a turn must remember, such as the spells that are left."""
        self.steps = self._steps_before_round = 0.0

    def filled(self, number: int) -> Wholes:
        return np.full(self.size, number, self._whole)

    def horde(self, who: int) -> Pooled | Tracked:
        body = self.bodies[who]
        assert not isinstance(body, Lone)
        return body

    def any_standing(self, side: Iterable[int]) -> Mask:
        standing = np.zeros(self.size, np.bool_)
        for who in side:
            standing |= self.bodies[who].standing
        return standing

    def first_standing(self, line: Iterable[int], among: Mask) -> Iterator[tuple[int, Mask]]:
        """Each of a line, with the fights in which it is the first that stands."""
        for who in line:
            if not np.count_nonzero(among):  # quicker than `any`, in the hottest loop
                return
            self.spend(_GLANCE)
            here = among & self.bodies[who].standing
            among = among ^ here
            if np.count_nonzero(here):
                yield who, here

    def begin_round(self) -> None:
        self._steps_before_round = self.steps

    def spend(self, steps: float) -> None:
        self.steps += steps
        limits.ROUND_STEPS.check(int(self.steps - self._steps_before_round))

    def keep(self, fights: Wholes) -> None:
        """Drop the other fights, which have ended."""
        self.size = len(fights)
        self.counters = {name: counter.take(fights) for name, counter in self.counters.items()}
        for body in self.bodies.values():
            body.keep(fights)

    def _body(self, fight: Fight, one: Combatant) -> Body:
        if not isinstance(one, Horde):
            return Lone(self.filled((one.hp or 0) + one.temp_hp if one.standing else 0))
        settings = fight.settings_of(one)
        if settings.pool == "on":
            return Pooled(self.filled(one.count), self.filled(one.tally), fight.hp_each(one), settings)
        # The table cannot split a million, but splitting one shows who carries the tally.
        split = one if one.members is not None else members.conform(replace(one, count=1, removed_groups=()), settings)
        wounded = [member.hp for member in members.weakest_first(split) if member.hp < one.block.hp]
        return Tracked(self.filled(one.count), wounded, one.block.hp, settings)
