"""Who attacks whom in a forecast: the party's tactics, and the monsters' volleys."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.targeting import default_targets, routine
from hordekeeper.forecast.blows import Swing
from hordekeeper.forecast.bodies import Mask
from hordekeeper.forecast.distribution import Wholes
from hordekeeper.forecast.field import Field
from hordekeeper.forecast.landing import Landing
from hordekeeper.rules.successes import shortcut_share
from hordekeeper.rules.targets import attackers_on, exposure, share_hits

Lines = list[list[int]]
"""A side's targets, in order of exposure. Nobody in a line is attacked while anyone in an earlier one stands."""


def quarry(fight: Fight) -> list[int]:
    """The foes as the party takes them: the horde in focus, the other hordes, and then the leaders."""
    foes = [one for one in (*fight.hordes, *fight.monsters) if not one.ally]
    return sorted((one.id for one in foes), key=lambda who: who != fight.focus)


def lines_against(fight: Fight, attacker: Horde | Monster) -> Lines:
    """Found by asking the table whom it would attack, felling those, and asking again."""
    roster = {one.id: replace(one, count=1) if isinstance(one, Horde) else one for one in fight.combatants}
    lines = []
    while line := default_targets(replace(fight, roster=roster), attacker):
        lines.append([one.id for one in sorted(line, key=lambda one: exposure(one.ac, one.id))])
        roster |= {one.id: replace(one, count=0) if isinstance(one, Horde) else replace(one, hp=0) for one in line}
    return lines


class _Weapon(dict[int, Landing]):
    """How one attack lands on each target, worked out when it first does."""

    def __init__(self, fight: Fight, attacker: Combatant, attack: Attack, times: int) -> None:
        self._fight, self._attacker, self.attack, self.times = fight, attacker, attack, times

    def __missing__(self, who: int) -> Landing:
        fight, attacker = self._fight, self._attacker
        settings = fight.settings if isinstance(attacker, Character) else fight.settings_of(attacker)
        self[who] = Landing(fight, fight[who], Swing.at(fight[who], attacker, self.attack, settings, RollOptions()))
        return self[who]


class Strikes:
    """A character's attacks. Each is rolled, and goes to the first foe that still stands."""

    def __init__(self, fight: Fight, character: Character) -> None:
        assert character.attack
        self._weapon, self._foes = _Weapon(fight, character, character.attack, character.attacks), quarry(fight)

    def play(self, field: Field, acting: Mask) -> None:
        for _ in range(self._weapon.times):
            for who, among in field.first_standing(self._foes, acting):
                self._weapon[who].roll_one(field, among)


class Volleys:
    """A horde's or a monster's routine, as a bare `attack` settles it."""

    def __init__(self, fight: Fight, attacker: Horde | Monster, lines: Lines) -> None:
        self._attacker, self._lines, self._settings = attacker, lines, fight.settings_of(attacker)
        self._weapons = [_Weapon(fight, attacker, *kind) for kind in routine(attacker)]
        self._reach = fight.reach if any(weapon.attack.reach != "ranged" for weapon in self._weapons) else None

    def play(self, field: Field, acting: Mask) -> None:
        if isinstance(self._attacker, Monster):
            return self._play_alone(field, acting)
        aims = dict(self._spread(field, field.bodies[self._attacker.id].count * acting))
        for weapon in self._weapons if aims else ():
            attacks = {who: attackers * weapon.times for who, attackers in aims.items()}
            if self._settings.rolls == "dice":
                for who, number in attacks.items():
                    weapon[who].roll(field, number)
            else:
                for who, hits in zip(attacks, self._count_hits(field, weapon, attacks), strict=True):
                    weapon[who].land_average(field, hits)
        return None

    def _play_alone(self, field: Field, acting: Mask) -> None:
        """One attacker spreads no further than the most exposed target."""
        for who, among in field.first_standing(chain.from_iterable(self._lines), acting):
            for weapon in self._weapons:
                for _ in range(weapon.times):
                    weapon[who].roll_one(field, among & field.bodies[who].standing)

    def _spread(self, field: Field, waiting: Wholes) -> Iterator[tuple[int, Wholes]]:
        for line in self._lines:
            if not np.count_nonzero(waiting):
                return
            field.spend(len(line))
            counts = [field.bodies[who].count for who in line]
            standing = [np.minimum(count, 1) for count in counts]
            targets = sum(standing, field.filled(0))
            attackers, waiting = waiting * (targets > 0), waiting * (targets == 0)
            place, targets = field.filled(0), np.maximum(targets, 1)
            for who, count, stands in zip(line, counts, standing, strict=True):
                share = attackers_on(place, attackers, targets) * stands
                share = np.minimum(share, count * self._reach) if self._reach else share
                place = place + stands
                if np.count_nonzero(share):
                    yield who, share

    def _count_hits(self, field: Field, weapon: _Weapon, attacks: dict[int, Wholes]) -> list[Wholes]:
        field.spend(len(attacks) ** 2 / 4)  # the targets' fractions are compared in pairs
        method, shares = self._settings.rolls, []
        for who, number in attacks.items():
            swing = weapon[who].swing
            pair = [field.luck.d20(field.size, swing.mode) for _ in range(2 * (method == "twice"))]
            shares.append(shortcut_share(method, number, swing.mode, swing.needed, swing.rate, pair))
        return share_hits(shares, self._settings.rounding, ally=self._attacker.ally)
