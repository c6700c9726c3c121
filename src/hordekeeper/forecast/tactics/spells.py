"""A caster's spells as options."""

from collections.abc import Iterator

from msgspec.structs import replace

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import Attack, KnownSpell
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Combatant
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.profile import as_cast_by, effect_names, is_hostile, spell_attack, spell_dc
from hordekeeper.forecast.tactics.options import Cost, Costs, Healing, Option, Repertoire, Timing
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.rules.effects import modifier_of
from hordekeeper.rules.vocabulary import EDITIONS

_SHIELD = "Shield"
_HIGHEST_SHIELD_SLOT = 2
_SAVE_DC_BASE = 8


def find_spell(rules: Fight, name: str) -> Spell | None:
    """`rules` is any fight with the right edition and rule set."""
    books = (bundled.spells(edition) for edition in (rules.edition, *EDITIONS))
    return next((book[name] for book in books if name in book), None)


def castings(caster: Combatant, spell: Spell, known: KnownSpell | None) -> Iterator[tuple[Spell, Costs]]:
    """The spell at each level at which it can be cast, the lowest first, with what that takes."""
    source, casting = known.source if known else "", uses.spellcasting(caster)
    if known and known.slot and casting and spell.name not in uses.limits(caster):
        for level in range(known.slot, len(casting.slots) + 1):
            if casting.slots[level - 1]:
                yield as_cast_by(caster, spell, level), (Cost(uses.slots_name(level)),)
        return
    limit = uses.of_spell(caster, spell, source=source)
    yield as_cast_by(caster, spell, source=source), (Cost(limit.name),) if limit else ()


def add_spell(
    repertoire: Repertoire, rules: Fight, caster: Combatant, spell: Spell, costs: Costs, timing: Timing | None = None
) -> None:
    """Without a `timing`, it takes its own casting time."""
    if spell.name == _SHIELD:
        if (spell.level or 0) <= _HIGHEST_SHIELD_SLOT:
            repertoire.shields.append(costs)
        return
    if spell.casting_time == "longer":
        return
    if timing is None and spell.casting_time != "reaction":
        timing = spell.casting_time
    if timing and spell.healing and caster.ally and not spell.damage:
        repertoire.healing.append(Healing(spell.name, spell.healing, costs, timing == "action", is_spell=True))
    elif timing and can_play(spell):
        repertoire.options.append(_option(rules, caster, spell, costs, timing))
    elif _matters(spell):
        repertoire.unplayed.append(spell.name)


def can_play(spell: Spell) -> bool:
    """Whether it deals damage, removes those who fail, or gives an effect that spoils their attacks."""
    if spell.hit_point_pool or not is_hostile(spell):
        return False
    return bool(spell.damage or spell.kills or spell.removes or hindrance(spell))


def hindrance(spell: Spell) -> float:
    """The share of a creature's attacks that the spell's effects take away while they last."""
    modifiers = [modifier_of(name) for name in effect_names(spell)]
    if any(modifier.incapacitates for modifier in modifiers):
        return 1
    return 0.35 if any(modifier.melee == "disadvantage" for modifier in modifiers) else 0


def _matters(spell: Spell) -> bool:
    return bool(is_hostile(spell) or spell.healing or spell.temp_hp or spell.effect or spell.condition) or (
        spell.casting_time == "reaction"
    )


def _option(rules: Fight, caster: Combatant, spell: Spell, costs: Costs, timing: Timing) -> Option:
    if spell.attack and spell.damage and (attack := spell_attack(caster, spell) or _by_own_bonus(caster, spell)):
        return Option(spell.name, timing, costs, attack=attack, times=spell.targets)
    if spell.darts:
        dart = Area(replace(spell, targets=1), 1, spell_dc(caster))
        return Option(spell.name, timing, costs, dart, times=spell.targets)
    caught = rules.caught_by(spell) or CAUGHT["small"]  # 0 is any number that the caster likes
    return Option(spell.name, timing, costs, Area(spell, caught, spell_dc(caster)))


def _by_own_bonus(caster: Combatant, spell: Spell) -> Attack | None:
    """For a character with no class: the bonus that goes with its DC, or else that of its attack."""
    if not isinstance(caster, Character) or not (caster.attack and spell.attack and spell.damage):
        return None
    bonus = caster.attack.bonus if caster.dc is None else caster.dc - _SAVE_DC_BASE
    return Attack(spell.name, bonus, spell.damage, spell.attack, condition=spell.condition)
