"""Zones: areas that last, and take effect once in each turn of those whom they cover."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.actions.effects import end_effects
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.mechanics import concentration, incapacity
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.records import Area, AreaTarget, Zone
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.model.volleys import attackers_in
from hordekeeper.fight.resolving.areas import profile_against, resolve_area
from hordekeeper.fight.resolving.saves import lacks_dc, require_dc
from hordekeeper.fight.spells.casting import count_casting, is_kept_up, kept_open, may_be_countered
from hordekeeper.fight.spells.profile import on_later_turns, timing
from hordekeeper.fight.step import Step
from hordekeeper.rules import limits
from hordekeeper.rules.effects import CONCENTRATING


class CreateZone(Struct, frozen=True):
    area: Area
    covers: tuple[AreaTarget, ...]
    earlier: Zone | None = None
    """The zone that this changes, or the spell cast once that it keeps up. Then it is no new casting."""
    seed: int | None = None
    """Set after a Counterspell has failed, so that the rolls stay as they were."""

    def play(self, step: Step) -> None:
        if self.earlier or not (step.can_be_amended and may_be_countered(step.fight, self.area)):
            self._create(step)
            return
        with kept_open(step, self.area, self.seed, covers=self.covers):
            self._create(step)

    def _create(self, step: Step) -> None:
        area, earlier = self.area, self.earlier
        for target in self.covers:
            one = bearers.creature(step.fight, target.ref)
            if not area.heroic and not isinstance(one, Character) and (save := profile_against(step.fight, area, one)):
                require_dc(one, save)
        changed = earlier in step.fight.zones
        step.change(zones=tuple(zone for zone in step.fight.zones if zone != earlier))
        if earlier == step.fight.cast_once:
            step.change(cast_once=None)
        is_new = (not earlier or earlier.area.caster is None) and not is_kept_up(step.fight, area)
        if is_new and area.spell.is_spell:
            incapacity.point_out(step, area.caster_ref, area.spell.name)
        if is_new and area.holder:
            concentration.begin(step, area.holder, area.spell.name)
        # Ending the caster's last spell may have merged a detachment that it covers.
        zone = Zone(area, tuple(_as_covered(step.before, area, target) for target in self.covers))
        for target in self.covers:
            if target.who not in step.fight.roster:
                zone = zone.merged(target.who, step.before.turn_of(target.who))
        limits.PENDING.check(len(step.fight.zones) + 1)
        step.change(zones=(*step.fight.zones, zone))
        step.tell(events.ZoneCreated(area, timing(area).when, changed, zone.covers))
        if area.spell.reminder and not earlier:
            step.tell(events.SpellReminder(area.spell.name, area.spell.reminder))
        covered_before = {target.who for target in earlier.covers} if earlier else set()
        entering = [target for target in _present(step.fight, self.covers) if target.who not in covered_before]
        if timing(area).on_cast and entering:
            resolve_area(step, area, entering)
        if is_new:
            count_casting(step, area)
        able = tuple(one.id for one in step.fight.characters if not one.incapacitated)
        if area.spell.concentration and area.caster is None and able:
            step.tell(events.CasterUnknown(able, area.spell.name))


class EndZones(Struct, frozen=True):
    zones: tuple[Zone, ...]

    def play(self, step: Step) -> None:
        step.change(zones=tuple(zone for zone in step.fight.zones if zone not in self.zones))
        for zone in self.zones:
            step.tell(events.ZoneEnded(tuple(zone.involves()), zone.area.spell.name))
        for holder in dict.fromkeys(zone.area.holder for zone in self.zones):
            if holder and all(zone.area.holder != holder for zone in step.fight.zones):
                end_effects(step, holder, lambda effect: effect.name == CONCENTRATING)


class AnswerZoneSave(Struct, frozen=True):
    """The saves that players rolled in a zone."""

    zone: Zone
    targets: tuple[AreaTarget, ...]

    def play(self, step: Step) -> None:
        resolve_area(step, on_later_turns(self.zone.area), self.targets)


def _as_covered(fight: Fight, area: Area, target: AreaTarget) -> AreaTarget:
    """It covers no more individuals than there are. A pooled horde's ranks fill up again."""
    one = fight.roster.get(target.who)
    if isinstance(one, Horde) and one.members and not target.member and one.count < (target.caught or area.caught):
        return AreaTarget(target.who, one.count)
    return replace(target, saved=None)


