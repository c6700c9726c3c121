"""The hit points of a horde that is not pooled, in every fight at once."""

import numpy as np

from hordekeeper.forecast import limits
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.state.hit_points import AreaDamage, SurvivalRoll
from hordekeeper.rules.areas import lethal_damage
from hordekeeper.rules.settings import Settings


class Tracked:
    """A horde whose members each have their own hit points.

    Hits and areas both take the most wounded first, and the most wounded are the first to fail a save. So the members
    never change places, those who die are always at the head of the queue, and no more are wounded than one area
    catches. Only those are stored, and a million cost no more than twenty.
    """

    _weakest: Ints
    _queue: Ints
    """The hit points of the wounded, one row after another, with a column for each fight. It ends with one unhurt
    member, who stands for all the rest."""
    _next: Ints
    """Where the second weakest is in the queue."""

    def __init__(self, count: Ints, wounded: list[int], full: int, settings: Settings) -> None:
        self._recount(count)
        self._full, self._settings = full, settings
        rows = np.array(wounded or [full], count.dtype)[:, None].repeat(len(count), axis=1)
        self._line_up(rows, np.zeros_like(count))

    def strike(self, damage: Ints, survives: Mask | None = None) -> None:
        """Hit the most wounded. The damage must be 0 wherever none stand."""
        left = self._weakest - damage
        if survives is not None:
            left = np.maximum(left, survives)
        slain = left <= 0
        self._recount(self.count - slain)
        if self._rows == 1:
            self._weakest = left + (self._full - left) * slain
            return
        fights = slain.nonzero()[0]
        places = self._next.take(fights)
        left[fights] = self._queue.take(places, mode="clip")
        self._weakest, self._next[fights] = left, np.minimum(places + self._columns, len(self._queue))

    def take_area(self, area: AreaDamage, survival: SurvivalRoll | None = None) -> None:
        caught = area.failed + area.saved
        most = limits.CAUGHT.check(int(caught.max()))
        rows = self._weakest_first(most)
        more_on_fail, slain = area.on_fail - area.on_save, np.zeros_like(caught)
        survivors = np.zeros_like(caught)
        for place, hp in enumerate(rows[:most]):
            failed = area.failed > place
            damage = area.on_save * (caught > place) + more_on_fail * failed
            dies = damage >= hp
            if (lethal := lethal_damage(hp, self._settings, failed=True)) is not hp:
                dies |= failed & (damage >= lethal)
            hp -= damage
            slain += dies
            if survival:
                hp += (1 - hp) * dies
                survivors += dies & survival(damage)
        self._recount(self.count - slain + survivors)
        self._line_up(rows, slain - survivors)

    def heal(self, amount: Ints) -> None:
        """Each of the wounded gains the amount."""
        self._line_up((self._weakest_first(1) + amount).clip(max=self._full), np.zeros_like(amount))

    def add(self, number: Ints) -> None:
        self._recount(self.count + number)

    def remove(self, number: Ints) -> None:
        self._recount(self.count - number)
        self._line_up(self._weakest_first(1), number.clip(max=self._rows))

    def keep(self, fights: Ints) -> None:
        self._recount(self.count.take(fights))
        self._weakest, self._next = self._weakest.take(fights), self._next.take(fights)

    def _recount(self, count: Ints) -> None:
        self.count = count
        self.standing: Mask = count > 0

    def _line_up(self, rows: Ints, gone: Ints) -> None:
        """Make a new queue, of which the first so many in each fight are gone."""
        self._rows, self._columns = rows.shape
        self._queue = np.append(rows, rows.dtype.type(self._full))
        first = gone.astype(np.intp) * self._columns + np.arange(self._columns)
        self._weakest, self._next = self._queue.take(first, mode="clip"), first + self._columns

    def _weakest_first(self, members: int) -> Ints:
        """A row of hit points for each of so many members, and for any others who may be wounded."""
        rows = np.full((max(members, self._rows), len(self.count)), self._full, self.count.dtype)
        rows[0] = self._weakest
        for place in range(1, self._rows):
            self._queue[(place - 1) * self._columns :].take(self._next, mode="clip", out=rows[place])
        return rows
