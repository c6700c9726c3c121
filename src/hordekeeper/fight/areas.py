"""An area falling on hordes, monsters and characters."""

from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.xp import DESTROY_UNDEAD_LEVEL
from hordekeeper.fight import ranks
from hordekeeper.fight.combatants import Character, Combatant, Effect, Horde, Member, Monster
from hordekeeper.fight.detachments import Detach
from hordekeeper.fight.effects import Affect, concentrate
from hordekeeper.fight.events import Blasted, Catch, Pool, Toll
from hordekeeper.fight.glory import credit
from hordekeeper.fight.harm import endures, harm, unmet_defences
from hordekeeper.fight.records import Area
from hordekeeper.fight.saves import make_saves
from hordekeeper.fight.step import Step
from hordekeeper.fight.wounds import require_standing
from hordekeeper.rules.areas import lethal_damage, settle_area
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import Blow, defend


class Victim(Struct, frozen=True):
    who: int
    caught: int | None = None
    """For a horde, where it differs from the area's count."""
    saved: bool | None = None
    """For one creature. None has a monster roll and a character fail: the players roll their own dice."""


class Cast(Struct, frozen=True):
    area: Area
    victims: tuple[Victim, ...]

    def play(self, step: Step) -> None:
        caster = self.area.caster
        for victim in self.victims:
            if not isinstance(one := step.fight[victim.who], Character):
                require_standing(one)
        if caster and self.area.spell.concentration:
            concentrate(step, caster)
        # Ending the caster's last spell may have merged a detachment that was named as a victim.
        blast(step, self.area, tuple(victim for victim in self.victims if victim.who in step.fight.roster))
        if self.area.spell.lingers and self.area.spell.damage:
            step.note("lingers")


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


def blast(step: Step, area: Area, victims: tuple[Victim, ...]) -> None:
    """Settle an area. Its damage is rolled once for all whom it catches."""
    spell = area.spell
    hit = spell.damage.roll(step.roller) if spell.damage else None
    catches = tuple(_catch(step, area, hit, victim) for victim in victims)
    step.tell(Blasted(area, hit, catches))
    for catch in catches:
        credit(step, catch.toll, hit, area.caster, spell.name)
        if not catch.spared and catch.saved < catch.caught:
            _afflict(step, area, catch)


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


def _catch(step: Step, area: Area, hit: Hit | None, victim: Victim) -> Catch:
    one, spell = step.fight[victim.who], area.spell
    size = min(one.count, victim.caught or area.caught) if isinstance(one, Horde) else 1
    catch = Catch(Toll(one.id, one.count if isinstance(one, Horde) else one.hp), size, int(bool(victim.saved)))
    catch = replace(catch, spared=spared_by(spell, one))
    if catch.spared and (hit is None or spell.hit_point_pool or spell.only_types):
        return catch
    if hit and spell.hit_point_pool:
        asleep = _put_to_sleep(one, hit.total, victim.caught)
        return _disable(step, area, replace(catch, caught=asleep, saved=0), asleep)
    if spell.save and not area.heroic and victim.saved is None and not isinstance(one, Character):
        saves = make_saves(step, one, size, spell.save, area.dc, area.call, spell=spell.is_spell)
        catch = replace(catch, saved=saves.saved, tries=saves.tries, reasons=saves.reasons)
    if hit:
        on_save = defend(hit, one.defences, halved=True) if spell.half else Blow(hit, 0)
        catch = _burn(step, one, catch, defend(hit, one.defences), on_save)
    if spell.removes and not catch.spared:
        return _disable(step, area, catch, max(0, size - catch.saved - catch.toll.slain))
    return catch


