"""One kind of attack: rolling it, and landing its hits."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.fight.hooks import SurvivalSave, survival_save
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.attack_profile import AttackProfile, attack_profile
from hordekeeper.forecast import limits
from hordekeeper.forecast.exact.damage import attack_cases, average_dealt, dealt, hit_chances
from hordekeeper.forecast.exact.distribution import Distribution, Ints, Mask, mixture
from hordekeeper.forecast.simulator.batch import Batch
from hordekeeper.forecast.simulator.dice import Deck, Dice
from hordekeeper.forecast.simulator.hit_points import Pooled, SurvivalRoll
from hordekeeper.forecast.simulator.hooks import Damaged
from hordekeeper.forecast.simulator.units import Unit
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

    @classmethod
    def of(cls, dice: Dice, profile: AttackProfile) -> "AttackDecks":
        return dice.kept(profile, lambda: cls(dice, profile))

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


class Weapon:
    """One of a combatant's attacks, and how many of it one creature makes."""

    def __init__(self, fight: Fight, attacker: Combatant, attack: Attack, times: int) -> None:
        self.attack, self.times, self.settings = attack, times, settings_of(fight, attacker)
        self._attacker = attacker.id
        self._profiles: dict[tuple[int, tuple[Effect, ...], tuple[Effect, ...]], AttackProfile] = {}

    def profiles(self, batch: Batch, target: Unit, among: Mask) -> list[tuple[AttackProfile, Mask]]:
        """Each way in which it can fall on the target, with the fights in which it does."""
        found: dict[AttackProfile, Mask] = {}
        for ours in batch.units[self._attacker].variants:
            for theirs in target.variants:
                where = theirs.within(ours.within(among))
                if where is not among and not np.count_nonzero(where):
                    continue
                key = target.id, ours.added, theirs.added
                if key not in self._profiles:
                    options = options_of(ours.one)
                    self._profiles[key] = attack_profile(ours.one, theirs.one, self.attack, self.settings, options)
                profile = self._profiles[key]
                found[profile] = found[profile] | where if profile in found else where
        return list(found.items())


def roll_damage(dice: Dice, damage: Damage, defences: Defences) -> Deck:
    return dice.kept((damage, defences), lambda: _deck_of(dice, dealt(damage, defences)))


def roll_extra(dice: Dice, damage: Damage, defences: Defences, outcome: Ints) -> Ints:
    """Damage that is added to a hit, and whose dice a critical hit doubles."""
    plain, critical = (dice.roll(roll_damage(dice, each, defences)) for each in (damage, damage.critical))
    extra: Ints = plain * (outcome == HIT) + critical * (outcome == CRITICAL)
    return extra


def survival(batch: Batch, target: Unit, damage: Damage, allowed: Mask | None = None) -> SurvivalRoll | None:
    """The target's save against being killed by this damage, if a rule gives it one."""
    if isinstance(target.one, Character) or isinstance(target.hit_points, Pooled):
        return None
    if damage not in target.known:
        target.known[damage] = survival_save(target.one, damage.average)
    save: SurvivalSave | None = target.known[damage]
    if save is None:
        return None

    def roll(amount: Ints) -> Mask:
        saved = batch.dice.d20() >= save.needed(amount)
        return saved if allowed is None else saved & allowed

    return roll


def land_hits(batch: Batch, target: Unit, profile: AttackProfile, hits: Ints, first: Ints, *, rolled: bool) -> None:
    """Land a volley's hits. So many of them are some attacker's `first`, and add its once-a-turn damage."""
    attack, once, defences, dice = profile.attack, profile.once_a_turn, profile.defences, batch.dice
    if not _can_sum(batch, target, attack.damage):
        for made, among in enumerate(_one_at_a_time(target, hits)):
            _land_one(batch, target, profile, among, first > made if once else among, rolled=rolled)
        return
    if rolled:
        amount = dice.total(AttackDecks.of(dice, profile).hit_damage, hits)
        if once:
            amount += dice.total(roll_damage(dice, once, defences), first)
    else:
        amount = hits * average_dealt(attack.damage, defences)
        if once:
            amount += first * _average_extra(profile, once)
    batch.deal(Damaged(target, amount, attack.damage, hits, attack))


def _land_one(batch: Batch, target: Unit, profile: AttackProfile, among: Mask, first: Mask, *, rolled: bool) -> None:
    attack, once, dice = profile.attack, profile.once_a_turn, batch.dice
    save = survival(batch, target, attack.damage)
    if rolled:
        decks, cut = AttackDecks.of(dice, profile), dice.cut()
        amount = decks.hit_damage[cut]
        if once:
            amount = amount + roll_extra(dice, once, profile.defences, decks.hit_outcome[cut]) * first
        if save:
            save = survival_unless_critical(batch, target, attack.damage, decks.hit_outcome[cut])
    else:
        amount = batch.filled(average_dealt(attack.damage, profile.defences))
        if once:
            amount += batch.only(first, _average_extra(profile, once))
    batch.deal(Damaged(target, amount * among, attack.damage, among, attack), save)


def survival_unless_critical(batch: Batch, target: Unit, damage: Damage, outcome: Ints) -> SurvivalRoll | None:
    """A rule may allow no save against a critical hit."""
    return survival(batch, target, damage.critical) or survival(batch, target, damage, outcome != CRITICAL)


def _can_sum(batch: Batch, target: Unit, damage: Damage) -> bool:
    """Hits can land as one sum unless a kill wastes damage, or each killing blow calls for a save."""
    if isinstance(target.one, Horde):
        settings = batch.fight.settings_of(target.one)
        return settings.pool == "on" and settings.leftover == "carry"
    return survival(batch, target, damage) is None


def _one_at_a_time(target: Unit, hits: Ints) -> Iterator[Mask]:
    most = int(hits.max())
    limits.ROUND_STEPS.check(min(most, int(target.hit_points.count.max())))  # refuse now what is sure to pass it
    for made in range(most):
        among = (hits > made) & target.standing
        if not among.any():
            return
        yield among


def _average_extra(profile: AttackProfile, extra: Damage) -> int:
    damage, defences = profile.attack.damage, profile.defences
    return average_dealt(damage.with_extra(extra), defences) - average_dealt(damage, defences)


def _deck_of(dice: Dice, distribution: Distribution) -> Deck:
    return dice.deck(distribution.totals, distribution.chances)
