"""A horde's attacks, as a bare `attack` settles them."""

from collections.abc import Sequence

import numpy as np

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.resolving.attack_profile import AttackProfile
from hordekeeper.fight.resolving.targeting import is_melee
from hordekeeper.forecast.exact.damage import hit_chances
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.actions.hits import land_hits
from hordekeeper.forecast.simulator.actions.spreading import Spreading
from hordekeeper.forecast.simulator.actions.weapons import Aim, Weapon
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.rules.successes import WHOLE, shortcut_share
from hordekeeper.rules.targets import share_hits

_Aims = list[tuple[Aim, Mask]]

_NARROW_ATTACKS = np.iinfo(np.int16).max // WHOLE
"""The shares of fewer attacks than this, in 400ths, fit the narrowest integers."""


class Volleys:
    def __init__(self, batch: Batch, horde: Horde, weapons: Sequence[Weapon]) -> None:
        self._batch, self._ally, self._weapons = batch, horde.ally, weapons
        self._settings = batch.fight.settings_of(horde)
        self._spreading = Spreading(batch, horde, melee=is_melee([(each.attack, each.times) for each in weapons]))

    def play(self, attackers: Ints) -> None:
        spread = self._spreading.over_targets(attackers)
        attacked = {target: number > 0 for target, number in spread.items()}
        for hook in self._batch.hooks["before_attack"]:
            for target, among in attacked.items():
                hook(target, among)
        # The rolls are all made before any hit lands, so a condition from one does not help the next.
        volley = []
        for weapon in self._weapons:
            aims = [list(weapon.aims(target, among)) for target, among in attacked.items()]
            attacks = [number * weapon.times if weapon.times > 1 else number for number in spread.values()]
            if self._settings.rolls != "dice" and int(attackers.max()) * weapon.times >= _NARROW_ATTACKS:
                attacks = list(map(self._batch.widened, attacks))
            volley.append(list(zip(aims, self._count_hits(aims, attacks), strict=True)))
        for place, number in enumerate(spread.values()):
            self._land(number, [by_target[place] for by_target in volley])

    def _count_hits(self, aims: list[_Aims], attacks: list[Ints]) -> list[Ints]:
        """Of one weapon, on each target."""
        counts = []
        for ways, number in zip(aims, attacks, strict=True):
            first, *others = (self._count(aim.profile, _part(number, where, ways)) for aim, where in ways)
            counts.append(sum(others, first))
        if self._settings.rolls != "dice":
            self._batch.spend(len(counts) ** 2 / 4)  # the targets' fractions are compared in pairs
            counts = share_hits(counts, self._settings.rounding, ally=self._ally)
        return [hits.astype(self._batch.int_type, copy=False) for hits in counts]

    def _count(self, profile: AttackProfile, attacks: Ints) -> Ints:
        """With dice, the hits. Otherwise the share that hits, which is rounded once for the whole volley."""
        method, dice = self._settings.rolls, self._batch.dice
        if method == "dice":
            return dice.successes(attacks, hit_chances(profile)[0])
        pair = [dice.d20(profile.mode), dice.d20(profile.mode)] if method == "twice" else []
        return shortcut_share(method, attacks, profile.mode, profile.needed, profile.rate, pair)

    def _land(self, attackers: Ints, volley: list[tuple[_Aims, Ints]]) -> None:
        """Each weapon's hits on one target."""
        batch = self._batch
        blocked: Ints | int = 0
        for ways, all_hits in volley:
            for aim, where in ways:
                hits = _part(all_hits, where, ways)
                if aim.profile.hits_blocked and self._settings.rolls == "quarter":
                    stopped = np.minimum(hits, batch.only(where, aim.profile.hits_blocked) - blocked * where)
                    hits, blocked = hits - stopped, blocked + stopped
                first = hits
                if aim.profile.once_a_turn:
                    first = np.minimum(hits, attackers)
                    attackers = attackers - first
                if np.count_nonzero(hits):
                    land_hits(batch, aim, hits, first, rolled=self._settings.rolls == "dice")


def _part(numbers: Ints, where: Mask, ways: _Aims) -> Ints:
    """Those that fall in one of the ways."""
    return numbers if len(ways) == 1 else numbers * where
