"""One kind of attack, and how it falls on each target."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.fight.hooks import SurvivalSave, survival_save
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.resolving.attack_profile import AttackProfile, attack_profile
from hordekeeper.forecast.exact.damage import attack_cases, average_dealt, dealt, hit_chances
from hordekeeper.forecast.exact.distribution import Distribution, Ints, Mask, mixture
from hordekeeper.forecast.simulator.actions.saves import within_reason
from hordekeeper.forecast.simulator.hooks import Damaged
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.dice import Deck, Dice
from hordekeeper.forecast.simulator.state.hit_points import Pooled
from hordekeeper.forecast.simulator.state.units import Unit, Variant
from hordekeeper.forecast.tactics.values import options_of, settings_of
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import Defences

MISS, HIT, CRITICAL = 0, 1, 2


class AttackDecks:
    """Read at one cut, `damage` and `outcome` are the same attack. So are `hit_damage` and `hit_outcome`."""

    def __init__(self, dice: Dice, profile: AttackProfile) -> None:
        self._dice, self._cases = dice, attack_cases(profile)
        self.hit_chance, _ = hit_chances(profile)
        self._hit_cases = [(damage, chance / self.hit_chance) for damage, chance in self._cases[HIT:]]

    @cached_property
    def damage(self) -> Deck:
        return self._dice.deck(*mixture(self._cases))

    @cached_property
    def outcome(self) -> Deck:
        return self._dice.deck(np.array([MISS, HIT, CRITICAL]), np.array([chance for _, chance in self._cases]))

    @cached_property
    def hit_damage(self) -> Deck:
        """Of an attack that is known to hit."""
        return self._dice.deck(*mixture(self._hit_cases))

    @cached_property
    def hit_outcome(self) -> Deck:
        return self._dice.deck(np.array([HIT, CRITICAL]), np.array([chance for _, chance in self._hit_cases]))


class Aim:
    """One kind of attack on one target, each with one set of effects."""

    def __init__(self, batch: Batch, attacker: int, target: Unit, profile: AttackProfile) -> None:
        self.attacker, self.target, self.profile, self._batch = attacker, target, profile, batch
        damage = profile.attack.damage
        self._saves = survival_of(target, damage), survival_of(target, damage.critical)
        self.sums = self._saves[0] is None
        """Whether hits can land as one sum. They cannot if a kill wastes damage, or each killing blow has a save."""
        if isinstance(target.one, Horde):
            settings = batch.fight.settings_of(target.one)
            self.sums = settings.pool == "on" and settings.leftover == "carry"

    @property
    def decks(self) -> AttackDecks:
        dice = self._batch.dice
        return dice.kept(self.profile, lambda: AttackDecks(dice, self.profile))

    @cached_property
    def average(self) -> int:
        return average_dealt(self.profile.attack.damage, self.profile.defences)

    @cached_property
    def average_extra(self) -> int:
        """What the once-a-turn damage adds to that."""
        damage = self.profile.attack.damage.with_extra(self.profile.once_a_turn or Damage())
        return average_dealt(damage, self.profile.defences) - self.average

    def deal(self, amount: Ints, hits: Ints | Mask, survives: Mask | None = None) -> None:
        attack = self.profile.attack
        self._batch.deal(Damaged(self.target, amount, attack.damage, hits, attack, self.attacker), survives)

    def survives(self, amount: Ints, outcome: Callable[[], Ints] | None = None) -> Mask | None:
        """Where the target would outlive a killing blow. A rule may allow no save against a critical hit."""
        save, against_critical = self._saves
        if save is None:
            return None
        saved: Mask = self._batch.dice.d20() >= save.needed(amount)
        return saved if outcome is None or against_critical else saved & (outcome() != CRITICAL)


class Weapon:
    """One of a combatant's attacks, and how many of it one creature makes."""

    def __init__(self, batch: Batch, attacker: Unit, attack: Attack, times: int) -> None:
        self.attack, self.times = attack, times
        self._batch, self._attacker = batch, attacker
        self._by_effects: dict[tuple[int, tuple[Effect, ...], tuple[Effect, ...]], Aim] = {}
        self._by_profile: dict[tuple[int, AttackProfile], Aim] = {}
        self._profiles: dict[Hashable, AttackProfile] = {}

    def aims(self, target: Unit, among: Mask) -> Iterable[tuple[Aim, Mask]]:
        """Each way in which it can fall on the target, with the fights in which it does."""
        found: dict[Aim, Mask] = {}
        for ours in self._attacker.variants:
            for theirs in target.variants:
                where = theirs.within(ours.within(among))
                if where is among or np.count_nonzero(where):
                    aim = self._by_effects.get((target.id, ours.added, theirs.added)) or self._aim(target, ours, theirs)
                    found[aim] = found[aim] | where if aim in found else where
        return found.items()

    def _aim(self, target: Unit, ours: Variant, theirs: Variant) -> Aim:
        key = ours.added, _as_target(target, theirs)
        if key not in self._profiles:
            self._profiles[key] = self._profile(ours, theirs)
        profile = self._profiles[key]
        if (target.id, profile) not in self._by_profile:
            self._by_profile[target.id, profile] = Aim(self._batch, self._attacker.id, target, profile)
        aim = self._by_effects[target.id, ours.added, theirs.added] = self._by_profile[target.id, profile]
        return aim

    def _profile(self, ours: Variant, theirs: Variant) -> AttackProfile:
        settings = settings_of(self._batch.fight, ours.one)
        profile = attack_profile(ours.one, theirs.one, self.attack, settings, options_of(ours.one))
        once = profile.once_a_turn and replace(profile.once_a_turn, qualities=profile.attack.damage.qualities)
        return replace(profile, once_a_turn=once, reasons=())


def _as_target(target: Unit, variant: Variant) -> Hashable:
    """All of it that bears on an attack, which leaders of one kind have in common."""
    key, one = ("as a target", variant.added), variant.one
    if key not in target.known:
        target.known[key] = one.ac, one.defences, tuple(one.modifiers())
    found: Hashable = target.known[key]
    return found


def roll_damage(dice: Dice, damage: Damage, defences: Defences) -> Deck:
    return dice.kept((damage, defences), lambda: _deck_of(dice, dealt(damage, defences)))


def roll_extra(dice: Dice, damage: Damage, defences: Defences, outcome: Ints) -> Ints:
    """Damage that is added to a hit, and whose dice a critical hit doubles."""
    plain, critical = (dice.roll(roll_damage(dice, each, defences)) for each in (damage, damage.critical))
    extra: Ints = plain * (outcome == HIT) + critical * (outcome == CRITICAL)
    return extra


def survival_of(target: Unit, damage: Damage) -> SurvivalSave | None:
    """The target's save against being killed by this damage, if a rule gives it one."""
    if isinstance(target.one, Character) or isinstance(target.hit_points, Pooled):
        return None
    if damage not in target.known:
        found = survival_save(target.one, damage.average)
        target.known[damage] = found and found._replace(bonus=within_reason(found.bonus))
    save: SurvivalSave | None = target.known[damage]
    return save


def _deck_of(dice: Dice, distribution: Distribution) -> Deck:
    return dice.deck(distribution.totals, distribution.chances)
