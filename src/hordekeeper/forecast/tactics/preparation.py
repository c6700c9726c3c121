"""A fight made ready to simulate: its gaps are filled, or it is refused."""

from msgspec.structs import replace

from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.records import RollOptions, Zone
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.profile import spell_dc
from hordekeeper.forecast.tactics.characters import dealt_classes, filled
from hordekeeper.forecast.tactics.sides import party_of, takes_part
from hordekeeper.language.matching import listed
from hordekeeper.language.text import quoted
from hordekeeper.rules.settings import Settings

REAL_DICE = Settings(pool="off", rolls="dice")

# For each field that a forecast may need: what it is called, and an example of it.
_FIELDS = {
    "hp": ("hit points", "hp 30"),
    "ac": ("AC", "ac 16"),
    "attack": ("attack", "attack +7 1d8+4 x2"),
    "dc": ("spell DC", "dc 15"),
}


def prepared(fight: Fight) -> Fight:
    """The fight by its own settings."""
    if not any(one.ally for one in fight.combatants):
        raise MissingFigureError("Who is in the party? Add each character, as in `pc Ana level 5 fighter`.")
    if not any(one.standing for one in party_of(fight)):
        raise IllegalError("The whole party is down, so there is nothing to forecast.")
    foes_to_come = any(event.brings_foes for event in fight.set_piece.events)
    if not foes_to_come and not any(takes_part(fight, one) for one in fight.combatants if not one.ally):
        raise IllegalError("No foe is standing, so there is nothing to forecast. Say `add 40 skeletons`.")
    if fight.set_piece.decided_by:  # play has gone on past it
        fight = replace(fight, set_piece=replace(fight.set_piece, goals=(), decided_by=None))
    fight = _with_characters_filled(fight)
    return replace(fight, zones=tuple(_with_casters_dc(fight, zone) for zone in fight.zones))


def with_real_dice(fight: Fight) -> Fight:
    """The same fight with every die rolled and every monster tracked."""
    hordes = {horde.id: replace(horde, rules=()) for horde in fight.hordes}
    zones = tuple(map(_rolled, fight.zones))
    return replace(fight, settings=REAL_DICE, roster={**fight.roster, **hordes}, zones=zones)


def rested(fight: Fight) -> Fight:
    """With the living characters at full hit points, and nothing of theirs spent."""
    for one in fight.characters:
        if not one.dead and one.max_hp:
            fight = fight.put(replace(one.with_hp(one.max_hp), spent=()))
    return fight


def out_of_spells(fight: Fight) -> Fight:
    """With every slot and every other limited spell of the characters spent."""
    for one in fight.characters:
        limits = uses.limits(one, fight.edition).values()
        spent = tuple(limit.name for limit in limits for _ in range(limit.most))
        fight = fight.put(replace(one, spent=spent))
    return fight


def require_figures(fight: Fight) -> None:
    """Refuse a prepared fight that lacks a figure which its settings need."""
    for who, fields in _lacking(fight).items():
        one = fight[who]
        names, examples = zip(*(_FIELDS[field] for field in fields), strict=True)
        name = one.name if one.name.isalpha() else quoted(one.name)
        advice = f"Say `set {name} {' '.join(examples)}`"
        if isinstance(one, Character):
            advice += f", or `set {name} level 5` for typical figures"
        raise MissingFigureError(f"A forecast needs the {listed(names)} of {one.name}. {advice}.")


def missing_figures(fight: Fight) -> dict[int, list[str]]:
    """The fields that each combatant needs before the fight can be forecast both ways."""
    return _lacking(with_real_dice(_with_characters_filled(fight)))


def _lacking(fight: Fight) -> dict[int, list[str]]:
    present = [one for one in fight.combatants if takes_part(fight, one)]
    foes = (one for one in present if not isinstance(one, Character) and not one.ally)
    rolled = any(fight.settings_of(one).rolls != "quarter" for one in foes)
    lacking = {one.id: _lacks(one, rolled=rolled) for one in present if one.standing or not one.ally}
    return {who: fields for who, fields in lacking.items() if fields}


def _lacks(one: Combatant, *, rolled: bool) -> list[str]:
    if isinstance(one, Horde | Monster):
        block = one.block
        has_none = not (block.attacks or block.save_actions or block.spellcasting or block.size or one.bystander)
        lacks = {"ac": one.ac is None and (rolled or not one.ally), "attack": has_none}
    else:
        lacks = {
            "hp": one.hp is None,
            "ac": rolled and one.ac is None,
            "attack": one.attack is None,
            "dc": rolled and one.dc is None and any(casting.spell.save for casting in one.casts),
        }
    return [field for field, lacked in lacks.items() if lacked]


def _with_characters_filled(fight: Fight) -> Fight:
    dealt = dealt_classes(fight)
    characters = {one.id: filled(one, dealt.get(one.id)) for one in fight.characters}
    return replace(fight, roster={**fight.roster, **characters})


def _with_casters_dc(fight: Fight, zone: Zone) -> Zone:
    caster = fight.roster.get(zone.area.caster or 0)
    if zone.area.dc is None and caster:
        return replace(zone, area=replace(zone.area, dc=spell_dc(caster)))
    return zone


def _rolled(zone: Zone) -> Zone:
    options = zone.area.options
    return replace(zone, area=replace(zone.area, options=RollOptions(options.modes, options.flat, bonus=options.bonus)))
