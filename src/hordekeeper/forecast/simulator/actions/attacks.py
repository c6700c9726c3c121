"""The attacks of a single creature, each rolled by itself."""

from collections.abc import Sequence

import numpy as np

from hordekeeper.fight.resolving.attack_profile import AttackProfile
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.actions.weapons import MISS, Aim, Weapon, roll_extra
from hordekeeper.forecast.simulator.state import uses
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.tactics.options import Smite


class Attacks:
    """One turn's attacks by one creature."""

    def __init__(self, batch: Batch, attacker: Unit, smites: Sequence[Smite] = ()) -> None:
        self._batch, self._attacker, self._smites = batch, attacker, smites
        self._has_hit: Mask | None = None

    def make(self, weapons: Sequence[Weapon], foes: Sequence[int], among: Mask) -> None:
        """Each attack goes to the first foe that still stands."""
        for weapon in weapons:
            if len(foes) == 1 and self._roll_as_one(weapon, self._batch.units[foes[0]], among):
                continue
            for _ in range(weapon.times):
                for target, here in self._batch.first_standing(foes, among):
                    self._roll(weapon, target, here)

    def _roll_as_one(self, weapon: Weapon, target: Unit, among: Mask) -> bool:
        """Against the only foe, where no rule looks at single hits, their sum will do. Return whether it did."""
        batch, among = self._batch, among & target.standing
        if self._smites or batch.hooks["before_attack"] or batch.hooks["after_damage"]:
            return False
        aims = weapon.aims(target, among)
        if any(not aim.sums or aim.profile.once_a_turn for aim, _ in aims):
            return False
        for aim, where in aims:
            first, *others = (batch.dice.roll(aim.decks.damage) for _ in range(weapon.times))
            aim.deal(sum(others, first) * where, where)
        return True

    def _roll(self, weapon: Weapon, target: Unit, among: Mask) -> None:
        batch = self._batch
        for hook in batch.hooks["before_attack"]:
            hook(target, among)
        for aim, where in weapon.aims(target, among):
            self._roll_at(aim, where)

    def _roll_at(self, aim: Aim, among: Mask) -> None:
        attack, decks, cut = aim.profile.attack, aim.decks, self._batch.dice.cut()
        amount, hits = decks.damage[cut] * among, among
        if attack.rider or attack.condition or aim.profile.once_a_turn or self._smites:
            outcome = decks.outcome[cut]
            hits = (outcome != MISS) & among
            self._add_extras(amount, aim.profile, outcome, hits)
        aim.deal(amount, hits, aim.survives(amount, lambda: decks.outcome[cut]))

    def _add_extras(self, amount: Ints, profile: AttackProfile, outcome: Ints, hits: Mask) -> None:
        """Add to the first hit of the turn."""
        dice = self._batch.dice
        first = hits if self._has_hit is None else hits & ~self._has_hit
        self._has_hit = hits if self._has_hit is None else hits | self._has_hit
        if profile.once_a_turn:
            amount += roll_extra(dice, profile.once_a_turn, profile.defences, outcome) * first
        for smite in self._smites:
            smiting = uses.affordable(self._batch, self._attacker, smite.costs, first)
            if np.count_nonzero(smiting):
                uses.pay(self._batch, self._attacker, smite.costs, smiting)
                amount += roll_extra(dice, smite.damage, profile.defences, outcome) * smiting
                first = first ^ smiting
