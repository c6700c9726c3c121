"""A horde's attacks, as a bare `attack` settles them."""

from collections.abc import Iterator, Sequence

import numpy as np

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.resolving.attack_profile import AttackProfile
from hordekeeper.fight.resolving.targeting import is_melee, shares_reach
from hordekeeper.forecast.exact.damage import hit_chances
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.actions.landing import land_hits
from hordekeeper.forecast.simulator.actions.weapons import Aim, Weapon
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.tactics.plans import Lines, Tactics
from hordekeeper.rules.successes import WHOLE, shortcut_share
from hordekeeper.rules.targets import attackers_on, share_hits

_Aims = list[tuple[Aim, Mask]]


class Volleys:
    def __init__(self, tactics: Tactics, horde: Horde, weapons: Sequence[Weapon]) -> None:
        self._horde, self._weapons, self._lines = horde, weapons, tactics.lines(horde)
        self._settings = tactics.fight.settings_of(horde)
        self._melee = is_melee([(weapon.attack, weapon.times) for weapon in weapons])
        others = [other for other in tactics.fight.hordes if other.id != horde.id and not other.bystander]
        self._rivals = [] if horde.ally else [other for other in others if shares_reach(other)]
        """The other hordes that take up room around their targets."""
        self._shares_fit = False
        """Whether this volley's shares, in 400ths, fit the narrowest integers."""

    def play(self, batch: Batch, attackers: Ints) -> None:
        attacks = int(attackers.max()) * max(weapon.times for weapon in self._weapons)
        self._shares_fit = (attacks + 1) * WHOLE <= np.iinfo(np.int16).max
        spread = self._spread(batch, attackers)
        attacked = {target: number > 0 for target, number in spread.items()}
        for hook in batch.hooks["before_attack"]:
            for target, among in attacked.items():
                hook(target, among)
        # The rolls are all made before any hit lands, so a condition from one does not help the next.
        volley = []
        for weapon in self._weapons:
            aims = {target: list(weapon.aims(target, among)) for target, among in attacked.items()}
            made = {target: number * weapon.times for target, number in spread.items()} if weapon.times > 1 else spread
            volley.append((aims, self._count_hits(batch, aims, made)))
        for target, number in spread.items():
            self._land(batch, number, [(aims[target], hits[target]) for aims, hits in volley])

    def _spread(self, batch: Batch, attackers: Ints) -> dict[Unit, Ints]:
        attacking = attackers > 0
        exposed = _exposed(batch, self._lines, attacking)
        fights = np.count_nonzero(attacking)
        if all(np.count_nonzero(among) == fights for among in exposed.values()):  # the same targets in every fight
            numbers = [attackers_on(place, attackers, len(exposed)) for place in range(len(exposed))]
        else:
            places = [batch.filled(0)]
            for among in exposed.values():
                places.append(places[-1] + among)
            targets = places.pop().clip(1)
            pairs = zip(places, exposed.values(), strict=True)
            numbers = [attackers_on(place, attackers, targets) * among for place, among in pairs]
        if self._melee and any(version.reach for version in batch.versions):
            numbers = list(map(np.minimum, numbers, self._rooms(batch, exposed)))
        return {target: number for target, number in zip(exposed, numbers, strict=True) if np.count_nonzero(number)}

    def _rooms(self, batch: Batch, exposed: dict[Unit, Mask]) -> Iterator[Ints]:
        """The horde's even share of the room around each target."""
        most = int(np.iinfo(batch.int_type).max) // 2  # more than any horde of this batch
        reach = batch.by_version([min(most, version.reach or most) for version in batch.versions])
        # Rivals with the same lines are at every one of its targets, and the others only at some.
        ahead, sharing, elsewhere = batch.filled(0), batch.filled(1), []
        for rival in self._rivals:
            lines, able = batch.tactics.lines(rival), batch.units[rival.id].able
            if lines == self._lines:
                sharing += able
                ahead += able & (rival.id < self._horde.id)
            else:
                elsewhere.append((rival.id, _exposed(batch, lines, able)))
        usual = attackers_on(ahead, reach, sharing) if self._rivals else reach
        for target in exposed:
            others = [(who, theirs[target]) for who, theirs in elsewhere if target in theirs]
            room = reach
            if isinstance(target.one, Horde):
                room = np.minimum(reach * target.hit_points.count.astype(float), most).astype(batch.int_type)
            elif not others:
                yield usual
                continue
            earlier, all_there = ahead, sharing
            for who, there in others:
                all_there = all_there + there
                earlier = earlier + there if who < self._horde.id else earlier
            yield attackers_on(earlier, room, all_there)

    def _count_hits(self, batch: Batch, aims: dict[Unit, _Aims], attacks: dict[Unit, Ints]) -> dict[Unit, Ints]:
        counts = []
        for target, number in attacks.items():
            ways = aims[target]
            each = [
                self._count(batch, aim.profile, number if len(ways) == 1 else number * where) for aim, where in ways
            ]
            counts.append(sum(each[1:], each[0]))
        if self._settings.rolls != "dice":
            batch.spend(len(counts) ** 2 / 4)  # the targets' fractions are compared in pairs
            counts = share_hits(counts, self._settings.rounding, ally=self._horde.ally)
        return {target: hits.astype(batch.int_type, copy=False) for target, hits in zip(attacks, counts, strict=True)}

    def _count(self, batch: Batch, profile: AttackProfile, attacks: Ints) -> Ints:
        """With dice, the hits. Otherwise the share that hits, which is rounded once for the whole volley."""
        method = self._settings.rolls
        if method == "dice":
            return batch.dice.successes(attacks, hit_chances(profile)[0])
        pair = [batch.dice.d20(profile.mode), batch.dice.d20(profile.mode)] if method == "twice" else []
        attacks = attacks if self._shares_fit else batch.widened(attacks)
        return shortcut_share(method, attacks, profile.mode, profile.needed, profile.rate, pair)

    def _land(self, batch: Batch, attackers: Ints, volley: list[tuple[_Aims, Ints]]) -> None:
        """On one target."""
        blocked: Ints | int = 0
        for ways, all_hits in volley:
            for aim, where in ways:
                hits = all_hits if len(ways) == 1 else all_hits * where
                if aim.profile.hits_blocked and self._settings.rolls == "quarter":
                    stopped = np.minimum(hits, batch.only(where, aim.profile.hits_blocked) - blocked * where)
                    hits, blocked = hits - stopped, blocked + stopped
                first = hits
                if aim.profile.once_a_turn:
                    first = np.minimum(hits, attackers)
                    attackers = attackers - first
                if np.count_nonzero(hits):
                    land_hits(batch, aim, hits, first, rolled=self._settings.rolls == "dice")


def _exposed(batch: Batch, lines: Lines, among: Mask) -> dict[Unit, Mask]:
    """Each target, with the fights in which it stands in the first line that has anyone standing."""
    exposed = {}
    for line in lines:
        if not np.count_nonzero(among):
            break
        batch.spend(len(line))
        for who in line:
            here = among & batch.units[who].standing
            if np.count_nonzero(here):
                exposed[batch.units[who]] = here
        if line is not lines[-1]:
            among = among & ~batch.any_standing(line)
    return exposed
