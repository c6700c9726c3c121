"""Exact odds of the damage from a volley, by real dice and by each shortcut."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack, StatBlock
from hordekeeper.errors import IllegalError
from hordekeeper.fight.model.combatants import THE_PARTY, Horde
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.resolving.attack_profile import AttackProfile, attack_profile
from hordekeeper.forecast.exact.damage import attack_cases, average_dealt
from hordekeeper.forecast.exact.distribution import Chances, Distribution, Ints, mixture, total
from hordekeeper.forecast.reports.remarks import beyond_figures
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

    @property
    def cases(self) -> list[tuple[int, float]]:
        return list(zip(self.totals.tolist(), self.chances.tolist(), strict=True))


@dataclass(frozen=True)
class Odds:
    real: Distribution
    """With every die rolled and every monster tracked."""
    methods: dict[Method, Outcomes]
    """What each value of the `rolls` setting gives."""
    unit: Literal["damage", "kills"]
    about: str
    """The figures that went into it."""
    left_out: tuple[str, ...] = ()
    removes: bool = False
    """Whether its `kills` count those who are only out of the fight."""
    slays: bool = True
    """Whether they count any who are slain."""

    @property
    def noun(self) -> str:
        """What is counted, as it follows a number."""
        if not self.removes:
            return self.unit
        return "slain or removed" if self.slays else "removed"


def attack_odds(
    volley: Sequence[tuple[Attack, int]],
    ac: int,
    *,
    by: StatBlock | None = None,
    attackers: int | None = None,
    options: RollOptions = PLAIN,
    settings: Settings = STANDARD,
) -> Odds:
    """So many of each attack on one AC. With `by`, that monster's traits count as they do in a horde.

    So many `attackers` share the attacks evenly, or else each has its own. That decides once-a-turn damage.
    """
    horde, target = horde_of(by or StatBlock("", 1), 1), replace(THE_PARTY, ac=ac)
    kinds = [(attack_profile(horde, target, attack, settings, options), attacks) for attack, attacks in volley]
    if attackers and any(attacks % attackers for _, attacks in kinds):
        raise IllegalError("The attackers must each make the same attacks.")
    if attackers and any(profile.once_a_turn for profile, _ in kinds):
        real = _turn([profile for profile, attacks in kinds for _ in range(attacks // attackers)]).times(attackers)
    else:
        real = total(_turn([profile]).times(attacks) for profile, attacks in kinds)
    shortcuts: tuple[Method, ...] = ("quarter", "twice", "odds", "mob")
    attackers = attackers or sum(attacks for _, attacks in kinds)
    methods = {method: _by_shortcut(method, kinds, attackers, settings) for method in shortcuts}
    made = (
        f"{counted(attacks, 'attack')} at {profile.attack.bonus:+}{with_mode(profile.mode)} for {profile.attack.damage}"
        for profile, attacks in kinds
    )
    firsts = (f"{profile.once_a_turn} on each attacker's first hit" for profile, _ in kinds if profile.once_a_turn)
    about = f"{listed(made)} against AC {ac}, with {listed(['critical hits', *dict.fromkeys(firsts)])}"
    left_out = dict.fromkeys(line for profile, _ in kinds for line in _left_out(horde.block, profile.attack))
    return Odds(real, methods | {"dice": Outcomes(real.totals, real.chances)}, "damage", about, tuple(left_out))


def _turn(profiles: Sequence[AttackProfile]) -> Distribution:
    """The damage of one creature's attacks, whose first hit adds its once-a-turn damage."""
    cases, all_missed = [], 1.0
    for place, profile in enumerate(profiles):
        rest = total(Distribution.of(*mixture(attack_cases(later))) for later in profiles[place + 1 :])
        damage = profile.attack.damage.with_extra(profile.once_a_turn) if profile.once_a_turn else profile.attack.damage
        (_, misses), *hits = attack_cases(replace(profile, attack=replace(profile.attack, damage=damage)))
        cases += [(dealt + rest, all_missed * chance) for dealt, chance in hits]
        all_missed *= misses
    return Distribution.of(*mixture([*cases, (Distribution.certain(0), all_missed)]))


def _by_shortcut(
    method: Method, kinds: Sequence[tuple[AttackProfile, int]], attackers: int, settings: Settings
) -> Outcomes:
    """As at the table, the hits are spread over as many attackers as can be."""
    cases = {(0, attackers): 1.0}  # by the damage so far, and the attackers who have yet to add their extra
    for profile, attacks in kinds:
        hits = successes(method, attacks, profile.mode, profile.needed, profile.rate, settings)
        damage, once = profile.attack.damage, profile.once_a_turn
        each = average_dealt(damage, profile.defences)
        extra = average_dealt(damage.with_extra(once), profile.defences) - each if once else 0
        before, cases = cases, defaultdict(float)
        for ((dealt, fresh), chance), (number, odds) in product(before.items(), hits.cases):
            first = min(number, fresh) if once else 0
            cases[dealt + number * each + first * extra, fresh - first] += chance * odds
    return Outcomes(np.array([dealt for dealt, _ in cases], np.int64), np.array(list(cases.values())))


def _left_out(block: StatBlock, attack: Attack) -> Iterator[str]:
    """Of an attack as its profile has it, with only the extras that were not added."""
    for extra in attack.extras:
        yield f"{extra.source or attack.name}: {extra.damage} more, which needs “{extra.needs}”."
    if attack.rider and attack.rider.damage:
        yield f"{attack.name}: {attack.rider.damage} more, which depends on a save."
    if remark := beyond_figures(block, attack.name):
        yield f"{attack.name}: {remark}"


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
