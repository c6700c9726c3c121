"""An area falling on hordes, monsters and characters."""

from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.xp import DESTROY_UNDEAD_LEVEL
from hordekeeper.fight import events
from hordekeeper.fight.actions.detachments import Detach
from hordekeeper.fight.actions.effects import AddEffects, concentrate
from hordekeeper.fight.events import AreaResolved, AreaResult, Pool, Toll
from hordekeeper.fight.model import members
from hordekeeper.fight.model.checks import require_standing
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.resolving.damage import deal_damage, skipped_defences, survives
from hordekeeper.fight.resolving.saves import make_saves
from hordekeeper.fight.resolving.score import credit
from hordekeeper.fight.step import Step
from hordekeeper.rules.areas import lethal_damage, settle_area
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import DamageTaken, defend


class AreaTarget(Struct, frozen=True):
    who: int
    caught: int | None = None
    """For a horde, where it differs from the area's count."""
    saved: bool | None = None
    """For one creature. None has a monster roll and a character fail: the players roll their own dice."""


class Cast(Struct, frozen=True):
    area: Area
    targets: tuple[AreaTarget, ...]

    def play(self, step: Step) -> None:
        caster = self.area.caster
        for target in self.targets:
            if not isinstance(one := step.fight[target.who], Character):
                require_standing(one)
        if caster and self.area.spell.concentration:
            concentrate(step, caster)
        # Ending the caster's last spell may have merged a detachment that was named as a victim.
        resolve_area(step, self.area, tuple(target for target in self.targets if target.who in step.fight.roster))
        if self.area.spell.lingers and self.area.spell.damage:
            step.tell(events.CouldLinger())


class UseAction(Struct, frozen=True):
    """A monster's breath, or another of its actions that calls for a save."""

    user: Horde | Monster
    cast: Cast
    recharges: bool = False

    def play(self, step: Step) -> None:
        require_standing(user := self.user)
        if self.recharges and isinstance(user, Monster):
            step.put(replace(user, spent=tuple({*user.spent, self.cast.area.spell.name})))
        self.cast.play(step)


def resolve_area(step: Step, area: Area, targets: tuple[AreaTarget, ...]) -> None:
    """Settle an area. Its damage is rolled once for all whom it catches."""
    spell = area.spell
    hit = spell.damage.roll(step.roller) if spell.damage else None
    results = tuple(_catch(step, area, hit, target) for target in targets)
    step.tell(AreaResolved(area, hit, results))
    for result in results:
        credit(step, result.toll, hit, area.caster, spell.name)
        if not result.spared and result.saved < result.caught:
            _afflict(step, area, result)


def spared_by(spell: Spell, one: Combatant) -> str | None:
    """Why a spell's condition does not touch this creature, if it does not."""
    kind = "humanoid" if isinstance(one, Character) else one.block.type
    # A homebrew monster of no stated type is whatever the GM needs it to be.
    if kind and spell.only_types and kind not in spell.only_types:
        return f"not {' or '.join(spell.only_types)}"
    if kind in spell.spares_types:
        return kind
    immunities = () if isinstance(one, Character) else one.block.condition_immunities
    conditions = spell.spares if spell.removes else (*spell.spares, spell.condition)
    return next((f"immune: {name}" for name in immunities if name in conditions), None)


def _catch(step: Step, area: Area, hit: Hit | None, target: AreaTarget) -> AreaResult:
    one, spell = step.fight[target.who], area.spell
    size = min(one.count, target.caught or area.caught) if isinstance(one, Horde) else 1
    result = AreaResult(Toll(one.id, one.count if isinstance(one, Horde) else one.hp), size, int(bool(target.saved)))
    result = replace(result, spared=spared_by(spell, one))
    if result.spared and (hit is None or spell.hit_point_pool or spell.only_types):
        return result
    if hit and spell.hit_point_pool:
        asleep = _put_to_sleep(one, hit.total, target.caught)
        return _disable(step, area, replace(result, caught=asleep, saved=0), asleep)
    if spell.save and not area.heroic and target.saved is None and not isinstance(one, Character):
        saves = make_saves(step, one, size, spell.save, area.dc, area.options, spell=spell.is_spell)
        result = replace(result, saved=saves.saved, rolls=saves.rolls, reasons=saves.reasons)
    if hit:
        on_save = defend(hit, one.defences, halved=True) if spell.half else DamageTaken(hit, 0)
        result = _damage(step, one, result, defend(hit, one.defences), on_save)
    if spell.removes and not result.spared:
        return _disable(step, area, result, max(0, size - result.saved - result.toll.slain))
    return result


