"""What a roll of damage deals to one target: the table's own `defend`, asked about every roll."""

from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from hordekeeper.fight.resolving.attack_profile import AttackProfile
from hordekeeper.fight.spells.profile import highest_roll
from hordekeeper.forecast import limits
from hordekeeper.forecast.exact.distribution import Chances, Distribution, Ints, total
from hordekeeper.rules.damage import Damage, Hit
from hordekeeper.rules.defences import Defences, defend
from hordekeeper.rules.successes import WHOLE, true_rate
from hordekeeper.rules.vocabulary import WEAPON_TYPES, DamageType


class DamageRolls(NamedTuple):
    """Every roll of one part of some damage: its chance, and what it deals in full and on a save for half."""

    chances: Chances
    full: Ints
    halved: Ints


@lru_cache(maxsize=256)
def parts(damage: Damage, defences: Defences) -> list[DamageRolls]:
    """The parts that can be rolled and defended apart. Flat reduction is shared, so it ties weapon types together."""
    tied: list[DamageType | None] = [kind for kind in damage.by_type if defences.reduce and kind in WEAPON_TYPES]
    groups = [[kind] for kind in damage.by_type if kind not in tied]
    if tied:
        groups.append(tied)
    return [_rolls(damage, kinds, defences) for kinds in groups]


def _rolls(damage: Damage, kinds: list[DamageType | None], defences: Defences) -> DamageRolls:
    rolled = [Distribution.rolling(damage.by_type[kind]) for kind in kinds]
    if not _meets(damage, kinds, defences):
        return DamageRolls(rolled[0].chances, rolled[0].totals, rolled[0].totals // 2)
    limits.MIXED_ROLLS.check(prod(len(one.chances) for one in rolled))
    amounts = product(*(one.totals.tolist() for one in rolled))
    hits = [Hit(tuple(zip(each, kinds, strict=True)), damage.qualities) for each in amounts]
    chances = [prod(each) for each in product(*(one.chances.tolist() for one in rolled))]
    full = [defend(hit, defences).dealt for hit in hits]
    halved = [defend(hit, defences, halved=True).dealt for hit in hits]
    return DamageRolls(np.array(chances), np.array(full, np.int64), np.array(halved, np.int64))


def _meets(damage: Damage, kinds: list[DamageType | None], defences: Defences) -> bool:
    """Whether any defence bears on those types of it."""
    return bool(defend(Hit(tuple((2, kind) for kind in kinds), damage.qualities), defences).met)


def best_roll(damage: Damage) -> Hit:
    """With every die on its highest face."""
    by_type = damage.by_type.items()
    amounts = ((max(0, highest_roll(dice)), kind) for kind, dice in by_type)
    return Hit(tuple(amounts), damage.qualities)


@lru_cache(maxsize=256)
def dealt(damage: Damage, defences: Defences) -> Distribution:
    if _meets(damage, list(damage.by_type), defences):
        summed = total(Distribution.of(part.full, part.chances) for part in parts(damage, defences))
    else:
        summed = total(map(Distribution.rolling, damage.by_type.values()))
    limits.HIT.check(summed.highest)
    return summed


def average_dealt(damage: Damage, defences: Defences) -> int:
    """What a hit deals when its damage is not rolled."""
    return limits.HIT.check(defend(damage.average, defences).dealt)


def hit_chances(profile: AttackProfile) -> tuple[float, float]:
    """The chance to hit, and the chance of a critical hit, which is a part of it."""
    assert profile.needed is not None
    hits = true_rate(profile.needed, profile.mode) / WHOLE
    return hits, hits if profile.all_critical else true_rate(20, profile.mode) / WHOLE


def attack_cases(profile: AttackProfile) -> list[tuple[Distribution, float]]:
    """A miss, a hit and a critical hit: what each deals, and its chance."""
    hits, criticals = hit_chances(profile)
    damage = profile.attack.damage
    return [
        (Distribution.certain(0), 1 - hits),
        (dealt(damage, profile.defences), hits - criticals),
        (dealt(damage.critical, profile.defences), criticals),
    ]
