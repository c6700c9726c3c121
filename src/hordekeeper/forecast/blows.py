"""What a roll of damage deals to one target: the table's own `defend`, asked about every roll."""

from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.fight.model.combatants import Combatant
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.resolving.targeting import situation
from hordekeeper.forecast import limits
from hordekeeper.forecast.distribution import Chances, Distribution, Wholes, total
from hordekeeper.rules.damage import Damage, Hit
from hordekeeper.rules.defences import Defences, defend
from hordekeeper.rules.settings import Settings
from hordekeeper.rules.successes import WHOLE, RollMode, needed_to_hit, quarter_rate, true_rate
from hordekeeper.rules.vocabulary import WEAPON_TYPES, DamageType


class DamageRolls(NamedTuple):
    """Every roll of one part of some damage: its chance, and what it deals in full and on a save for half."""

    chances: Chances
    full: Wholes
    halved: Wholes


def parts(damage: Damage, defences: Defences) -> list[DamageRolls]:
    """The parts that can be rolled and defended apart. Flat reduction is shared, so it ties weapon types together."""
    tied: list[DamageType | None] = [kind for kind in damage.by_type if defences.reduce and kind in WEAPON_TYPES]
    groups = [[kind] for kind in damage.by_type if kind not in tied] + [tied] * bool(tied)
    return [_rolls(damage, kinds, defences) for kinds in groups]


def _rolls(damage: Damage, kinds: list[DamageType | None], defences: Defences) -> DamageRolls:
    rolled = [Distribution.rolling(damage.by_type[kind]) for kind in kinds]
    if not defences:
        return DamageRolls(rolled[0].chances, rolled[0].totals, rolled[0].totals // 2)
    limits.MIXED_ROLLS.check(prod(len(one.chances) for one in rolled))
    amounts = product(*(one.totals.tolist() for one in rolled))
    hits = [Hit(tuple(zip(each, kinds, strict=True)), damage.qualities) for each in amounts]
    full, halved = (np.array([defend(hit, defences, halved=half).dealt for hit in hits]) for half in (False, True))
    return DamageRolls(
        np.array([prod(each) for each in product(*(one.chances.tolist() for one in rolled))]), full, halved
    )


def best_roll(damage: Damage) -> Hit:
    """With every die on its highest face."""
    by_type = damage.by_type.items()
    amounts = ((max(0, dice.bonus + sum(map(prod, dice.pools))), kind) for kind, dice in by_type)
    return Hit(tuple(amounts), damage.qualities)


@lru_cache(maxsize=128)
def dealt(damage: Damage, defences: Defences) -> Distribution:
    summed = total(Distribution.of(part.full, part.chances) for part in parts(damage, defences))
    limits.HIT.check(summed.highest)
    return summed


class Swing(Struct, frozen=True, cache_hash=True):
    """One kind of attack on one target, with all that their effects do to it."""

    damage: Damage
    defences: Defences
    mode: RollMode
    needed: int | None
    """The d20 roll that hits. Only `quarter` can do without it."""
    rate: int
    """Under `quarter`."""
    all_critical: bool = False

    @classmethod
    def at(
        cls, target: Combatant, attacker: Combatant, attack: Attack, settings: Settings, options: RollOptions
    ) -> "Swing":
        how = situation(attacker, target, options, melee=attack.reach != "ranged")
        needed = None if target.ac is None else needed_to_hit(target.ac, attack.bonus + how.attack_bonus)
        rate = quarter_rate(how.mode, settings, attack=True, bonus=how.attack_bonus)
        return cls(attack.damage.plus(how.damage_bonus), target.defences, how.mode, needed, rate, how.all_critical)

    @property
    def average(self) -> int:
        """What a hit deals when its damage is not rolled."""
        return limits.HIT.check(defend(self.damage.average, self.defences).dealt)

    @property
    def cases(self) -> list[tuple[Distribution, float]]:
        """A miss, a hit and a critical hit: what each deals, and its chance."""
        assert self.needed is not None
        hits = true_rate(self.needed, self.mode)
        criticals = hits if self.all_critical else true_rate(20, self.mode)
        return [
            (Distribution.certain(0), (WHOLE - hits) / WHOLE),
            (dealt(self.damage, self.defences), (hits - criticals) / WHOLE),
            (dealt(self.damage.critical, self.defences), criticals / WHOLE),
        ]