def _put_to_sleep(one: Combatant, roll: int, most: int | None) -> int:
    if not isinstance(one, Horde):
        return int(one.hp is not None and one.hp <= roll)
    asleep = min(one.count, roll // one.block.hp)
    if one.members:
        spent = accumulate(member.hp for member in ranks.weakest_first(one))
        asleep = sum(total <= roll for total in spent)
    return min(asleep, most or asleep)


def _burn(step: Step, one: Combatant, catch: Catch, on_fail: Blow, on_save: Blow) -> Catch:
    failed, saved = catch.caught - catch.saved, catch.saved
    catch = replace(catch, on_fail=on_fail, on_save=on_save)
    if not isinstance(one, Horde):
        return replace(catch, toll=harm(step, one, [(on_save if saved else on_fail, 1)]))
    settings, hp = step.fight.settings_of(one), step.fight.hp_each(one)
    toll = replace(catch.toll, damage=failed * on_fail.dealt + saved * on_save.dealt)
    if one.members is None:
        groups = (failed, on_fail.dealt), (saved, on_save.dealt)
        slain, tally = settle_area(one.count, one.tally, *groups, hp, settings)
        after = replace(one, count=one.count - slain, tally=tally)
        toll = replace(toll, pool=Pool(hp, one.tally, tally))
        lethal = lethal_damage(hp, settings, failed=True), lethal_damage(hp, settings, failed=False)
        catch = replace(catch, lethal=lethal)
    else:
        ranked = ranks.weakest_first(one)
        living = ranked[catch.caught :]
        for place, member in enumerate(ranked[: catch.caught]):
            blow = on_fail if place < failed else on_save
            if blow.dealt < lethal_damage(member.hp, settings, failed=place < failed):
                living.append(Member(member.number, member.hp - blow.dealt))
            elif endures(one, blow, step.roller):
                living.append(Member(member.number, 1))
                toll = replace(toll, endured=toll.endured + 1)
        after = ranks.with_members(one, living)
    slain = one.count - after.count
    step.put(replace(after, slain=one.slain + slain))
    toll = replace(toll, left=after.count, slain=slain, to_next_kill=step.fight.to_next_kill(after))
    return replace(catch, toll=replace(toll, unmet=unmet_defences(one, [on_fail])))


def _disable(step: Step, area: Area, catch: Catch, number: int) -> Catch:
    """Take those who failed, and still live, out of the fight."""
    one, toll = step.fight[catch.toll.who], catch.toll
    if isinstance(one, Character) or not number:
        return catch
    if isinstance(one, Monster):
        step.put(replace(one, hp=0) if area.destroys else replace(one, removed=True, held_by=_holder(area)))
    else:
        step.put(ranks.slay(one, number) if area.destroys else ranks.send_away(one, number, _holder(area)))
        toll = replace(toll, left=one.count - number, to_next_kill=step.fight.to_next_kill(one))
    toll = replace(toll, slain=toll.slain + number) if area.destroys else replace(toll, removed=number)
    return replace(catch, toll=toll)


def _holder(area: Area) -> int | None:
    return area.caster if area.spell.concentration else None


def _afflict(step: Step, area: Area, catch: Catch) -> None:
    """What lingers on those who failed: a horde's are set apart, to carry the condition."""
    one, spell = step.fight[catch.toll.who], area.spell
    if area.destroys and not isinstance(one, Character) and (cr := one.block.cr):
        level = DESTROY_UNDEAD_LEVEL.get(cr)
        step.note("destroy_level" if level else "destroy_beyond", one.id, numbers=(level or 0,), text=cr)
    condition = spell.condition or ("incapacitated" if spell.removes else None)
    if not condition or not one.standing or (spell.removes and not isinstance(one, Character)):
        return
    effect = Effect(condition, caster=_holder(area))
    if not isinstance(one, Horde):
        Affect(((one.id, effect),)).play(step)
    elif not spell.damage and not one.has(condition):
        # Damage is pooled, so which of a damaging spell's victims live to suffer its condition is unknown.
        earlier = [part.id for part in step.fight.troop(one.id)[1:] if effect in part.effects]
        Detach(one, catch.caught - catch.saved, effects=(effect,), by_spell=True).play(step, joining=earlier)
