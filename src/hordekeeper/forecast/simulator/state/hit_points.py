"""The hit points of one creature, or of a pooled horde, in every fight at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.rules.areas import settle_area
from hordekeeper.rules.settings import Settings
from hordekeeper.rules.tally import lethal_tally, strike

SurvivalRoll = Callable[[Ints], Mask]
"""Rolls the save that leaves a creature at 1 hit point, given the damage that would kill it."""


class AreaDamage(NamedTuple):
    """How many of a horde fail and save, and what each of them takes."""

    failed: Ints
    on_fail: Ints
    saved: Ints
    on_save: Ints


class Single:
    """A character or a single monster. Temporary hit points are counted in."""

    def __init__(self, hp: Ints, most: int) -> None:
        self.hp, self.most = hp, most
        self.standing: Mask = hp > 0

    @property
    def count(self) -> Ints:
        return self.standing.astype(self.hp.dtype)

    def strike(self, damage: Ints, survives: Mask | None = None) -> None:
        """Where it `survives`, a killing blow leaves 1 hit point."""
        self.hp = self.hp - np.minimum(damage, self.hp)
        if survives is not None:
            self.hp = np.maximum(self.hp, survives & self.standing)
        self.standing = self.hp > 0

    def heal(self, amount: Ints) -> None:
        self.hp = np.maximum(self.hp, np.minimum(self.hp + amount, self.most))
        self.standing = self.hp > 0

    def enter(self, hp: Ints) -> None:
        """Come into play, in the fights where `hp` is not 0."""
        self.hp = np.maximum(self.hp, hp)
        self.standing = self.hp > 0

    def remove(self, number: Ints) -> None:
        self.strike(number * self.hp)

    def keep(self, fights: Ints) -> None:
        self.hp = self.hp.take(fights)
        self.standing = self.hp > 0


class Pooled:
    """A horde with one tally.

    Where what is left over carries on, many hits come to the same as their sum. So they are only added up, and the
    kills are worked out when the count is next asked for.
    """

    standing: Mask

    def __init__(self, count: Ints, tally: Ints, hp_each: int, settings: Settings) -> None:
        self._hp_each, self._settings = hp_each, settings
        self._unsettled: Ints | None = None
        self._set(count, tally)

    @property
    def count(self) -> Ints:
        self._settle()
        return self._count

    def strike(self, damage: Ints, survives: Mask | None = None) -> None:
        """No single member is struck, so none has a save to survive."""
        if self._unsettled is None:
            self._unsettled = damage
            spare = lethal_tally(self._hp_each, self._settings) - self._hp_each
            needed = self._count * self._hp_each + spare - self._tally
            self._to_last_kill = np.maximum(needed * self.standing, self.standing)
        else:
            self._unsettled = self._unsettled + damage
        self.standing = self._unsettled < self._to_last_kill
        if self._settings.leftover == "discard":
            self._settle()

    def take_area(self, area: AreaDamage, survival: SurvivalRoll | None = None) -> None:
        groups = (area.failed, area.on_fail), (area.saved, area.on_save)
        kills, tally = settle_area(self.count, self._tally, *groups, self._hp_each, self._settings)
        self._set(self._count - kills, tally)

    def heal(self, amount: Ints) -> None:
        self._set(self.count, self._tally - np.minimum(amount, self._tally))

    def add(self, number: Ints) -> None:
        self._set(self.count + number, self._tally)

    def remove(self, number: Ints) -> None:
        count = self.count - number
        self._set(count, self._tally * (count > 0))

    def keep(self, fights: Ints) -> None:
        self._set(self.count.take(fights), self._tally.take(fights))

    def _settle(self) -> None:
        if self._unsettled is not None:
            kills, tally = strike(self._count, self._tally, self._unsettled, self._hp_each, self._settings)
            self._unsettled = None
            self._set(self._count - kills, tally)

    def _set(self, count: Ints, tally: Ints) -> None:
        self._count, self._tally = count, tally
        self.standing = count > 0
