"""Whom each combatant attacks, and what it would rather do instead.

A hit point of an enemy is worth that enemy's threat divided by all its hit points. Taking enemies in that order ends
the most damage soonest, so a dangerous leader comes before a horde, and a sturdy weakling after it.
"""

from collections.abc import Hashable
from functools import cached_property

from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.targeting import target_lines
from hordekeeper.forecast.tactics import values
from hordekeeper.forecast.tactics.events import Rehearsed
from hordekeeper.forecast.tactics.options import Repertoire, Timing
from hordekeeper.forecast.tactics.ranking import SAMPLE, Choice, Group, ranked
from hordekeeper.forecast.tactics.repertoires import repertoire_of, usual_attacks
from hordekeeper.forecast.tactics.sides import takes_part
from hordekeeper.forecast.tactics.staging import Staging
from hordekeeper.rules.targets import exposure

Lines = list[list[int]]
"""Targets in order of exposure. Nobody in a line is attacked while anyone in an earlier one stands."""

_GOAL_WEIGHT = 20
_MOST_STARTS = 4
"""Each costs the simulator one more target to settle."""
_CHANGEABLE = (
    "effects",
    "hidden",
    "block",
    "weapon",
    "front",
    "bystander",
    "ac",
    "dc",
    "attack",
    "attacks",
    "own_defences",
)


