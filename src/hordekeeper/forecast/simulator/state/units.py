"""One combatant in every fight at once: its hit points, and the effects that it has in only some of them."""

from collections.abc import Hashable
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from hordekeeper.fight.model.combatants import Combatant
from hordekeeper.fight.model.effects import Effect
from hordekeeper.forecast import limits
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.state.hit_points import Pooled, Single
from hordekeeper.forecast.simulator.state.tracked import Tracked
from hordekeeper.rules.defences import Defences
from hordekeeper.rules.effects import NO_MODIFIER

HitPoints = Single | Pooled | Tracked


class Variant(NamedTuple):
    """A combatant with one set of effects, as the engine's functions take it, and the fights in which it has them."""

    one: Combatant
    added: tuple[Effect, ...] = ()
    where: Mask | None = None
    """None is every fight."""

    @property
    def defences(self) -> Defences:
        return self.one.defences

    def within(self, among: Mask) -> Mask:
        return among if self.where is None else among & self.where


@lru_cache(maxsize=256)
def changes_rolls(effect: Effect) -> bool:
    return replace(effect.modifier, ends_if_incapacitated=False, lasts_a_turn=False) != NO_MODIFIER


class Unit:
    def __init__(self, one: Combatant, hit_points: HitPoints) -> None:
        self.id, self.hit_points = one.id, hit_points
        self.one = one
        """With only the effects that last the whole fight."""
        self.effects: dict[Effect, Ints] = {}
        """For each other effect, 0 where it is not in force, and elsewhere 1 more than the turns on its timer."""
        self.concentrating: Mask | None = None
        """None until it has in any fight."""
        self.known: dict[Hashable, Any] = {}
        """What has been worked out about it, such as its saves. It is forgotten if an event changes it."""

    @property
    def standing(self) -> Mask:
        return self.hit_points.standing

    @property
    def able(self) -> Mask:
        """Standing, and not incapacitated."""
        return self.standing if self._alert is None else self.standing & self._alert

    def become(self, one: Combatant) -> None:
        self.one, self.known = one, {}
        self._forget()

    def has(self, name: str) -> Mask:
        found = [left > 0 for effect, left in self.effects.items() if effect.name == name]
        if self.one.has(name) or not found:
            return np.full(len(self.standing), self.one.has(name))
        return reduce(or_, found)

    def set_effect(self, effect: Effect, left: Ints) -> None:
        self.effects[effect] = left
        if not np.count_nonzero(left):
            del self.effects[effect]
        self._forget()

    def add_effect(self, effect: Effect, where: Mask) -> None:
        left = where * np.int16(1 + min(effect.timer.turns, limits.ROUNDS + 1) if effect.timer else 1)
        self.set_effect(effect, np.maximum(left, self.effects[effect]) if effect in self.effects else left)

    def end_effect(self, effect: Effect, where: Mask) -> None:
        if effect in self.effects:
            self.set_effect(effect, self.effects[effect] * ~where)

    def keep(self, fights: Ints) -> None:
        self.hit_points.keep(fights)
        if self.concentrating is not None:
            self.concentrating = self.concentrating.take(fights)
        for effect, left in list(self.effects.items()):
            self.set_effect(effect, left.take(fights))
        self._forget()

    @cached_property
    def variants(self) -> list[Variant]:
        """Every fight is in one of them."""
        variants = [Variant(self.one)]
        for effect, in_force in self._in_force().items():
            split = []
            for variant in variants:
                affected = replace(variant.one, effects=(*variant.one.effects, effect))
                split.append(Variant(affected, (*variant.added, effect), variant.within(in_force)))
                split.append(variant._replace(where=variant.within(~in_force)))
            variants = [variant for variant in split if variant.where is not None and np.count_nonzero(variant.where)]
        return variants

    @cached_property
    def _alert(self) -> Mask | None:
        if self.one.incapacitated:
            return np.zeros_like(self.standing)
        out = [left > 0 for effect, left in self.effects.items() if effect.modifier.incapacitates]
        return ~reduce(or_, out) if out else None

    def _in_force(self) -> dict[Effect, Mask]:
        """By what an effect does, however it ends."""
        found: dict[Effect, Mask] = {}
        for effect, left in self.effects.items():
            plain = Effect(effect.name, bonus=effect.bonus)
            if changes_rolls(effect):
                found[plain] = found[plain] | (left > 0) if plain in found else left > 0
        return found

    def _forget(self) -> None:
        vars(self).pop("variants", None)
        vars(self).pop("_alert", None)
