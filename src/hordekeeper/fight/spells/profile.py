"""What a spell would do, worked out with no dice. The forecast asks the same questions as the engine."""

from msgspec.structs import replace

from hordekeeper.bestiary.spell import TURN_UNDEAD, Lingering, Spell
from hordekeeper.bestiary.statblock import Attack, Rider, SaveAction, Until
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Combatant
from hordekeeper.fight.model.effects import Effect, Save, Timer
from hordekeeper.fight.model.records import THE_BEARER, Area
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules import limits
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.rules.damage import Damage, Hit, Part
from hordekeeper.rules.defences import defend
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.effects import modifier_of
from hordekeeper.rules.vocabulary import Condition

_CANTRIP_GAINS = (5, 11, 17)
_MARKS = ("hexed", "marked")


def creature_type(one: Combatant) -> str | None:
    return "humanoid" if isinstance(one, Character) else one.block.type


def spared_by(spell: Spell, one: Combatant) -> str | None:
    """Why a spell's condition does not touch this creature, if it does not."""
    kind = creature_type(one)
    # A homebrew monster of no stated type is whatever the GM needs it to be.
    if kind and spell.only_types and kind not in spell.only_types:
        return f"not {' or '.join(spell.only_types)}"
    if kind in spell.spares_types:
        return kind
    immunities = () if isinstance(one, Character) else one.block.condition_immunities
    conditions = spell.spares if spell.removes else (*spell.spares, spell.condition)
    return next((f"immune: {name}" for name in immunities if name in conditions), None)


def is_untouched(spell: Spell, one: Combatant) -> bool:
    """Whether it neither saves nor takes damage. An immunity spares it only the condition of a damaging spell."""
    reason = spared_by(spell, one)
    if reason is None:
        return False
    return not spell.damage or spell.hit_point_pool or not reason.startswith("immune")


def hurts(spell: Spell, one: Combatant) -> bool:
    """Whether its best roll would deal this creature any damage."""
    if not spell.damage or spell.hit_point_pool or is_untouched(spell, one):
        return False
    amounts = tuple((highest_roll(dice), kind) for kind, dice in spell.damage.by_type.items())
    return defend(Hit(amounts, spell.damage.qualities), one.defences).dealt > 0


def disables(spell: Spell, one: Combatant) -> bool:
    """Whether failing its save keeps this creature from fighting."""
    if spell.hit_point_pool or spared_by(spell, one):
        return False
    return spell.removes or any(modifier_of(name).incapacitates for name in effect_names(spell))


def is_hostile(spell: Spell) -> bool:
    """Whether it is meant for an enemy."""
    harms = spell.save or spell.damage or spell.removes or spell.most_hp or spell.shape
    return bool(harms) or spell.effect in _MARKS


def most_caught(fight: Fight, spell: Spell) -> int:
    """How many of a horde a spell reaches, unless the GM says otherwise."""
    return fight.caught_by(spell) or limits.HORDE.most


def highest_roll(dice: Dice) -> int:
    return dice.bonus + sum(count * sides for count, sides in dice.pools)


def effect_names(spell: Spell) -> list[str]:
    """What an individual who fails suffers. Where a pooled horde's would be removed, it is incapacitated."""
    names = [name for name in (spell.condition, spell.effect) if name]
    acts_on = spell.effect or spell.condition == "frightened"  # it flees, or has another shape
    if spell.removes and not acts_on and not any(modifier_of(name).incapacitates for name in names):
        names.append("incapacitated")
    return names


def effects_of(fight: Fight, area: Area, bearer: int) -> list[Effect]:
    """The effects that an area gives one who fails, each with all that ends it."""
    spell, holder = area.spell, area.holder
    ability = spell.repeated_save or spell.save
    repeats = spell.save_ends or spell.worsens_to
    hurts_caster = spell.prompt and any("{caster}" in command for _, command in spell.prompt.offers)
    effect = Effect(
        "",
        _timer(fight, area, bearer),
        caster=holder.id if holder else None,
        caster_member=holder.member if holder else None,
        source=spell.name,
        save_ends=Save(ability, area.dc, spell.is_spell, worsens_to=spell.worsens_to) if repeats and ability else None,
        damage_ends=spell.damage_ends,
        cast_by=area.caster if hurts_caster or spell.name == TURN_UNDEAD else None,
    )
    return [replace(effect, name=name) for name in effect_names(spell)]


def _timer(fight: Fight, area: Area, bearer: int) -> Timer | None:
    if timer := area.timer or _until(area.spell.until, None, area.caster):
        return replace(timer, who=fight.turn_of(timer.who or bearer))
    if not (rounds := area.spell.rounds):
        return None
    return Timer(fight.turn_of(area.caster or bearer), "end" if rounds == 1 else "start", rounds)


