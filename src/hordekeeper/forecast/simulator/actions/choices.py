"""A combatant choosing among its options, in each fight by how that fight stands."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from hordekeeper.fight.model import members
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.spells.profile import effect_names, is_untouched
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.actions.areas import Blast
from hordekeeper.forecast.simulator.actions.attacks import Attacks
from hordekeeper.forecast.simulator.actions.weapons import Weapon
from hordekeeper.forecast.simulator.rules import zones
from hordekeeper.forecast.simulator.state import uses
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.hit_points import Single
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.tactics.options import Option, Timing
from hordekeeper.forecast.tactics.targeting import as_they_stand
from hordekeeper.forecast.tactics.values import against_singles

MOST_USERS = members.FEW
"""Of a larger horde, the rest make their usual attacks."""

_Pick = tuple[Option, tuple[int, ...]]
_Queue = Iterator[tuple[int, Mask | None]]
"""Who comes next, and in which fights. None is all of them."""


class Chooser:
    def __init__(self, batch: Batch, user: Unit, timing: Timing) -> None:
        self._batch, self._user = batch, user
        self.choices = batch.tactics.choices(user.one, timing)
        self._with_effects = [(choice, _only_effect(choice.option)) for choice in self.choices]
        self._weapons: dict[Option, Weapon] = {}

    def play(self, among: Mask) -> Mask:
        """Return the fights in which it used an option."""
        used = self._batch.nowhere()
        for (option, targets), where in self._choose(among).items():
            uses.pay(self._batch, self._user, option.costs, where)
            used |= where
            users = self._user.hit_points.count * where
            for member in range(min(MOST_USERS, int(users.max()))):
                self._use(option, targets, member, users > member)
        return used

    def _choose(self, among: Mask) -> dict[_Pick, Mask]:
        """In each fight, the first choice that it can pay for and has enough targets for."""
        chosen: dict[_Pick, Mask] = {}
        possible, count = cache(partial(self._possible, among)), cache(self._count)
        for (option, targets, at_least, _), effect in self._with_effects:
            can_pay = possible(option)
            if can_pay is None:
                continue
            standing, most = count(targets, effect)
            if most < at_least:
                continue
            here = among & can_pay & (standing >= at_least)
            if not np.count_nonzero(here):
                continue
            if option:
                chosen[option, targets] = chosen[option, targets] | here if (option, targets) in chosen else here
            among = among ^ here
            if not np.count_nonzero(among):
                break
        return chosen

    def _possible(self, among: Mask, option: Option | None) -> Mask | None:
        """Where it has the uses, and the concentration to spare. None is nowhere."""
        if option is None:
            return among
        among = uses.affordable(self._batch, self._user, option.costs, among)
        if self._user.concentrating is not None and option.area and option.area.spell.concentration:
            among = among & ~self._user.concentrating
        return among if np.count_nonzero(among) else None

    def _count(self, targets: tuple[int, ...], effect: str | None) -> tuple[Ints, int]:
        """How many of them are worth it in each fight, and the most in any."""
        first = self._batch.units[targets[0]].hit_points
        if isinstance(first, Single):
            count = self._batch.filled(0)
            for who in self._batch.present(targets):
                count += _open_to(self._batch.units[who], effect)
        else:
            count = first.count
        return count, int(count.max())

    def _use(self, option: Option, targets: tuple[int, ...], member: int, among: Mask) -> None:
        batch, user = self._batch, self._user
        if option.attack:
            if option not in self._weapons:
                self._weapons[option] = Weapon(batch, user, option.attack, option.times)
            aimed = targets if user.one.ally else [who for line in batch.tactics.lines(user.one) for who in line]
            Attacks(batch, user).make([self._weapons[option]], aimed, among)
            return
        area, first = option.area_by(user.id), batch.units[targets[0]]
        starts = 1
        if area.spell.shape and not user.one.ally:
            moment = batch.round + batch.tactics.priorities.index(user.id) + member
            targets, starts = as_they_stand(targets, moment)
        for _ in range(option.times):
            if isinstance(first.hit_points, Single):
                self._on_singles(against_singles(area), self._in_turn(targets, starts), _only_effect(option), among)
            else:
                self._cast(Blast(batch, area), area, first, among)

    def _in_turn(self, targets: tuple[int, ...], starts: int) -> _Queue:
        """Once round the targets from a rolled start, and then the other leaders or characters on their side."""
        batch = self._batch
        roll = batch.dice.d(starts) if starts > 1 else None
        passed_over = (
            [] if roll is None else [(who, roll > place) for place, who in enumerate(targets[: starts - 1], 1)]
        )
        yield from ((who, ~where) for who, where in passed_over)
        yield from ((who, None) for who in targets[starts - 1 :])
        yield from passed_over
        for group in batch.tactics.enemies(self._user.one):
            yield from ((one.id, None) for one in group.members if one.id not in targets)

    def _on_singles(self, area: Area, queue: _Queue, effect: str | None, among: Mask) -> None:
        """It catches the first so many of the queue."""
        batch = self._batch
        room = batch.only(among, min(area.caught, len(batch.units)))
        caught: dict[Unit, Mask] = {}
        for who, where in queue:
            target = batch.units[who]
            if who in batch.absent or not isinstance(target.hit_points, Single):
                continue
            here = (among if where is None else among & where) & _open_to(target, effect)
            if np.count_nonzero(here) and not is_untouched(area.spell, target.one):
                caught[target] = caught[target] | here if target in caught else here
                room -= here
                among = room > 0
                if not np.count_nonzero(among):
                    break
        blast = Blast(batch, area)
        for target, here in caught.items():
            self._cast(blast, area, target, here)

    def _cast(self, blast: Blast, area: Area, target: Unit, among: Mask) -> None:
        lingers = area.spell.lingers
        if lingers:
            zones.cover(self._batch, area, target, area.caught, among)
        if not lingers or lingers.on_cast:
            blast.on(target, among, area.caught)


def _only_effect(option: Option | None) -> str | None:
    """The effect that an option gives, if that is all it does. It is not wasted on those who have it."""
    if option is None or option.area is None or option.area.spell.damage:
        return None
    return next(iter(effect_names(option.area.spell)), None)


def _open_to(target: Unit, effect: str | None) -> Mask:
    return target.standing if effect is None else target.able & ~target.has(effect)
