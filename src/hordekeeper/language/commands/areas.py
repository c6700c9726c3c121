"""Spells, plain areas, zones, and monsters' own save-based actions."""

from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import IllegalError, MalformedError, MissingFigureError
from hordekeeper.fight.areas import Cast, UseAction, Victim
from hordekeeper.fight.combatants import Character, Combatant, Effect, Horde, Monster
from hordekeeper.fight.naming import checked
from hordekeeper.fight.records import Area
from hordekeeper.fight.state import Fight
from hordekeeper.fight.step import Action
from hordekeeper.fight.zones import EndZones, RaiseZone
from hordekeeper.language.catalogue import spell_terms
from hordekeeper.language.commands import phrases
from hordekeeper.language.grammar import command
from hordekeeper.language.matching import Term, best, either, nearest
from hordekeeper.language.said import Said
from hordekeeper.language.scene import Scene
from hordekeeper.rules.areas import CAUGHT, size_of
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
def spell(said: Said, scene: Scene) -> Action:
    """Cast an SRD area spell; its name alone will do. Without damage it is rolled. It takes the options of `area`."""
    cast = phrases.listed_spell(said.get("SPELL"))
    return Cast(_area(said, scene, cast, caught_by(cast, scene.fight)), _victims(said, scene))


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
def area(said: Said, scene: Scene) -> Action:
    """Use any area. Tiny catches 2, small 4, medium 8, large 16, huge 32, a short line 6 and a long line 8. `and`
    catches others as well as the horde, and `on` catches only them."""
    return Cast(_area(said, scene, PLAIN, 1 if said.has("on") else None), _victims(said, scene))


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
def zone(said: Said, scene: Scene) -> Action:
    """Raise an area that bites once in each of the horde's turns. Say it again to change its figures."""
    listed = said.get("SPELL") and phrases.listed_spell(said.get("SPELL"))
    name = listed.name if listed else checked(said.get("NAME") or "zone")
    if said.has("off"):
        return _end_zones(scene, name if said.has("SPELL") or said.has("NAME") else None, phrases.credited(said))
    if listed and not said.has("homebrew"):
        return RaiseZone(_area(said, scene, listed, caught_by(listed, scene.fight)), scene.horde())
    if not said.has("homebrew") and (near := nearest(name, spell_terms(scene.fight.edition), cutoff=0.85)):
        raise MalformedError(f"Did you mean {either(near)}? For a zone of your own, add `homebrew`.")
    homebrew = replace(PLAIN, name=name, concentration=said.has("by"))
    return RaiseZone(_area(said, scene, homebrew, None), scene.horde())


def _end_zones(scene: Scene, name: str | None, caster: Combatant | None) -> EndZones:
    zones = [zone for zone in scene.fight.zones if not caster or zone.area.caster == caster.id]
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
def use(said: Said, scene: Scene) -> Action:
    """Use a monster's save-based action; its name alone will do. Name who is caught, and mark who `saved`."""
    user, action = scene.attacker(), said.get("ACTION")
    if not said.has("victim"):
        raise MissingFigureError(
            f"{action.name} calls for a DC {action.dc} {ABILITIES[action.ability]} save. "
            "Add who is caught, with `saved` after each who made it."
        )
    deed = replace(PLAIN, name=action.name, save=action.ability, damage=action.damage, half=action.half)
    caught = CAUGHT[action.size] if action.size else 1
    called = _area(said, scene, replace(deed, condition=action.condition), caught, user)
    return UseAction(user, Cast(replace(called, dc=called.dc or action.dc), _named(said)), bool(action.recharge))


def caught_by(cast: Spell, fight: Fight) -> int:
    if cast.shape is None:
        return cast.targets
    classic = fight.rule_set == "classic"
    return CAUGHT[(classic and cast.classic_size) or size_of(cast.shape, cast.feet)]


def _area(said: Said, scene: Scene, cast: Spell, caught: int | None, user: Combatant | None = None) -> Area:
    if not user and not said.has("on"):
        scene.require_clear_role((Character, Monster), f"{said.verb} {said.spelling}".strip())
    # A count after one creature's name can only have been meant for the horde.
    stray = [phrases.times(one) for one in said.all("victim") if not isinstance(one.get("WHO").one, Horde)]
    caught = phrases.times(said) or next(filter(None, stray), None) or CAUGHT.get(said.get("SIZE"), caught)
    if caught is None:
        raise MissingFigureError(f"How big is it? Say {either(CAUGHT)}, or a count such as `x10`.")
    acting = scene.fight.acting
    caster = user or phrases.credited(said) or (acting if isinstance(acting, Character) else None)
    dc = said.after("dc")
    return Area(
        _as_called(said, cast),
        caught,
        caster.dc if dc is None and isinstance(caster, Character) else dc,
        phrases.read_call(said),
        heroic=said.has("heroic"),
        destroys=said.has("destroy"),
        caster=caster.id if caster else None,
    )


def _as_called(said: Said, cast: Spell) -> Spell:
    """The spell with the GM's overrides."""
    if said.has("hit"):
        typed = phrases.read_damage(said.get("hit"))
        sears = cast.only_types and not cast.damage
        kind: DamageType | None = said.get("TYPE") or ("radiant" if sears else None)
        typed = Damage(tuple(Part(part.dice, part.type or kind) for part in typed.parts), typed.qualities)
        if cast.is_spell and not cast.damage and typed.parts[0].type is None:
            raise IllegalError(f"{cast.name} has no roll in this edition. To set how many it catches, say `x{typed}`.")
        cast = phrases.with_damage(cast, typed)
    elif said.has("TYPE") and cast.damage:
        parts = tuple(Part(part.dice, said.get("TYPE")) for part in cast.damage.parts)
        cast = replace(cast, damage=replace(cast.damage, parts=parts))
    on_success = said.choice("half", "negates", "nosave")
    cast = replace(
        cast,
        save=None if on_success == "nosave" else said.get("ABILITY") or cast.save,
        half=on_success == "half" if on_success else cast.half,
        condition=said.get("CONDITION") or cast.condition,
        removes=cast.removes or said.has("disable") or said.has("destroy") or _incapacitates(said),
        spares=cast.spares + tuple(said.all("CONDITION")),
    )
    if not (cast.damage or cast.removes or cast.condition):
        raise MissingFigureError("How much damage? Add it, as in `28 fire`, or say `disable` or a condition.")
    return cast


def _incapacitates(said: Said) -> bool:
    return any(Effect(name).modifier.incapacitates for name in said.all("CONDITION"))


def _victims(said: Said, scene: Scene) -> tuple[Victim, ...]:
    named = _named(said)
    if said.has("on") or scene.concerned().id in {victim.who for victim in named}:
        return named
    return (Victim(scene.concerned().id), *named)


def _named(said: Said) -> tuple[Victim, ...]:
    victims = said.all("victim")
    named = []
    for who, victim in zip(phrases.distinct([victim.get("WHO") for victim in victims]), victims, strict=True):
        result = victim.choice("saved", "failed")
        if result and isinstance(victim.get("WHO").one, Horde):
            raise IllegalError(f"A horde's saves are counted, so it cannot be marked “{result}”. Try `heroic`.")
        named.append(Victim(who, phrases.times(victim), result and result == "saved"))
    return tuple(named)