def timing(area: Area) -> Lingering:
    """A spell that the bestiary does not know as a zone acts at the start of the turn."""
    return area.spell.lingers or Lingering()


def on_later_turns(area: Area) -> Area:
    """Some zones allow a save only when they are cast."""
    return area if timing(area).save else replace(area, spell=replace(area.spell, save=None))


def spell_dc(caster: Combatant) -> int | None:
    if isinstance(caster, Character) and caster.dc is not None:
        return caster.dc
    casting = uses.spellcasting(caster)
    return casting.dc if casting else None


def as_cast_by(caster: Combatant | None, spell: Spell, level: int | None = None, source: str = "") -> Spell:
    """A spell at the level asked for, else at that of the caster's list or slot, with the caster's modifier added.

    `adds_modifier` stays set where the modifier is unknown.
    """
    casting = uses.spellcasting(caster) if caster else None
    if caster and not level:
        known = uses.known_spell(caster, spell.name, source)
        level = (known.level if known else None) or uses.slot_for(caster, spell)
    if spell.level == 0:
        caster_level = caster.level if isinstance(caster, Character) else casting.level if casting else None
        spell = _upcast(spell, len([gain for gain in _CANTRIP_GAINS if gain <= (caster_level or 1)]))
    elif spell.level and level:
        spell = replace(_upcast(spell, level - spell.level), level=level)
    if spell.adds_modifier and casting:
        return replace(_with_dice(spell, Dice(casting.modifier)), adds_modifier=False)
    return spell


def _upcast(spell: Spell, levels: int) -> Spell:
    upcast = spell.upcast
    if not upcast or (gains := levels // upcast.every) < 1:
        return spell
    if dice := upcast.dice:
        added = Dice(dice.bonus * gains, tuple((count * gains, sides) for count, sides in dice.pools))
        spell = _with_dice(spell, added, each_part=upcast.each_part)
    return replace(spell, targets=spell.targets + upcast.targets * gains)


def _with_dice(spell: Spell, more: Dice, *, each_part: bool = False) -> Spell:
    if spell.healing:
        return replace(spell, healing=_sum(spell.healing, more))
    if spell.temp_hp:
        return replace(spell, temp_hp=_sum(spell.temp_hp, more))
    if spell.max_hp:
        return replace(spell, max_hp=_sum(spell.max_hp, more))
    if not spell.damage:
        return spell
    parts = (
        Part(_sum(part.dice, more), part.type) if each_part or place == 0 else part
        for place, part in enumerate(spell.damage.parts)
    )
    return replace(spell, damage=replace(spell.damage, parts=tuple(parts)))


def _sum(dice: Dice, more: Dice) -> Dice:
    """`8d6` and `2d6` make `10d6`."""
    counts: dict[int, int] = {}
    for count, sides in dice.pools + more.pools:
        counts[sides] = counts.get(sides, 0) + count
    return Dice(dice.bonus + more.bonus, tuple((count, sides) for sides, count in counts.items()))


def spell_attack(caster: Combatant, spell: Spell) -> Attack | None:
    """A monster's spell as an attack, if it is one and its bonus is known. It makes `spell.targets` of them."""
    casting = uses.spellcasting(caster)
    if not spell.attack or not casting or casting.attack is None:
        return None
    until = spell.until or ("own turn end" if spell.rounds == 1 else None)
    damage = spell.damage or Damage()
    return Attack(spell.name, casting.attack, damage, spell.attack, condition=spell.condition, until=until)


def area_of(action: SaveAction | Rider, name: str, user: int | None = None) -> Area:
    """A monster's save action, or the save that its hit calls for, in the form of a spell."""
    spell = Spell(
        name,
        save=action.ability,
        damage=action.damage,
        half=action.half,
        condition=action.condition,
        save_ends=action.save_ends,
        rounds=action.rounds,
        is_spell=False,
    )
    area = Area(spell, 1, action.dc, caster=user, timer=_until(action.until, action.condition, user))
    if isinstance(action, Rider):
        return area
    spell = replace(spell, shape="radius" if action.size else None, spares_types=action.spares_types)
    return replace(area, spell=spell, caught=CAUGHT[action.size] if action.size else action.targets)


def condition_of(attack: Attack, user: int | None = None) -> Area:
    """The condition that every hit of an attack gives, in the form of a spell."""
    spell = Spell(attack.name, condition=attack.condition, is_spell=False)
    return Area(spell, 1, caster=user, timer=_until(attack.until, attack.condition, user))


def _until(until: Until | None, condition: Condition | None, user: int | None) -> Timer | None:
    """Whoever is knocked prone is taken to stand up as its turn starts."""
    if until is None:
        return Timer(THE_BEARER) if condition == "prone" else None
    who = user if user and until.startswith("own") else THE_BEARER
    return Timer(who, "start" if until.endswith("start") else "end")
