"""Whether `zone` raises a zone, changes one, ends one, or answers a save in one."""

from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import AmbiguousError, IllegalError
from hordekeeper.fight.mechanics.zones import AnswerZoneSave, CreateZone, EndZones
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.records import Area, AreaTarget, Zone
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.monsters.features import AsTurn
from hordekeeper.fight.resolving.area_targets import picked
from hordekeeper.fight.step import Action, InOrder
from hordekeeper.language.commands import phrases
from hordekeeper.language.commands.spells import building, casters, figures
from hordekeeper.language.commands.spells.aim import Aim, read_aim
from hordekeeper.language.context import Context, Named
from hordekeeper.language.matching import Term, best
from hordekeeper.language.parsing.kinds import SIZE
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.text import quoted


def build_zone(node: ParseNode, context: Context, spell: Spell) -> Action:
    fight = context.fight
    aim = read_aim(node, context, rolls=bool(spell.damage) or not spell.is_spell)
    named = casters.named_caster(node, context, spell, aim)
    earlier = _earlier(node, context, spell.name, named)
    if earlier in fight.zones and earlier and aim.targets and all(each.saved is not None for each in aim.targets):
        return AnswerZoneSave(replace(earlier, area=figures.as_called(node, aim, earlier.area)), aim.targets)
    if not named and not earlier:
        named = casters.unnamed_caster(node, context, spell, aim, zone=True)
    caster = casters.caster_ref(fight, named, spell) if named else None
    usual = figures.usual_area(node, fight, spell, caster)
    usual = usual if spell.feet else replace(usual, caught=0)
    if earlier:
        area = figures.as_called(node, aim, _as_before(node, earlier.area, usual))
        return CreateZone(area, _new_cover(node, context, earlier, aim, area), earlier)
    area = figures.as_called(node, aim, usual)
    if not spell.is_spell:
        figures.require_effect(area)
    is_empty = not aim.targets and (building.is_by_foe(node, fight, caster) or not _has_horde(context))
    create = CreateZone(area, () if is_empty else building.targets_of(node, context, area.spell, aim, caster))
    return AsTurn(caster, create) if caster and spell.is_spell else create


def _has_horde(context: Context) -> bool:
    return context.fight.focus is not None or isinstance(context.subject, Horde)


def _earlier(node: ParseNode, context: Context, name: str, caster: Named | None) -> Zone | None:
    """The zone that is being said again, or else the spell just cast once."""
    fight = context.fight

    def is_same(zone: Zone) -> bool:
        theirs = not caster or zone.area.caster is None or zone.area.caster == caster.one.id
        return zone.area.spell.name.lower() == name.lower() and theirs

    same = list(filter(is_same, fight.zones))
    if len({zone.area.caster for zone in same}) > 1:
        whose = caster.one.id if caster else fight.turns.current
        own = [zone for zone in same if zone.area.caster == whose]
        if not own:
            names = [fight[zone.area.caster].name for zone in same if zone.area.caster]
            readings = [f"{casters.said(node)} by {quoted(each)}" for each in names]
            raise AmbiguousError(f"Whose {name}? Add `by` and its caster.", readings=readings)
        same = own
    if same:
        return same[0]
    return fight.cast_once if fight.cast_once and is_same(fight.cast_once) else None


def _as_before(node: ParseNode, before: Area, usual: Area) -> Area:
    """A zone keeps each figure that is not said again."""
    if node.has("level"):
        before = replace(before, spell=usual.spell)
    if before.caster is None and usual.caster:
        spell = replace(before.spell, concentration=usual.spell.concentration)
        dc = before.dc or usual.dc
        return replace(before, spell=spell, caster=usual.caster, caster_member=usual.caster_member, dc=dc)
    return before


def _new_cover(node: ParseNode, context: Context, zone: Zone, aim: Aim, area: Area) -> tuple[AreaTarget, ...]:
    fight = context.fight
    if aim.targets and not aim.adds:
        return aim.targets
    # The counts are written out, so that a new count for one horde leaves the others as they were.
    covers = {
        target.ref: replace(target, caught=target.caught or zone.area.caught) if _is_horde(fight, target) else target
        for target in still_there(fight, zone.covers)
    }
    hordes = [target.who for target in covers.values() if _is_horde(fight, target)]
    by_foe = area.caster is not None and not fight[area.caster].ally
    resized = aim.caught or node.has(SIZE)
    if isinstance(context.subject, Horde) and context.subject.id != area.caster:
        if resized or context.subject.id not in hordes:
            covers[Ref(context.subject.id)] = AreaTarget(context.subject.id)
    elif (resized or not (covers or aim.targets)) and (hordes or (_has_horde(context) and not by_foe)):
        who = hordes[0] if len(hordes) == 1 else building.without_prefix(context).concerned().id
        covers[Ref(who)] = AreaTarget(who)
    return tuple((covers | {target.ref: target for target in aim.targets}).values())


def _is_horde(fight: Fight, target: AreaTarget) -> bool:
    return isinstance(fight[target.who], Horde) and target.member is None


def still_there(fight: Fight, covers: tuple[AreaTarget, ...]) -> tuple[AreaTarget, ...]:
    return tuple(target for target in covers if bearers.find(fight, target.ref))


def build_ending(node: ParseNode, context: Context, name: str | None) -> Action:
    """With targets, only they leave the zone."""
    caster = phrases.credited(node) or (context.subject if isinstance(context.subject, Character) else None)
    zones = [zone for zone in context.fight.zones if not caster or zone.area.caster == caster.id]
    if name:
        terms = [Term(zone.area.spell.name, zone) for zone in zones]
        zones = [term.value for term in best(name.split(), terms, whole=True).terms]
    if not zones:
        raise IllegalError(f"There is no {name or 'zone'} to end.")
    leaving = [target.ref for target in read_aim(node, context, rolls=False).targets]
    if not leaving:
        return EndZones(tuple(zones))
    changes = []
    for zone in zones:
        before = _one_by_one(context.fight, zone, {ref.id for ref in leaving if ref.member})
        covers = tuple(each for each in before if each.ref not in leaving and Ref(each.who) not in leaving)
        if covers != before:
            changes.append(CreateZone(zone.area, still_there(context.fight, covers), zone))
    if not changes:
        raise IllegalError(f"They are not in {name or 'any zone'}.")
    return InOrder(tuple(changes))


def _one_by_one(fight: Fight, zone: Zone, groups: set[int]) -> tuple[AreaTarget, ...]:
    """Whom it covers, with the members of those groups each named."""
    covers: list[AreaTarget] = []
    for target in zone.covers:
        if target.who in groups and not target.member:
            inside = picked(fight.horde(target.who), target, zone.area.caught, zone.covers)
            covers += [AreaTarget(target.who, member=member.number) for member in inside]
        else:
            covers.append(target)
    return tuple(covers)