def _put_to_sleep(one: Combatant, roll: int, most: int | None) -> int:
    if not isinstance(one, Horde):
        return int(one.hp is not None and one.hp <= roll)
    asleep = min(one.count, roll // one.block.hp)
    if one.members:
        spent = accumulate(member.hp for member in members.weakest_first(one))
        asleep = sum(total <= roll for total in spent)
    return min(asleep, most or asleep)


def _damage(step: Step, one: Combatant, result: AreaResult, on_fail: DamageTaken, on_save: DamageTaken) -> AreaResult:
    failed, saved = result.caught - result.saved, result.saved
    result = replace(result, on_fail=on_fail, on_save=on_save)
    if not isinstance(one, Horde):
        return replace(result, toll=deal_damage(step, one, [(on_save if saved else on_fail, 1)]))
    settings, hp = step.fight.settings_of(one), step.fight.hp_each(one)
    toll = replace(result.toll, damage=failed * on_fail.dealt + saved * on_save.dealt)
    if one.members is None:
        groups = (failed, on_fail.dealt), (saved, on_save.dealt)
        slain, tally = settle_area(one.count, one.tally, *groups, hp, settings)
        after = replace(one, count=one.count - slain, tally=tally)
        toll = replace(toll, pool=Pool(hp, one.tally, tally))
        lethal = lethal_damage(hp, settings, failed=True), lethal_damage(hp, settings, failed=False)
        result = replace(result, lethal=lethal)
    else:
        ranked = members.weakest_first(one)
        living = ranked[result.caught :]
        for place, member in enumerate(ranked[: result.caught]):
            taken = on_fail if place < failed else on_save
            if taken.dealt < lethal_damage(member.hp, settings, failed=place < failed):
                living.append(replace(member, hp=member.hp - taken.dealt))
            elif survives(one, taken, step.roller):
                living.append(replace(member, hp=1))
                toll = replace(toll, survived=toll.survived + 1)
        after = members.with_members(one, living)
    slain = one.count - after.count
    step.put(replace(after, slain=one.slain + slain))
    toll = replace(toll, left=after.count, slain=slain, to_next_kill=step.fight.to_next_kill(after))
    return replace(result, toll=replace(toll, skipped_defences=skipped_defences(one, [on_fail])))


def _disable(step: Step, area: Area, result: AreaResult, number: int) -> AreaResult:
    """Take those who failed, and still live, out of the fight."""
    one, toll = step.fight[result.toll.who], result.toll
    if isinstance(one, Character) or not number:
        return result
    if isinstance(one, Monster):
        step.put(replace(one, hp=0) if area.destroys else replace(one, removed=True, held_by=_holder(area)))
    else:
        step.put(members.slay(one, number) if area.destroys else members.remove(one, number, _holder(area)))
        toll = replace(toll, left=one.count - number, to_next_kill=step.fight.to_next_kill(one))
    toll = replace(toll, slain=toll.slain + number) if area.destroys else replace(toll, removed=number)
    return replace(result, toll=toll)


def _holder(area: Area) -> int | None:
    return area.caster if area.spell.concentration else None


def _afflict(step: Step, area: Area, result: AreaResult) -> None:
    """What lingers on those who failed: a horde's are set apart, to carry the condition."""
    one, spell = step.fight[result.toll.who], area.spell
    if area.destroys and not isinstance(one, Character) and (cr := one.block.cr):
        level = DESTROY_UNDEAD_LEVEL.get(cr)
        step.tell(events.DestroyNeedsLevel(one.id, level, cr) if level else events.DestroyImpossible(one.id, cr))
    condition = spell.condition or ("incapacitated" if spell.removes else None)
    if not condition or not one.standing or (spell.removes and not isinstance(one, Character)):
        return
    effect = Effect(condition, caster=_holder(area))
    if not isinstance(one, Horde):
        AddEffects(((one.id, effect),)).play(step)
    elif not spell.damage and not one.has(condition):
        # Damage is pooled, so which of a damaging spell's victims live to suffer its condition is unknown.
        earlier = [part.id for part in step.fight.with_detachments(one.id)[1:] if effect in part.effects]
        Detach(one, result.caught - result.saved, effects=(effect,), by_spell=True).play(step, joining=earlier)
