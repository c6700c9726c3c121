"""A horde's attacks, as a bare `attack` settles them."""

from collections.abc import Sequence

import numpy as np

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.resolving.attack_profile import AttackProfile
from hordekeeper.fight.resolving.targeting import is_melee, shares_reach
from hordekeeper.forecast.exact.damage import hit_chances
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.batch import Batch
from hordekeeper.forecast.simulator.units import Unit
from hordekeeper.forecast.simulator.weapons import Weapon, land_hits
from hordekeeper.forecast.tactics.plans import Lines, Tactics
from hordekeeper.rules.successes import shortcut_share
from hordekeeper.rules.targets import attackers_on, share_hits

_Profiles = list[tuple[AttackProfile, Mask]]


class Volleys:
    def __init__(self, tactics: Tactics, horde: Horde, weapons: Sequence[Weapon]) -> None:
        self._horde, self._weapons, self._lines = horde, weapons, tactics.lines(horde)
        self._settings = tactics.fight.settings_of(horde)
        self._melee = is_melee([(weapon.attack, weapon.times) for weapon in weapons])
        others = [other for other in tactics.fight.hordes if other.id != horde.id and not other.bystander]
        self._rivals = [] if horde.ally else [other for other in others if shares_reach(other)]
        """The other hordes that take up room around their targets."""

    def play(self, batch: Batch, attackers: Ints) -> None:
        spread = self._spread(batch, attackers)
        attacked = {target: number > 0 for target, number in spread.items()}
        for hook in batch.hooks["before_attack"]:
            for target, among in attacked.items():
                hook(target, among)
        # The rolls are all made before any hit lands, so a condition from one does not help the next.
        volley = []
        for weapon in self._weapons:
            profiles = {target: weapon.profiles(batch, target, among) for target, among in attacked.items()}
            attacks = {target: number * weapon.times for target, number in spread.items()}
            volley.append((profiles, self._count_hits(batch, profiles, attacks)))
        for target, number in spread.items():
            self._land(batch, target, number, [(profiles[target], hits[target]) for profiles, hits in volley])

    def _spread(self, batch: Batch, attackers: Ints) -> dict[Unit, Ints]:
        exposed = _exposed(batch, self._lines, attackers > 0)
        targets = batch.filled(0)
        for among in exposed.values():
            targets += among
        targets += targets == 0
        limited = self._melee and any(version.reach for version in batch.versions)
        rooms = self._rooms(batch, exposed) if limited else {}
        spread, place = {}, batch.filled(0)
        for target, among in exposed.items():
            number = attackers_on(place, attackers, targets) * among
            place += among
            if limited:
                number = np.minimum(number, rooms[target])
            if np.count_nonzero(number):
                spread[target] = number
        return spread

    def _rooms(self, batch: Batch, exposed: dict[Unit, Mask]) -> dict[Unit, Ints]:
        """The horde's even share of the room around each target."""
        most = int(np.iinfo(batch.int_type).max) // 2  # more than any horde of this batch
        reach = batch.by_version([min(most, version.reach or most) for version in batch.versions])
        rivals = []
        for rival in self._rivals:
            lines, able = batch.tactics.lines(rival), batch.units[rival.id].able
            rivals.append((rival.id, able, None if lines == self._lines else _exposed(batch, lines, able)))
        rooms = {}
        for target in exposed:
            room = reach
            if isinstance(target.one, Horde):
                room = (reach * target.hit_points.count.astype(float)).clip(max=most).astype(batch.int_type)
            if rivals:
                ahead, sharing = batch.filled(0), batch.filled(1)
                for who, able, theirs in rivals:
                    there = able if theirs is None else theirs.get(target, False)
                    sharing += there
                    if who < self._horde.id:
                        ahead += there
                room = attackers_on(ahead, room, sharing)
            rooms[target] = room
        return rooms

    def _count_hits(self, batch: Batch, profiles: dict[Unit, _Profiles], attacks: dict[Unit, Ints]) -> dict[Unit, Ints]:
        counts = []
        for target, number in attacks.items():
            ways = profiles[target]
            each = [
                self._count(batch, profile, number if len(ways) == 1 else number * where) for profile, where in ways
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
        return shortcut_share(method, batch.widened(attacks), profile.mode, profile.needed, profile.rate, pair)

    def _land(self, batch: Batch, target: Unit, attackers: Ints, volley: list[tuple[_Profiles, Ints]]) -> None:
        blocked: Ints | None = None
        for ways, all_hits in volley:
            for profile, where in ways:
                hits = all_hits if len(ways) == 1 else all_hits * where
                if profile.hits_blocked and self._settings.rolls == "quarter":
                    blocked = batch.filled(0) if blocked is None else blocked
                    stopped = np.minimum(hits, (profile.hits_blocked - blocked) * where)
                    hits, blocked = hits - stopped, blocked + stopped
                first = hits
                if profile.once_a_turn:
                    first = np.minimum(hits, attackers)
                    attackers = attackers - first
                land_hits(batch, target, profile, hits, first, rolled=self._settings.rolls == "dice")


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
