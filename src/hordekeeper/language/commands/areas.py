"""Spells, plain areas, zones, and monsters' own save-based actions."""

from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import IllegalError, MalformedError, MissingFigureError
from hordekeeper.fight.mechanics.zones import CreateZone, EndZones
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.naming import checked
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.resolving.areas import AreaTarget, Cast, UseAction
from hordekeeper.fight.step import Action
from hordekeeper.language.catalogue import spell_terms
from hordekeeper.language.commands import phrases
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Term, best, either, nearest
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import ABILITY, ACTION, CONDITION, NAME, NUMBER, SIZE, SPELL, TYPE, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.vocabulary import ABILITIES, DamageType

PLAIN = Spell("area", "radius", 0, save="dex", half=True, is_spell=False)


@command(
    "cast",
    "SPELL (_area | _victims)*",
    "fireball 28",
    "fireball 28 x20 dc 15 by Mira",
    "fireball 28 dc 15 and wight, Bram saved",
    "hypnotic pattern by Mira",
    "turn undead",
    "turn undead destroy",
    "web",
    prefix=True,
)
def spell(node: ParseNode, context: Context) -> Action:
    """Cast an SRD area spell; its name alone will do. Without damage it is rolled. It takes the options of `area`."""
    cast = phrases.listed_spell(node.required(SPELL))
    return Cast(_area(node, context, cast, context.fight.caught_by(cast)), _victims(node, context))


@command(
    "area",
    "(_area | _victims)+",
    "area large 28 fire",
    "area short line 20 con negates",
    "area x12 14 nosave",
    "area medium 18 adv up",
    "area large 28 heroic",
    "area large 14 dc 15 rolls 14 7",
    "area small disable",
    "area small prone",
    prefix=True,
)
def area(node: ParseNode, context: Context) -> Action:
    """Use any area. Tiny catches 2, small 4, medium 8, large 16, huge 32, a short line 6 and a long line 8. `and`
    catches others as well as the horde, and `on` catches only them."""
    return Cast(_area(node, context, PLAIN, 1 if node.has("on") else None), _victims(node, context))


@command(
    "zone",
    '(SPELL | NAME)? (_area | "homebrew" | "off")*',
    "zone spirit guardians 18 x8 by Ana",
    "zone wall of fire 22 by Mira",
    "zone burning oil 7 fire x6",
    "zone spirit guardians off",
    "zone off",
    prefix=True,
)
def zone(node: ParseNode, context: Context) -> Action:
    """Raise an area that bites once in each of the horde's turns. Say it again to change its figures."""
    listed = phrases.listed_spell(node.required(SPELL)) if node.has(SPELL) else None
    name = listed.name if listed else checked(node.get(NAME) or "zone")
    if node.has("off"):
        return _end_zones(context, name if node.has(SPELL) or node.has(NAME) else None, phrases.credited(node))
    if listed and not node.has("homebrew"):
        return CreateZone(_area(node, context, listed, context.fight.caught_by(listed)), context.horde())
    if not node.has("homebrew") and (near := nearest(name, spell_terms(context.fight.edition), cutoff=0.85)):
        raise MalformedError(f"Did you mean {either(near)}? For a zone of your own, add `homebrew`.")
    homebrew = replace(PLAIN, name=name, concentration=node.has("by"))
    return CreateZone(_area(node, context, homebrew, None), context.horde())


def _end_zones(context: Context, name: str | None, caster: Combatant | None) -> EndZones:
    zones = [zone for zone in context.fight.zones if not caster or zone.area.caster == caster.id]
    if name:
        terms = [Term(zone.area.spell.name, zone) for zone in zones]
        zones = [term.value for term in best(name.split(), terms, whole=True).terms]
    if not zones:
        raise IllegalError(f"There is no {name or 'zone'} to end.")
    return EndZones(tuple(zones))


