"""A spell's figures as the GM called them: its level, its roll, its save and its size."""

from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import IllegalError, MalformedError, MissingFigureError
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.effects import Ref, Timer
from hordekeeper.fight.model.records import NO_OPTIONS, THE_BEARER, Area
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.profile import as_cast_by, highest_roll, most_caught, spell_dc
from hordekeeper.language.commands import phrases
from hordekeeper.language.commands.spells.aim import Aim
from hordekeeper.language.matching import either
from hordekeeper.language.parsing.kinds import ABILITY, CONDITION, NUMBER, SIZE, TYPE
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.effects import ENERGY_TYPES, modifier_of, protected_from
from hordekeeper.rules.vocabulary import DamageType

_HIGHEST_LEVEL = 9


def usual_area(node: ParseNode, fight: Fight, spell: Spell, caster: Ref | None, source: str = "") -> Area:
    """A spell as that caster casts it, before the GM's own figures."""
    level = node.after("level", NUMBER)
    if level is not None and not (spell.level and spell.level <= level <= _HIGHEST_LEVEL):
        levels = f"from level {spell.level} to {_HIGHEST_LEVEL}" if spell.level else "with no slot, so it has no level"
        raise MalformedError(f"{spell.name} is cast {levels}.")
    one = bearers.creature(fight, caster) if caster else None
    typed = [casting.spell for casting in one.casts] if isinstance(one, Character) else []
    own = next((each for each in typed if each.name == spell.name and each.damage != spell.damage), None)
    if own and not level:
        spell = replace(spell, damage=own.damage, adds_modifier=False)
    else:
        spell = as_cast_by(one, spell, level, source)
    if caster and isinstance(one, Horde) and caster.member is None:
        spell = replace(spell, concentration=False)  # a horde cannot concentrate
    who, member = caster or (None, None)
    return Area(spell, most_caught(fight, spell), spell_dc(one) if one else None, caster=who, caster_member=member)


def as_called(node: ParseNode, aim: Aim, area: Area) -> Area:
    """With whatever the GM said in place of the usual figures. An area that catches 0 has no size of its own."""
    caught = aim.caught or (CAUGHT[node.required(SIZE)] if node.has(SIZE) else area.caught)
    if not caught and (aim.adds or not aim.targets):
        raise MissingFigureError(f"How big is it? Say {either(CAUGHT)}, or a count such as `x10`.")
    options, rounds = phrases.read_roll_options(node), phrases.read_rounds(node)
    could_be_the_roll = area.spell.damage or area.spell.healing or area.spell.temp_hp or not area.spell.is_spell
    if rounds and could_be_the_roll and not node.choice("rounds", "minutes"):
        raise MalformedError(
            f"Is {rounds} the roll, or how long it lasts? Leave out “for”, or say `for {rounds} rounds`."
        )
    dc = node.after("dc", NUMBER)
    return replace(
        area,
        spell=_with_overrides(node, _with_roll(node, aim, area.spell)),
        caught=caught or 1,
        dc=area.dc if dc is None else dc,
        options=area.options if options == NO_OPTIONS else options,
        heroic=area.heroic or node.has("heroic"),
        destroys=area.destroys or node.has("destroy"),
        timer=Timer(area.caster or THE_BEARER, turns=rounds) if rounds else area.timer,
    )


def strikes(spell: Spell) -> bool:
    """Whether its damage comes as hits, each rolled by itself."""
    return bool(spell.attack or spell.darts) and spell.damage is not None and not spell.save and not spell.shape


def read_hits(node: ParseNode, aim: Aim, spell: Spell) -> tuple[Damage, ...]:
    if not strikes(spell) or not spell.damage:
        return ()
    hits = [phrases.with_damage(spell, _typed(node, hit, None)).damage or Damage() for hit in aim.hits]
    sure_darts = spell.darts and not spell.attack
    if sure_darts and len(hits) == 1 and hits[0].average.total <= highest_roll(spell.damage.parts[0].dice):
        return tuple(hits * spell.targets)  # one roll for every dart
    return tuple(hits)


def _typed(node: ParseNode, hit: ParseNode, usual: DamageType | None) -> Damage:
    typed, kind = phrases.read_damage(hit), node.get(TYPE) or usual
    parts = typed.critical.parts if "critical" in typed.qualities else typed.parts
    return Damage(tuple(Part(part.dice, part.type or kind) for part in parts), typed.qualities)


def _with_roll(node: ParseNode, aim: Aim, spell: Spell) -> Spell:
    if not aim.hits or strikes(spell):
        spell = replace(spell, adds_modifier=spell.adds_modifier and not aim.hits)
        if node.has(TYPE) and spell.damage:
            parts = tuple(Part(part.dice, node.get(TYPE)) for part in spell.damage.parts)
            return replace(spell, damage=replace(spell.damage, parts=parts))
        return spell
    if len(aim.hits) > 1:
        first, second = (hit.spelling for hit in aim.hits[:2])
        raise MalformedError(f"Say “{first}” or “{second}”, not both. For a count say `x8`, and for a DC `dc 15`.")
    sears = spell.only_types and not spell.damage and not spell.is_spell
    typed = _typed(node, aim.hits[0], "radiant" if sears else None)
    spell = replace(spell, adds_modifier=False)
    amount = sum((part.dice for part in typed.parts), Dice())
    if spell.healing:
        return replace(spell, healing=amount)
    if spell.temp_hp:
        return replace(spell, temp_hp=amount)
    if spell.is_spell and not spell.damage and typed.parts[0].type is None:
        raise IllegalError(f"{spell.name} has no roll in this edition. To set how many it catches, say `x{typed}`.")
    return phrases.with_damage(spell, typed)


def _with_overrides(node: ParseNode, spell: Spell) -> Spell:
    if spell.name == "Protection from Energy" and (kind := node.get(TYPE)):
        if kind not in ENERGY_TYPES:
            raise IllegalError(f"{spell.name} works against {either(ENERGY_TYPES)}.")
        spell = replace(spell, effect=protected_from(kind))
    if spell.ends and node.has(CONDITION):  # the one to cure
        return replace(spell, ends=tuple(node.all(CONDITION)))
    on_success, conditions = node.choice("half", "negates", "nosave"), tuple(node.all(CONDITION))
    incapacitates = any(modifier_of(name).incapacitates for name in conditions)
    return replace(
        spell,
        save=None if on_success == "nosave" else node.get(ABILITY) or spell.save,
        half=on_success == "half" if on_success else spell.half,
        condition=node.get(CONDITION) or spell.condition,
        removes=spell.removes or node.has("disable") or node.has("destroy") or incapacitates,
        spares=spell.spares + conditions,
        save_ends=spell.save_ends or node.has("ends"),
    )


def require_effect(area: Area) -> Area:
    if not (area.spell.damage or area.spell.removes or area.spell.condition):
        raise MissingFigureError("How much damage? Add it, as in `28 fire`, or say `disable` or a condition.")
    return area
