"""Exact odds of the damage from a volley, by real dice and by each shortcut."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from typing import Literal

import numpy as np
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack, StatBlock
from hordekeeper.fight.model.combatants import THE_PARTY, Horde
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.resolving.attack_profile import AttackProfile, attack_profile
from hordekeeper.forecast.exact.damage import attack_cases, average_dealt
from hordekeeper.forecast.exact.distribution import Chances, Distribution, Ints, mixture, total
from hordekeeper.language.matching import listed
from hordekeeper.language.wording.words import counted
from hordekeeper.rules.settings import Method, Settings
from hordekeeper.rules.successes import WHOLE, RollMode, round_share, shortcut_share, true_rate

STANDARD, PLAIN = Settings(), RollOptions()


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Totals with their chances. Unlike a `Distribution`, they can be few and far apart."""

    totals: Ints
    chances: Chances

    @property
    def mean(self) -> float:
        return float((self.totals * self.chances).sum())

    def at_least(self, total: int) -> float:
        return min(1.0, float(self.chances[self.totals >= total].sum()))

    def __add__(self, other: "Outcomes") -> "Outcomes":
        totals, places = np.unique(np.add.outer(self.totals, other.totals).ravel(), return_inverse=True)
        return Outcomes(totals, np.bincount(places, np.outer(self.chances, other.chances).ravel()).astype(float))


@dataclass(frozen=True)
class Odds:
    real: Distribution
    """With every die rolled and every monster tracked."""
    methods: dict[Method, Outcomes]
    """What each value of the `rolls` setting gives."""
    unit: Literal["damage", "kills"]
    about: str
    """The figures that went into it."""


def attack_odds(
    volley: Sequence[tuple[Attack, int]],
    ac: int,
    *,
    by: StatBlock | None = None,
    options: RollOptions = PLAIN,
    settings: Settings = STANDARD,
) -> Odds:
    """So many of each attack on one AC. With `by`, that monster's traits count as they do in a horde."""
    horde, target = horde_of(by or StatBlock("", 1), 1), replace(THE_PARTY, ac=ac)
    kinds = [(attack_profile(horde, target, attack, settings, options), attacks) for attack, attacks in volley]
    real = total(Distribution.of(*mixture(attack_cases(profile))).times(attacks) for profile, attacks in kinds)

    def damage(method: Method, profile: AttackProfile, attacks: int) -> Outcomes:
        hits = successes(method, attacks, profile.mode, profile.needed, profile.rate, settings)
        return Outcomes(
            hits.totals.astype(np.int64) * average_dealt(profile.attack.damage, profile.defences), hits.chances
        )

    shortcuts: tuple[Method, ...] = ("quarter", "twice", "odds", "mob")
    methods = {method: reduce(Outcomes.__add__, (damage(method, *kind) for kind in kinds)) for method in shortcuts}
    made = (
        f"{counted(attacks, 'attack')} at {profile.attack.bonus:+}{with_mode(profile.mode)} for {profile.attack.damage}"
        for profile, attacks in kinds
    )
    about = f"{listed(made)} against AC {ac}, with critical hits"
    return Odds(real, methods | {"dice": Outcomes(real.totals, real.chances)}, "damage", about)


def with_mode(mode: RollMode) -> str:
    return "" if mode == "flat" else f" with {mode}"


def successes(
    method: Method, tries: int, mode: RollMode, needed: int | None, rate: int, settings: Settings
) -> Outcomes:
    """How many of a hostile horde's attacks or saves succeed."""
    chance = 0 if needed is None else true_rate(needed, mode) / WHOLE
    if method == "dice":
        rolled = Distribution(0, np.array([1 - chance, chance])).times(tries)
        return Outcomes(rolled.totals, rolled.chances)
    # Only whether each die of a pair succeeds matters, so a 0 and a 21 can stand for all the faces.
    pairs = product([(0, 1 - chance), (21, chance)], repeat=2 if method == "twice" else 0)
    cases = [([roll for roll, _ in pair], np.prod([odds for _, odds in pair])) for pair in pairs]
    shares = np.array([shortcut_share(method, tries, mode, needed, rate, pair) for pair, _ in cases], np.int64)
    return Outcomes(round_share(shares, settings.rounding), np.array([odds for _, odds in cases]))


def horde_of(block: StatBlock, count: int) -> Horde:
    return Horde(id=1, name=block.name, noun=block.name, block=block, count=count)
