"""Spells, plain areas and zones."""

from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import IllegalError, MalformedError
from hordekeeper.fight.mechanics.zones import CreateZone
from hordekeeper.fight.model.combatants import Character, Monster
from hordekeeper.fight.model.naming import checked
from hordekeeper.fight.spells.casting import Cast
from hordekeeper.fight.step import Action
from hordekeeper.language.catalogue import spell_terms
from hordekeeper.language.commands import phrases
from hordekeeper.language.commands.spells import building, casters, figures, zones
from hordekeeper.language.commands.spells.aim import RULES, read_aim
from hordekeeper.language.context import Context
from hordekeeper.language.matching import either, nearest
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import AREA, NAME, SPELL
from hordekeeper.language.parsing.nodes import ParseNode

PLAIN = Spell("area", "radius", 0, save="dex", half=True, is_spell=False)


@command(
    "cast",
    "SPELL _aim*",
    "fireball 28",
    "fireball 28 x20 dc 15 by Mira",
    "fireball 28 dc 15 on 8 skeletons, wight, Bram saved",
    "fireball level 5 by Mira",
    "hypnotic pattern by Mira",
    "hold monster on dragon by Mira",
    "magic missile 4 4 5 on wight",
    "cure wounds 9 on Bram",
    "wight: fireball dc 14 on Ana, Bram saved",
    "turn undead",
    "turn undead destroy",
    "web",
    prefix=True,
    rules=RULES,
)
def spell(node: ParseNode, context: Context) -> Action:
    """Cast any SRD spell; its name alone will do. Without damage it is rolled. It takes the options of `area`. A name
    before a colon is the caster."""
    return building.build_spell(node, context, phrases.listed_spell(node.required(SPELL)))


@command(
    "area",
    "_aim+",
    "area large 28 fire",
    "area short line 20 con negates",
    "area x12 14 nosave",
    "area medium 18 adv up",
    "area large 28 heroic",
    "area large 14 dc 15 rolls 14 7",
    "area small disable",
    "area small prone",
    prefix=True,
    rules=RULES,
)
def area(node: ParseNode, context: Context) -> Action:
    """Use any area. Tiny catches 2, small 4, medium 8, large 16, huge 32, a short line 6 and a long line 8. `and`
    catches others as well as the horde, and `on` catches only them."""
    aim = read_aim(node, context, rolls=True)
    if not aim.targets:
        context.require_clear_role((Character, Monster), casters.said(node))
    named = casters.named_caster(node, context, PLAIN, aim) or casters.unnamed_caster(node, context, PLAIN, aim)
    caster = casters.caster_ref(context.fight, named, PLAIN) if named else None
    usual = replace(figures.usual_area(node, context.fight, PLAIN, caster), caught=0)
    called = figures.require_effect(figures.as_called(node, aim, usual))
    return Cast(called, building.targets_of(node, context, called.spell, aim, caster))


@command(
    "zone",
    '(AREA | NAME)? (_option | _more)* (("on" | "and") (_option | _more | target | "on" | "and")*)?',
    "zone spirit guardians 18 x8 by Ana",
    "zone spirit guardians 18 on 8 skeletons, wight by Ana",
    "zone wall of fire 22 by Mira",
    "zone burning oil 7 fire x6",
    "zone spirit guardians off",
    "zone off",
    prefix=True,
    rules=RULES,
    _more='"homebrew" | "off"',
)
def zone(node: ParseNode, context: Context) -> Action:
    """Raise an area that takes effect once in each turn of those whom it covers. Say it again to change it: `on`
    says whom it covers now, and `and` adds to them."""
    listed = phrases.listed_spell(node.required(AREA)) if node.has(AREA) else None
    name = listed.name if listed else checked(node.get(NAME) or "zone")
    if node.has("off"):
        return zones.build_ending(node, context, name if listed or node.has(NAME) else None)
    if listed and not node.has("homebrew"):
        return zones.build_zone(node, context, listed)
    known = any(zone.area.spell.name == name for zone in context.fight.zones)
    if (
        not node.has("homebrew")
        and not known
        and (near := nearest(name, spell_terms(context.fight.edition), cutoff=0.85))
    ):
        raise MalformedError(f"Did you mean {either(near)}? For a zone of your own, add `homebrew`.")
    return zones.build_zone(node, context, replace(PLAIN, name=name, concentration=node.has("by")))


@command("keep", '("up" | AREA)*', "keep")
def keep(node: ParseNode, context: Context) -> Action:
    """Keep up the lasting spell that was last cast once, as a zone on those whom it caught."""
    once = context.fight.cast_once
    if not once or (node.has(AREA) and node.required(AREA)[1] != once.area.spell.name):
        raise IllegalError("No such spell was just cast. Raise one with `zone`, as in `zone spirit guardians 14`.")
    return CreateZone(once.area, zones.still_there(context.fight, once.covers), once)