class Tactics:
    def __init__(self, fight: Fight, staging: Staging, *, morale: bool) -> None:
        self.fight, self.staging = fight, staging
        self.morale = morale
        """Whether hordes check morale whenever the table would offer to."""
        self._lines: dict[Hashable, Lines] = {}
        self._choices: dict[Hashable, list[Choice]] = {}

    @classmethod
    def of(cls, fight: Fight, *, morale: bool) -> "Tactics":
        staging = Staging(fight)
        return cls(staging.staged(fight), staging, morale=morale)

    def after(self, event: Rehearsed) -> "Tactics":
        """The tactics once an event has changed figures, effects, lines or goals."""
        before, after = event.before, event.after
        roster = dict(self.fight.roster)
        for one in after.combatants:
            if one is not before.roster.get(one.id):
                changed = [name for name in _CHANGEABLE if name in one.__struct_fields__]
                roster[one.id] = replace(roster[one.id], **{name: getattr(one, name) for name in changed})
        set_piece = replace(self.fight.set_piece, goals=after.set_piece.goals)
        fight = replace(self.fight, roster=roster, front=after.front, reach=after.reach, set_piece=set_piece)
        return Tactics(fight, self.staging, morale=self.morale)

    @cached_property
    def repertoires(self) -> dict[int, Repertoire]:
        return {one.id: repertoire_of(self.fight, one) for one in self.fight.combatants}

    @property
    def stages(self) -> list[Fight]:
        """The fight now, and after each event."""
        return [self.fight, *(event.after for event in self.staging.events)]

    @cached_property
    def spells(self) -> list[Spell]:
        """Of every option and every zone."""
        options = (option for repertoire in set(self.repertoires.values()) for option in repertoire.options)
        zones = (zone for stage in self.stages for zone in stage.zones)
        return [*(option.area.spell for option in options if option.area), *(zone.area.spell for zone in zones)]

    @cached_property
    def has_riders(self) -> bool:
        usual = (attack for one in self.fight.combatants for attack, _ in usual_attacks(one))
        special = (option.attack for each in self.repertoires.values() for option in each.options if option.attack)
        return any(attack.rider or attack.condition for attack in (*usual, *special))

    @cached_property
    def has_passing_effects(self) -> bool:
        """Whether any effect can begin or end in the course of the fight."""
        if any(can_end(effect) for stage in self.stages for one in stage.combatants for effect in one.effects):
            return True
        shields = any(repertoire.shields for repertoire in self.repertoires.values())
        return shields or self.has_riders or any(spell.condition or spell.effect for spell in self.spells)

    @property
    def has_healer(self) -> bool:
        return any(not way.on_self for repertoire in self.repertoires.values() for way in repertoire.healing)

    def lines(self, attacker: Combatant) -> Lines:
        """Foes attack as the table has them. The party's side picks its targets, one at a time."""
        if isinstance(attacker, Character):
            key: Hashable = attacker.attack
        else:
            key = attacker.front, attacker.ally and (attacker.block, isinstance(attacker, Horde))
        if key not in self._lines:
            self._lines[key] = _without_repeats(self._find_lines(attacker))
        return self._lines[key]

    def choices(self, user: Combatant, timing: Timing) -> list[Choice]:
        """The best first."""
        repertoire = self.repertoires[user.id]
        if (repertoire, timing) not in self._choices:
            options = [option for option in repertoire.options if option.timing == timing]
            self._choices[repertoire, timing] = ranked(user, options, self.enemies(user)) if options else []
        return self._choices[repertoire, timing]

    def enemies(self, one: Combatant) -> list[Group]:
        """The most pressing first."""
        return self._foes if one.ally else self._party_side

    @cached_property
    def priorities(self) -> list[int]:
        """The foes, in the order in which the party would have them dead."""
        return [one.id for group in self._foes for one in group.members]

    def is_like(self, other: "Tactics") -> bool:
        """Whether two versions of a fight are sure to get the same plans."""
        return self is other or (not self.staging.events and self._grounds == other._grounds)

    @cached_property
    def _grounds(self) -> list[tuple[int, int, float]]:
        """All that differs between versions and that a plan rests on."""
        groups = (*self._foes, *self._party_side)
        return [(one.id, values.hit_points(one), round(group.weight, 9)) for group in groups for one in group.members]

    @cached_property
    def _foes(self) -> list[Group]:
        return self._groups([one for one in self.fight.combatants if not one.ally])

    @cached_property
    def _party_side(self) -> list[Group]:
        return self._groups([one for one in self.fight.combatants if one.ally])

    def _groups(self, side: list[Combatant]) -> list[Group]:
        kinds: dict[Hashable, list[Combatant]] = {}
        for one in side:
            if takes_part(self.fight, one):
                kinds.setdefault(self._kind(one), []).append(one)
        if len(kinds) == 1:
            return [Group(_in_order(*kinds.values()), 1)]
        groups = [Group(_in_order(members), self._weight(members)) for members in kinds.values()]
        return sorted(groups, key=lambda group: (-group.weight, group.members[0].name))

    def _kind(self, one: Combatant) -> Hashable:
        if isinstance(one, Horde) or self._is_goal(one):
            return one.id
        return Character if isinstance(one, Character) else one.block

    def _weight(self, members: list[Combatant]) -> float:
        sample = members[:SAMPLE]
        threat = sum(values.threat(self.fight, one) for one in sample)
        hp = sum(values.hit_points(one) * values.strength(self.fight, one) for one in sample)
        weight = max(threat, 0.01) / hp
        return _GOAL_WEIGHT * max(weight, 1) if self._is_goal(members[0]) else weight

    def _is_goal(self, one: Combatant) -> bool:
        """Of those that the players know of."""
        goals = (goal for goal in self.fight.set_piece.goals if goal.kind == "defeat" and not goal.secret)
        return any(self.fight.turn_of(one.id) in goal.who or one.id in goal.who for goal in goals)

    def _find_lines(self, attacker: Combatant) -> Lines:
        own_front = [] if isinstance(attacker, Character) else [self.fight[who] for who in attacker.front]
        if not isinstance(attacker, Character) and not attacker.ally:
            return [_by_exposure(line) for line in target_lines(self.fight, attacker)]
        groups = self.enemies(attacker)
        if len(groups) > 1:
            groups = sorted(groups, key=lambda group: -group.weight * values.usual_worth(attacker, group.members[0]))
        if isinstance(attacker, Horde):  # few of a horde could get at one leader
            groups = sorted(groups, key=lambda group: not isinstance(group.members[0], Horde))
            return [_by_exposure(own_front), *([one.id for one in group.members] for group in groups)]
        return [_by_exposure(own_front), *([one.id] for group in groups for one in group.members)]


def can_end(effect: Effect) -> bool:
    ends_by_itself = effect.timer or effect.caster or effect.save_ends or effect.damage_ends
    return bool(ends_by_itself) or effect.modifier.ends_if_incapacitated


def as_they_stand(targets: tuple[int, ...], moment: int) -> tuple[tuple[int, ...], int]:
    """Characters move about, so a foe's area does not find the same ones every time.

    Give them in a ring, and how many at its head the area may start from, by a roll in each fight.
    """
    start = moment % len(targets)
    return targets[start:] + targets[:start], min(len(targets), _MOST_STARTS)


def _in_order(members: list[Combatant]) -> tuple[Combatant, ...]:
    """Characters by exposure, as the table takes them. Of monsters, the most wounded first."""
    if isinstance(members[0], Character):
        return tuple(sorted(members, key=lambda one: exposure(one.ac, one.id)))
    return tuple(sorted(members, key=values.hit_points))


def _by_exposure(line: list[Combatant]) -> list[int]:
    return [one.id for one in sorted(line, key=lambda one: exposure(one.ac, one.id))]


def _without_repeats(lines: Lines) -> Lines:
    seen: set[int] = set()
    kept = []
    for line in lines:
        if new := [who for who in line if who not in seen]:
            kept.append(new)
            seen.update(new)
    return kept
