"""An area, or a spell that calls for a save, falling on hordes, monsters and characters."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hordekeeper.bestiary.xp import DESTROY_UNDEAD_LEVEL
from hordekeeper.fight import events
from hordekeeper.fight.actions.detachments import Detach
from hordekeeper.fight.actions.effects import inflict
from hordekeeper.fight.events import AreaResolved, AreaResult, Toll
from hordekeeper.fight.mechanics import timed_removals
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import DEATH_SAVES, Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.records import Area, AreaTarget
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.area_damage import take_area_damage
from hordekeeper.fight.resolving.area_targets import Caught, caught_in, fall_asleep
from hordekeeper.fight.resolving.save_profile import SaveProfile, portion_of, save_profile
from hordekeeper.fight.resolving.saves import keep_for_amendment, roll_saves, settings_of
from hordekeeper.fight.resolving.score import credit
from hordekeeper.fight.spells.profile import effects_of, is_hostile, is_untouched, spared_by
from hordekeeper.fight.step import Step
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import defend


class _Settled(NamedTuple):
    result: AreaResult
    failed: tuple[int, ...] = ()
    """The numbers of the members who failed, in a horde that is not pooled."""


def resolve_area(step: Step, area: Area, targets: Sequence[AreaTarget]) -> None:
    """Its damage is rolled once for all whom it catches."""
    spell = area.spell
    hit = spell.damage.roll(step.roller) if spell.damage else None
    groups = caught_in(step.fight, area, targets)
    if hit and spell.hit_point_pool:
        groups = fall_asleep(step.fight, area, targets, hit.total)
    mixed = len({target.who for target in targets}) > 1
    on = {target.who: _within_reason(step.fight, area, step.fight[target.who], mixed=mixed) for target in targets}
    settled = [_settle(step, on[caught.one.id], hit, caught) for caught in groups]
    step.tell(AreaResolved(area, hit, tuple(each.result for each in settled)))
    failed: dict[int, list[int]] = {}
    for result, numbers in settled:
        credit(step, result.toll, hit, area.caster, spell.name)
        if not result.spared and result.saved < result.caught:
            failed.setdefault(result.toll.who, []).extend(numbers)
    for who, numbers_failed in failed.items():
        failures = sum(each.result.caught - each.result.saved for each in settled if each.result.toll.who == who)
        if who in step.fight.roster:
            one = step.fight[who]
            if area.destroys:
                _name_level_needed(step, one, destroyed=on[who].destroys)
            afflict(step, on[who], one, failures, numbers_failed)


def _within_reason(fight: Fight, area: Area, one: Combatant, *, mixed: bool) -> Area:
    """When Destroy Undead catches a lich among its skeletons, the lich is only turned."""
    if not (area.destroys and area.spell.only_types) or isinstance(one, Character) or not one.block.cr:
        return area
    caster, needed = fight.roster.get(area.caster or 0), DESTROY_UNDEAD_LEVEL.get(one.block.cr)
    level = caster.level if isinstance(caster, Character) and caster.class_name == "cleric" else None
    if not level and not mixed:
        return area  # aimed at the lich alone, it is the GM's word
    beyond_it = needed is None or (level is not None and level < needed)
    return replace(area, destroys=False) if beyond_it else area


def _name_level_needed(step: Step, one: Combatant, *, destroyed: bool) -> None:
    if isinstance(one, Character) or not (cr := one.block.cr):
        return
    if level := DESTROY_UNDEAD_LEVEL.get(cr):
        step.tell(events.DestroyNeedsLevel(one.id, level, cr))
    elif destroyed:
        step.tell(events.DestroyImpossible(one.id, cr))


def profile_against(fight: Fight, area: Area, one: Combatant) -> SaveProfile | None:
    """A spell that picks its targets is worth real dice even against a pooled horde."""
    if not area.spell.save:
        return None
    options = area.options
    if area.spell.shape is None and area.dc and not options.method and 0 < area.caught <= members.FEW:
        options = replace(options, method="dice")
    return save_profile(one, area.spell.save, area.dc, settings_of(fight, one), options, area.spell)


def _settle(step: Step, area: Area, hit: Hit | None, caught: Caught) -> _Settled:
    one, spell = caught.one, area.spell
    now = step.fight[one.id]
    toll = Toll(one.id, now.count if isinstance(now, Horde) else now.hp, member=caught.ref.member)
    result = AreaResult(toll, caught.number, 0, spared=spared_by(spell, one))
    if is_untouched(spell, one) or not caught.number:
        return _Settled(result)
    if spell.hit_point_pool:
        hit = None
    elif spell.most_hp is not None:
        if caught.hp is not None and caught.hp > spell.most_hp:
            result = replace(result, spared=f"over {spell.most_hp} hit points")
        else:
            hit = None
    profile = profile_against(step.fight, area, one)
    result = _with_saves(step, area, caught, profile, result)
    on_fail = on_save = None
    if hit:
        on_fail = portion_of(hit, profile.on_fail, one.defences) if profile else defend(hit, one.defences)
        on_save = portion_of(hit, profile.on_save if profile else "half" if spell.half else "none", one.defences)
    if profile and not result.saved:
        keep_for_amendment(step, caught.ref, spell.name, on_save, area.caster)
    if on_fail and on_save:
        evasion = profile is not None and profile.on_fail == "half"
        result = take_area_damage(step, caught, replace(result, evasion=evasion), on_fail, on_save)
    failed = tuple(member.number for member in caught.members[: result.caught - result.saved])
    if not result.spared and (area.destroys or spell.kills):
        result = _destroy(step, result, failed, kills_characters=spell.kills)
    elif not result.spared and spell.removes:
        result = _remove(step, area, result)
    return _Settled(result, failed)


def _with_saves(step: Step, area: Area, caught: Caught, profile: SaveProfile | None, result: AreaResult) -> AreaResult:
    reasons = profile.reasons if profile else ()
    if caught.saved is not None:
        return replace(result, saved=1 if caught.saved else 0, reasons=reasons)
    if not profile or area.heroic:
        return result
    if isinstance(caught.one, Character):
        return replace(result, reasons=reasons, assumed=not profile.fails)
    rolls, saved = roll_saves(step, caught.one, caught.number, profile, area.options)
    return replace(result, saved=saved, rolls=rolls, reasons=reasons)


def _destroy(step: Step, result: AreaResult, failed: Sequence[int], *, kills_characters: bool) -> AreaResult:
    one, toll = step.fight[result.toll.who], result.toll
    number = max(0, result.caught - result.saved - toll.slain)
    if not number or (isinstance(one, Character) and not kills_characters):
        return result
    if isinstance(one, Character):
        step.put(replace(one, hp=0, death_failures=DEATH_SAVES))
        return replace(result, toll=replace(toll, left=0, dropped=True, death_failures=DEATH_SAVES))
    if isinstance(one, Monster):
        step.put(replace(one, hp=0))
        return replace(result, toll=replace(toll, left=0, slain=1))
    if one.members is None:
        after = members.slay(one, number)
    else:
        after = members.with_members(one, (member for member in one.members if member.number not in failed))
        after = replace(after, slain=one.slain + one.count - after.count)
    step.put(after)
    slain, to_next_kill = toll.slain + one.count - after.count, step.fight.to_next_kill(after)
    return replace(result, toll=replace(toll, left=after.count, slain=slain, to_next_kill=to_next_kill, member_hp=None))


def _remove(step: Step, area: Area, result: AreaResult) -> AreaResult:
    """Those of a pooled horde who failed, and still live, leave the fight. Individuals take conditions instead."""
    horde, toll = step.fight[result.toll.who], result.toll
    number = result.caught - result.saved - toll.slain
    if not isinstance(horde, Horde) or horde.members is not None or number < 1:
        return result
    step.put(after := members.remove(horde, number, area.holder.id if area.holder else None))
    timed_removals.begin(step, area, horde.id, number)
    toll = replace(toll, left=after.count, removed=number, to_next_kill=step.fight.to_next_kill(after))
    return replace(result, toll=toll)


def afflict(step: Step, area: Area, one: Combatant, failures: int, numbers: Sequence[int] = ()) -> None:
    """Give the spell's effects to those who failed. `numbers` says which, in a horde that is not pooled."""
    effects = effects_of(step.fight, area, one.id)
    helps_the_dying = isinstance(one, Character) and not one.dead and not is_hostile(area.spell)
    if not effects or not (one.standing or helps_the_dying):
        return
    if not isinstance(one, Horde):
        inflict(step, [Ref(one.id)], effects, area.caster)
    elif one.members is not None:
        living = [Ref(one.id, member.number) for member in one.members if member.number in numbers]
        inflict(step, living, effects, area.caster)
    elif (
        not area.spell.removes and not one.has(effects[0].name) and (area.spell.hit_point_pool or not area.spell.damage)
    ):
        # Damage is pooled, so after a damaging spell nobody knows which of those who failed still live.
        parts = step.fight.with_detachments(one.id)[1:]
        alike = (effects[0].name, effects[0].holder)
        earlier = [part.id for part in parts if any((held.name, held.holder) == alike for held in part.effects)]
        Detach(one, failures, effects=tuple(effects), by_spell=True).play(step, joining=earlier)
