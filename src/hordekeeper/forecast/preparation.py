"""A fight made ready to simulate: gaps filled or refused, and what cannot be played taken out."""

from msgspec.structs import replace

from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight.actions.attacks import require_ac
from hordekeeper.fight.model.combatants import Casting, Character, Combatant, Horde
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.model.state import Fight, Zone
from hordekeeper.forecast.areas import disables, hurts
from hordekeeper.forecast.ledger import party_of
from hordekeeper.forecast.turns import takes_part
from hordekeeper.forecast.typical import typical
from hordekeeper.language.matching import listed
from hordekeeper.rules.effects import CONCENTRATING
from hordekeeper.rules.settings import Settings

REAL_DICE = Settings(pool="off", rolls="dice")


def prepared(fight: Fight) -> Fight:
    """The fight by its own settings."""
    if not any(one.ally for one in fight.combatants):
        raise MissingFigureError("Who is in the party? Add each character, as in `pc Ana level 5`.")
    if not party_of(fight):
        raise IllegalError("The whole party is down, so there is nothing to forecast.")
    if not any(takes_part(fight, one) for one in fight.combatants if not one.ally):
        raise IllegalError("No foe is standing, so there is nothing to forecast. Say `add 40 skeletons`.")
    roster = {one.id: _without_timed_effects(one) for one in fight.combatants}
    roster |= {one.id: _filled(fight, one) for one in roster.values() if isinstance(one, Character) and one.standing}
    fight = replace(fight, roster=roster)
    return replace(fight, zones=tuple(_with_casters_dc(fight, zone) for zone in fight.zones))


def with_real_dice(fight: Fight) -> Fight:
    """The same fight with every die rolled and every monster tracked."""
    hordes = {horde.id: replace(horde, rules=()) for horde in fight.hordes}
    calls = (
        RollOptions(zone.area.options.modes, zone.area.options.flat, bonus=zone.area.options.bonus)
        for zone in fight.zones
    )
    zones = (
        replace(zone, area=replace(zone.area, options=options))
        for zone, options in zip(fight.zones, calls, strict=True)
    )
    return replace(fight, settings=REAL_DICE, roster={**fight.roster, **hordes}, zones=tuple(zones))


def require_figures(fight: Fight) -> None:
    """Refuse a prepared fight that lacks a figure which its settings need."""
    present = [one for one in fight.combatants if takes_part(fight, one)]
    statted = (one for one in present if not isinstance(one, Character))
    rolled = any(fight.settings_of(one).rolls != "quarter" for one in statted if not one.ally)
    for one in present:
        if isinstance(one, Character):
            _require_of_character(one, rolled=rolled)
        elif rolled or not one.ally:
            require_ac(one)


def _require_of_character(one: Character, *, rolled: bool) -> None:
    lacks = {
        ("hit points", "hp 30"): one.hp is None,
        ("AC", "ac 16"): rolled and one.ac is None,
        ("attack", "attack +7 1d8+4 x2"): one.attack is None,
        ("spell DC", "dc 15"): rolled and one.dc is None and any(casting.spell.save for casting in one.casts),
    }
    if lacking := [figure for figure, lacked in lacks.items() if lacked]:
        names, examples = zip(*lacking, strict=True)
        raise MissingFigureError(
            f"A forecast needs {one.name}'s {listed(names)}. Say `set {one.name} {' '.join(examples)}`, "
            f"or `set {one.name} level 5` for typical figures."
        )


def _without_timed_effects(one: Combatant) -> Combatant:
    return replace(one, effects=tuple(effect for effect in one.effects if not effect.timer))


def _filled(fight: Fight, one: Character) -> Character:
    one = replace(one, casts=_budget(fight, one))
    if one.level is None:
        return one
    usual = typical(one.level)
    gaps = {name: getattr(usual, name) for name in ("hp", "ac", "dc", "attack") if getattr(one, name) is None}
    return replace(one, **gaps, attacks=one.attacks if one.attack else usual.attacks)


def _budget(fight: Fight, one: Character) -> tuple[Casting, ...]:
    """The spells worth casting. Concentration is never broken, so a caster gets one spell that needs it."""
    hordes: list[Horde] = [horde for horde in fight.hordes if not horde.ally]
    budget, concentrating = [], one.has(CONCENTRATING)
    for casting in one.casts:
        spell = casting.spell
        if any(hurts(spell, horde) or disables(spell, horde) for horde in hordes) and not (
            spell.concentration and concentrating
        ):
            budget.append(Casting(spell) if spell.concentration or spell.lingers else casting)
            concentrating |= spell.concentration
    return tuple(budget)


def _with_casters_dc(fight: Fight, zone: Zone) -> Zone:
    caster = fight.roster.get(zone.area.caster or 0)
    if zone.area.dc is None and isinstance(caster, Character):
        return replace(zone, area=replace(zone.area, dc=caster.dc))
    return zone