@command(
    "use",
    'ACTION (_area | "on" | "and" | "," | victim)*',
    "dragon: use fire breath Ana saved, Bram",
    "dragon: breath 56 Ana, guards x8",
    prefix=True,
)
def use(node: ParseNode, context: Context) -> Action:
    """Use a monster's save-based action; its name alone will do. Name who is caught, and mark who `saved`."""
    user, action = context.attacker(), node.required(ACTION)
    if not node.has("victim"):
        raise MissingFigureError(
            f"{action.name} calls for a DC {action.dc} {ABILITIES[action.ability]} save. "
            "Add who is caught, with `saved` after each who made it."
        )
    deed = replace(PLAIN, name=action.name, save=action.ability, damage=action.damage, half=action.half)
    caught = CAUGHT[action.size] if action.size else 1
    called = _area(node, context, replace(deed, condition=action.condition), caught, user)
    return UseAction(user, Cast(replace(called, dc=called.dc or action.dc), _named(node)), bool(action.recharge))


def _area(node: ParseNode, context: Context, cast: Spell, caught: int | None, user: Combatant | None = None) -> Area:
    if not user and not node.has("on"):
        context.require_clear_role((Character, Monster), f"{node.verb} {node.spelling}".strip())
    # A count after one creature's name can only have been meant for the horde.
    stray = [phrases.times(one) for one in node.phrases("victim") if not isinstance(one.required(WHO).one, Horde)]
    caught = (
        phrases.times(node)
        or next(filter(None, stray), None)
        or (CAUGHT[node.required(SIZE)] if node.has(SIZE) else caught)
    )
    if caught is None:
        raise MissingFigureError(f"How big is it? Say {either(CAUGHT)}, or a count such as `x10`.")
    acting = context.fight.acting
    caster = user or phrases.credited(node) or (acting if isinstance(acting, Character) else None)
    dc = node.after("dc", NUMBER)
    return Area(
        _as_called(node, cast),
        caught,
        caster.dc if dc is None and isinstance(caster, Character) else dc,
        phrases.read_roll_options(node),
        heroic=node.has("heroic"),
        destroys=node.has("destroy"),
        caster=caster.id if caster else None,
    )


def _as_called(node: ParseNode, cast: Spell) -> Spell:
    """The spell with the GM's overrides."""
    if node.has("hit"):
        typed = phrases.read_damage(node.required_phrase("hit"))
        sears = cast.only_types and not cast.damage
        kind: DamageType | None = node.get(TYPE) or ("radiant" if sears else None)
        typed = Damage(tuple(Part(part.dice, part.type or kind) for part in typed.parts), typed.qualities)
        if cast.is_spell and not cast.damage and typed.parts[0].type is None:
            raise IllegalError(f"{cast.name} has no roll in this edition. To set how many it catches, say `x{typed}`.")
        cast = phrases.with_damage(cast, typed)
    elif node.has(TYPE) and cast.damage:
        parts = tuple(Part(part.dice, node.get(TYPE)) for part in cast.damage.parts)
        cast = replace(cast, damage=replace(cast.damage, parts=parts))
    on_success = node.choice("half", "negates", "nosave")
    cast = replace(
        cast,
        save=None if on_success == "nosave" else node.get(ABILITY) or cast.save,
        half=on_success == "half" if on_success else cast.half,
        condition=node.get(CONDITION) or cast.condition,
        removes=cast.removes or node.has("disable") or node.has("destroy") or _incapacitates(node),
        spares=cast.spares + tuple(node.all(CONDITION)),
    )
    if not (cast.damage or cast.removes or cast.condition):
        raise MissingFigureError("How much damage? Add it, as in `28 fire`, or say `disable` or a condition.")
    return cast


def _incapacitates(node: ParseNode) -> bool:
    return any(Effect(name).modifier.incapacitates for name in node.all(CONDITION))


def _victims(node: ParseNode, context: Context) -> tuple[AreaTarget, ...]:
    named = _named(node)
    if node.has("on") or context.concerned().id in {target.who for target in named}:
        return named
    return (AreaTarget(context.concerned().id), *named)


def _named(node: ParseNode) -> tuple[AreaTarget, ...]:
    targets = node.phrases("victim")
    named = []
    for who, target in zip(phrases.distinct([target.required(WHO) for target in targets]), targets, strict=True):
        result = target.choice("saved", "failed")
        if result and isinstance(target.required(WHO).one, Horde):
            raise IllegalError(f"A horde's saves are counted, so it cannot be marked “{result}”. Try `heroic`.")
        named.append(AreaTarget(who, phrases.times(target), result == "saved" if result else None))
    return tuple(named)
