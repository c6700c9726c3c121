"""One combatant's hit points in every fight at once. Each array has one entry for each fight."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hordekeeper.forecast import limits
from hordekeeper.forecast.distribution import Wholes
from hordekeeper.rules.areas import lethal_damage, settle_area
from hordekeeper.rules.settings import Settings
from hordekeeper.rules.tally import strike

Mask = NDArray[np.bool_]


class Burn(NamedTuple):
    """An area as it falls on a horde."""

    failed: Wholes
    on_fail: Wholes
    saved: Wholes
    on_save: Wholes


class Lone:
    """A character or a single monster. Temporary hit points are counted in."""

    def __init__(self, hp: Wholes) -> None:
        self.hp = hp

    @property
    def standing(self) -> Mask:
        return self.hp > 0

    @property
    def count(self) -> Wholes:
        return self.standing.astype(self.hp.dtype)

    def strike(self, damage: Wholes, endures: Mask | None = None) -> None:
        """Where `endures`, a killing blow leaves 1 hit point."""
        self.hp = np.maximum(self.hp - damage, 0 if endures is None else endures & self.standing)

    def keep(self, fights: Wholes) -> None:
        self.hp = self.hp.take(fights)


class Pooled:
    """A horde with one tally."""

    def __init__(self, count: Wholes, tally: Wholes, hp_each: int, settings: Settings) -> None:
        self.count, self._tally = count, tally
        self._hp_each, self._settings = hp_each, settings

    @property
    def standing(self) -> Mask:
        return self.count > 0

    def strike(self, damage: Wholes, endures: Mask | None = None) -> None:
        """Undead Fortitude is ignored while pooled."""
        kills, self._tally = strike(self.count, self._tally, damage, self._hp_each, self._settings)
        self.count = self.count - kills

    def burn(self, burn: Burn) -> None:
        groups = (burn.failed, burn.on_fail), (burn.saved, burn.on_save)
        kills, self._tally = settle_area(self.count, self._tally, *groups, self._hp_each, self._settings)
        self.count = self.count - kills

    def remove(self, number: Wholes) -> None:
        self.count = self.count - number
        self._tally = self._tally * self.standing

    def keep(self, fights: Wholes) -> None:
        self.count, self._tally = self.count.take(fights), self._tally.take(fights)


class Tracked:
    """A horde whose members each have their own hit points.

    Hits and areas both take the most wounded first, so no more are ever wounded than one area catches. Only those
    are stored, and a million cost no more than twenty.
    """

    _weakest: Wholes
    _queue: Wholes
    """The hit points of the other wounded: a row for each fight, the weakest first."""
    _next: Wholes
    """Where each fight has got to in the flattened queue."""

    def __init__(self, count: Wholes, wounded: list[int], full: int, settings: Settings) -> None:
        self.count, self._full, self._settings = count, full, settings
        self._line_up(np.tile(np.array(wounded or [full], count.dtype), (len(count), 1)))

    @property
    def standing(self) -> Mask:
        return self.count > 0

    def strike(self, damage: Wholes, endures: Mask | None = None) -> None:
        """Hit the most wounded. The damage must be 0 wherever none stand."""
        left = self._weakest - damage
        if endures is not None:
            left = np.maximum(left, endures)
        slain = left <= 0
        self.count = self.count - slain
        following: Wholes | int = self._full
        if self._queue.shape[1] > 1:
            following = self._queue.take(self._next)
            self._next = self._next + (slain & (following < self._full))
        self._weakest = left + (following - left) * slain

    def burn(self, burn: Burn, endure: tuple[Mask, Mask] | None = None) -> None:
        """The weakest are caught, and the weakest of those fail. `endure` is for each of them, failed and saved."""
        caught = burn.failed + burn.saved
        hp = self._ranked(int(caught.max()))
        place = np.arange(hp.shape[1], dtype=hp.dtype)
        failed = place < burn.failed[:, None]
        damage = np.where(failed, burn.on_fail[:, None], burn.on_save[:, None]) * (place < caught[:, None])
        lethal = np.where(failed, *(lethal_damage(hp, self._settings, failed=way) for way in (True, False)))
        slain, left = damage >= lethal, hp - damage
        if endure:
            width = endure[0].shape[1]
            endured = slain[:, :width] & np.where(failed[:, :width], *endure)
            slain[:, :width] &= ~endured
            left[:, :width][endured] = 1
        self._lose(left, slain)

    def remove(self, number: Wholes) -> None:
        hp = self._ranked(int(number.max()))
        self._lose(hp, np.arange(hp.shape[1]) < number[:, None])

    def keep(self, fights: Wholes) -> None:
        self.count, self._weakest, self._next = (one.take(fights) for one in (self.count, self._weakest, self._next))

    def _lose(self, hp: Wholes, gone: Mask) -> None:
        self.count = self.count - gone.sum(axis=1, dtype=self.count.dtype)
        self._line_up(np.sort(np.where(gone, self._full, hp), axis=1))

    def _line_up(self, hp: Wholes) -> None:
        """Each fight's row of the queue ends with an unhurt member, who stands for all the rest."""
        self._weakest = hp[:, 0].copy()
        self._queue = np.concatenate([hp[:, 1:], np.full_like(hp[:, :1], self._full)], axis=1)
        self._next = np.arange(0, hp.size, hp.shape[1])

    def _ranked(self, members: int) -> Wholes:
        """The hit points of at least so many in each fight, and of all the wounded, the weakest first."""
        width = self._queue.shape[1]
        row_ends = (self._next // width + 1) * width - 1
        behind = self._next[:, None] + np.arange(max(limits.CAUGHT.check(members), width) - 1)
        return np.column_stack([self._weakest, self._queue.take(np.minimum(behind, row_ends[:, None]))])


Body = Lone | Pooled | Tracked
