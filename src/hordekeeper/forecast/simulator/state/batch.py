"""Many copies of a fight, played in step with each other."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Combatant, Horde
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import limits
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.hooks import Damaged, Hooks
from hordekeeper.forecast.simulator.state.dice import Dice, IntType
from hordekeeper.forecast.simulator.state.hit_points import Pooled, Single
from hordekeeper.forecast.simulator.state.tracked import Tracked
from hordekeeper.forecast.simulator.state.units import HitPoints, Unit
from hordekeeper.forecast.tactics.targeting import Tactics, can_end

THE_ROUND = 0
"""Whose turns a timer counts, where it counts whole rounds."""

# Seeing whether a combatant stands is this much of a step.
_GLANCE = 0.05


class Held(NamedTuple):
    """Something that a caster's concentration keeps up."""

    holds: Callable[[], Mask]
    """Where it still does any good."""
    end: Callable[[Mask], None]


class Batch:
    """All that differs from one copy to the next.

    The copies can be of several versions of the fight, which differ in counts, hit points, spent uses, reach and
    waves. All else is taken from the fight for which the tactics were made.
    """

    def __init__(self, tactics: Tactics, versions: Sequence[Fight], copies: int, seed: int, int_type: IntType) -> None:
        self.tactics, self.versions, self.int_type = tactics, versions, int_type
        self.version: Ints = np.arange(len(versions)).repeat(copies)
        self.size = len(self.version)
        self.dice = Dice(seed, self.size, int_type)
        self.round = max(1, self.fight.round)
        self.going: Mask = np.ones(self.size, np.bool_)
        self.won: Mask = np.zeros(self.size, np.bool_)
        self.units = {one.id: Unit(lasting_only(one), self._hit_points(one)) for one in self.fight.combatants}
        self.counters: dict[Hashable, Ints] = {}
        """Whatever else a rule must remember, such as the spell slots that are left."""
        self.held: dict[int, dict[Hashable, Held]] = {}
        """By caster."""
        self.set_aside: dict[Hashable, Held] = {}
        """The foes who are left until last."""
        self.zones: dict[tuple[int, str], dict[Hashable, None]] = {}
        """For the start or the end of each turn, the counters of the zones that take effect then, in order."""
        self.absent: set[int] = set()
        """The leaders who stand in no fight in this round, and so need no looking at."""
        self.timed: set[int] = set()
        """Those whose turns any timer has counted."""
        self.hooks = Hooks(())
        self.steps = self._steps_before_round = 0.0
        self._turns: dict[int, list[Unit]] = {}
        for one in self.fight.combatants:
            self._turns.setdefault(self.fight.turn_of(one.id), []).append(self.units[one.id])
            for effect in filter(can_end, one.effects):
                self.give(self.units[one.id], as_timed(self.fight, effect), self.going)

    @property
    def fight(self) -> Fight:
        return self.tactics.fight

    def filled(self, number: int) -> Ints:
        return np.full(self.size, number, self.int_type) if number else np.zeros(self.size, self.int_type)

    def only(self, where: Mask, number: int) -> Ints:
        """The number in those fights, and 0 in the others."""
        numbers: Ints = np.multiply(where, number, dtype=self.int_type)
        return numbers

    def nowhere(self) -> Mask:
        return np.zeros(self.size, np.bool_)

    def widened(self, numbers: Ints) -> Ints:
        """For sums over several hordes, and for shares in 400ths, which the narrowest integers cannot hold."""
        return numbers.astype(np.int32) if self.int_type is np.int16 else numbers

    def by_version(self, figures: Sequence[int], *, wide: bool = False) -> Ints:
        """One figure for each version, spread over its copies."""
        int_type = np.int64 if wide else self.int_type
        if len(set(figures)) == 1:
            return np.full(self.size, figures[0], int_type)
        by_version: Ints = np.array(figures, int_type)
        return by_version.take(self.version)

    def counter(self, key: Hashable, start: int = 0) -> Ints:
        if key not in self.counters:
            self.counters[key] = self.filled(start)
        return self.counters[key]

    def on_turn_of(self, unit: Unit) -> list[Unit]:
        """A combatant with its detachments."""
        return self._turns[unit.id]

    def any_standing(self, side: Iterable[int]) -> Mask:
        standing = self.nowhere()
        for who in side:
            standing |= self.units[who].standing
        return standing

    def note_absences(self) -> None:
        """Once the round's waves and events have come, as no leader gets up or arrives at any other time."""
        self.absent = {one.id for one in self.fight.monsters if not np.count_nonzero(self.units[one.id].standing)}

    def present(self, line: Sequence[int]) -> Sequence[int]:
        return [who for who in line if who not in self.absent] if self.absent else line

    def first_standing(self, line: Sequence[int], among: Mask) -> Iterator[tuple[Unit, Mask]]:
        """Each of a line, with the fights in which it is the first that stands."""
        for who in self.present(line):
            self.steps += _GLANCE
            here = among & self.units[who].standing
            if np.count_nonzero(here):  # quicker than `any`, in the hottest loop
                yield self.units[who], here
                if who == line[-1] or not np.count_nonzero(among := among ^ here):
                    return

    def deal(self, damaged: Damaged, survives: Mask | None = None) -> None:
        """One hit, or the sum of several where that comes to the same. It must be 0 wherever the target is down."""
        self.spend(1)
        damaged.target.hit_points.strike(damaged.amount, survives)
        self.tell_damage(damaged)

    def tell_damage(self, damaged: Damaged) -> None:
        for hook in self.hooks["after_damage"]:
            hook(damaged)

    def give(self, unit: Unit, effect: Effect, where: Mask) -> None:
        if not np.count_nonzero(where):
            return
        if not effect.bonus:  # as at the table, it takes the place of any other of its name
            for other in [other for other in unit.effects if other.name == effect.name and other != effect]:
                unit.end_effect(other, where)
        unit.add_effect(effect, where)
        if effect.timer:
            self.timed.add(effect.timer.who)
        if effect.caster:
            held = Held(lambda: unit.has(effect.name) & unit.standing, lambda ended: unit.end_effect(effect, ended))
            self.hold(effect.caster, (unit.id, effect), held, where)
        self.tell_change(unit)

    def tell_change(self, unit: Unit) -> None:
        for hook in self.hooks["after_change"]:
            hook(unit)

    def hold(self, caster: int, key: Hashable, held: Held, where: Mask) -> None:
        """The caster concentrates on it, in those fights."""
        self.held.setdefault(caster, {})[key] = held
        unit = self.units[caster]
        unit.concentrating = where if unit.concentrating is None else unit.concentrating | where

    def finish(self, where: Mask, *, won: bool) -> None:
        """End those of these fights that are still going."""
        where = where & self.going
        self.going = self.going ^ where
        if won:
            self.won = self.won | where

    def begin_round(self) -> None:
        self._steps_before_round = self.steps

    def spend(self, steps: float) -> None:
        self.steps += steps
        if self.steps - self._steps_before_round > limits.ROUND_STEPS.most:
            limits.ROUND_STEPS.check(int(self.steps - self._steps_before_round) + 1)

    def keep(self, fights: Ints) -> None:
        """Drop the other fights, which have ended."""
        self.version, self.going, self.won = self.version.take(fights), self.going.take(fights), self.won.take(fights)
        self.size = self.dice.fights = len(fights)
        self.counters = {key: counter.take(fights) for key, counter in self.counters.items()}
        for unit in self.units.values():
            unit.keep(fights)

    def release(self) -> None:
        """Free its arrays now. It and its rules refer to each other, so they would wait for the garbage collector."""
        for part in (self.dice, *self.units.values(), self):
            vars(part).clear()

    def _hit_points(self, one: Combatant) -> HitPoints:
        if not isinstance(one, Horde):
            hp = self.by_version([_hp(version[one.id]) for version in self.versions])
            return Single(hp, one.max_hp or one.hp or 0)
        count = self.by_version([version.horde(one.id).count for version in self.versions])
        settings = self.fight.settings_of(one)
        if settings.pool == "on":
            return Pooled(count, self.filled(one.tally) * (count > 0), self.fight.hp_each(one), settings)
        if one.members is None:  # the table cannot split a million, but splitting one shows who carries the tally
            one = members.conform(replace(one, count=1, removed_groups=()), settings)
        wounded = [member.hp for member in members.weakest_first(one) if member.hp < one.block.hp]
        return Tracked(count, wounded, one.block.hp, settings)


def as_timed(fight: Fight, effect: Effect) -> Effect:
    """Without initiative, the table counts an effect's turns as each round ends."""
    if effect.timer is None or fight.turns.running:
        return effect
    return replace(effect, timer=replace(effect.timer, who=THE_ROUND))


def lasting_only(one: Combatant) -> Combatant:
    return replace(one, effects=tuple(effect for effect in one.effects if not can_end(effect)))


def _hp(one: Combatant) -> int:
    assert not isinstance(one, Horde)
    return (one.hp or 0) + one.temp_hp if one.standing else 0