def _not_yet_held(fight: Fight, area: Area, targets: Sequence[AreaTarget]) -> list[AreaTarget]:
    """Those of a horde who are already stuck in a web take up their places in it."""
    left = []
    for target in targets:
        parts = fight.with_detachments(target.who)[1:]
        held = [part for part in parts if any(effect.source == area.spell.name for effect in part.effects)]
        stuck = sum(part.count for part in held if isinstance(part, Horde))
        if not stuck:
            left.append(target)
        elif (room := (target.caught or area.caught) - stuck) > 0:
            left.append(replace(target, caught=room))
    return left


def _present(fight: Fight, targets: Sequence[AreaTarget]) -> list[AreaTarget]:
    def can_be_caught(target: AreaTarget) -> bool:
        one = fight[target.who]
        return not one.dead if isinstance(one, Character) else one.standing

    return [target for target in targets if bearers.find(fight, target.ref) and can_be_caught(target)]


def _take_effect(step: Step, turn: int, when: Literal["start", "end"]) -> None:
    """On the combatant whose turn is starting or ending, and on its detachments."""
    for zone in step.fight.zones:
        if timing(zone.area).when != when:
            continue
        concentration.end_unsustained(step)
        standing = next((other for other in step.fight.zones if other.area is zone.area), None)
        targets = _present(step.fight, standing.covers) if standing else []
        targets = [target for target in targets if step.fight.turn_of(target.who) == turn]
        targets = _not_yet_held(step.fight, zone.area, targets)
        if not standing or not targets:
            continue
        area, one = on_later_turns(zone.area), step.fight[turn]
        profiles = [profile_against(step.fight, area, step.fight[target.who]) for target in targets]
        if isinstance(one, Character):
            if profiles[0] and not profiles[0].fails and not area.heroic:
                step.tell(events.ZoneSaveDue(standing, one.id))
                continue
        elif not area.heroic and any(profile and lacks_dc(profile) for profile in profiles):
            # The horde has changed its method since the casting, and the turn must still go on.
            area = replace(area, options=replace(area.options, method="quarter"))
            step.tell(events.ZoneLacksDc(area.spell.name))
        resolve_area(step, area, targets)


def _point_out_attackers(step: Step, volley: events.Attacked) -> None:
    """Those who reach a zone's caster in melee are likely to stand in it."""
    attacker = step.fight.roster.get(volley.attacker)
    if volley.amended or not attacker or (isinstance(attacker, Horde) and attacker.detached_by_spell):
        return
    if step.fight.zones:
        concentration.end_unsustained(step)
    for zone in step.fight.zones:
        melee = [
            group for group in volley.groups if group.target == zone.area.caster and group.attack.reach != "ranged"
        ]
        if melee and all(target.who != attacker.id for target in zone.covers):
            step.tell(events.OutsideZone(zone, attacker.id, attackers_in(melee)))


def _before_leaving(step: Step, who: int, heir: int | None) -> None:
    def after(zone: Zone) -> Zone:
        return zone.merged(who, heir) if heir else zone.without(who)

    fight = step.fight
    once = fight.cast_once
    step.change(
        zones=tuple(after(zone) for zone in fight.zones if zone.area.caster != who),
        cast_once=after(once) if once and once.area.caster != who else None,
    )


def _round_ends(step: Step) -> None:
    """With nobody concentrating on it, a spell cast once can be kept up only in that round."""
    if step.fight.cast_once and not step.fight.cast_once.area.holder:
        step.change(cast_once=None)


RULE = Rule(
    "Zones",
    lambda fight: bool(fight.zones),
    round_ends=_round_ends,
    turn_starts=lambda step, who: _take_effect(step, who, "start"),
    turn_ends=lambda step, who: _take_effect(step, who, "end"),
    after_volley=_point_out_attackers,
    before_leaving=_before_leaving,
)
