"""All that could matter to a fight and that the simulator does not play, in words."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.model.uses import LEGENDARY_ACTIONS, LEGENDARY_RESISTANCE
from hordekeeper.forecast.reports.remarks import beyond_figures
from hordekeeper.forecast.simulator.rulebook import unplayed_rules
from hordekeeper.forecast.simulator.state.units import changes_rolls
from hordekeeper.forecast.tactics.repertoires import usual_attacks
from hordekeeper.forecast.tactics.sides import takes_part
from hordekeeper.forecast.tactics.targeting import Tactics
from hordekeeper.language.matching import listed
from hordekeeper.rules.effects import CONCENTRATING, REGENERATING

_PARTLY_PLAYED = {
    "hasted": "the extra action that Haste gives",
    "slowed": "the attacks that Slow takes away",
    "bonded": "the damage that Warding Bond passes on",
    "haunted": "the damage that Phantasmal Killer repeats",
}
"""Effects that do more than change rolls."""


def describe(tactics: Tactics) -> list[str]:
    fight = tactics.fight
    lines = ["Movement, range, cover and surprise."]
    if classless := [one.name for one in fight.characters if not one.hero]:
        lines.append(f"Class features of {_in_full(classless)}, for want of a class.")
    if len(classless) < len(fight.characters):
        lines.append("Of the classes: feats, most of a subclass, most magic items, buffs, and reactions but Shield.")
    by_name: dict[str, list[str]] = {}
    for one in fight.combatants:
        if takes_part(fight, one) and (names := list(_unplayed(tactics, one))):
            by_name.setdefault(one.name if isinstance(one, Character) else one.block.name, []).extend(names)
    lines += [f"{name}: {_in_full(names)}." for name, names in by_name.items()]
    lines += dict.fromkeys(line for one in fight.npcs if takes_part(fight, one) for line in _of_block(tactics, one))
    if short := [one.block.name for one in fight.npcs if takes_part(fight, one) and one.block.is_short]:
        lines.append(
            f"Whatever a short stat block from an earlier release lacks, such as spells and saves on a hit: "
            f"{_in_full(short)}. Add or import each again for the whole one."
        )
    if gone := [horde.noun for horde in fight.hordes if any(not group.caster for group in horde.removed_groups)]:
        lines.append(f"The {_in_full(gone)} who have fled or been turned, and could come back.")
    lines += [f"The event of round {event.round:,}, `{event.command}`." for event in tactics.staging.unplayed_events]
    lines += [f"{name}." for name in unplayed_rules(fight)]
    if no_dc := [zone.area.spell.name for zone in fight.zones if zone.area.spell.save and zone.area.dc is None]:
        lines.append(f"Rolled saves against {_in_full(no_dc)}, for want of a DC: a quarter save.")
    if on_hordes := _conditions_on_hordes(tactics):
        lines.append(f"What these do to a horde or a group, besides their own damage: {_in_full(on_hordes)}.")
    return lines


def _in_full(names: list[str]) -> str:
    unique = dict.fromkeys(names)
    return listed(unique, most=len(unique))


def _unplayed(tactics: Tactics, one: Combatant) -> Iterator[str]:
    repertoire = tactics.repertoires[one.id]
    yield from repertoire.unplayed
    faces_a_horde = one.ally and any(not horde.ally for horde in tactics.fight.hordes)
    for option in repertoire.options:
        spell = option.area and option.area.spell
        is_own = not isinstance(one, Character) or any(typed.spell.name == option.name for typed in one.casts)
        if spell and spell.removes and not spell.damage and is_own and not faces_a_horde:
            yield option.name
    if not isinstance(one, Character) and one.block.lair:
        yield "lair actions"
    if LEGENDARY_ACTIONS in repertoire.uses and all(each.timing != "legendary action" for each in repertoire.options):
        yield "legendary actions"
    if isinstance(one, Horde) and repertoire.shields:
        yield "Shield"
    if isinstance(one, Horde) and LEGENDARY_RESISTANCE in repertoire.uses:
        yield LEGENDARY_RESISTANCE
    for effect in one.effects:
        if not changes_rolls(effect) and effect.name not in (CONCENTRATING, REGENERATING):
            yield f"the effect “{effect.name}”"
    for name in dict.fromkeys(effect.name for stage in tactics.stages for effect in _effects_in(stage, one.id)):
        if name in _PARTLY_PLAYED:
            yield _PARTLY_PLAYED[name]


def _effects_in(fight: Fight, who: int) -> tuple[Effect, ...]:
    return fight[who].effects if who in fight.roster else ()


def _of_block(tactics: Tactics, one: Horde | Monster) -> Iterator[str]:
    """What the actions that it takes do beyond their figures."""
    block = one.block
    taken = [attack.name for attack, _ in usual_attacks(one)]
    taken += [option.name for option in tactics.repertoires[one.id].options]
    for name in () if one.bystander else taken:
        if remark := beyond_figures(block, name):
            yield f"{block.name}’s {name}: {remark}"


def _conditions_on_hordes(tactics: Tactics) -> list[str]:
    """A horde takes no riders, and no condition from a spell that does not remove it."""
    fight = tactics.fight
    names = []
    for one in fight.combatants:
        if any(horde.ally != one.ally and not horde.bystander for horde in fight.hordes):
            names += [attack.name for attack, _ in usual_attacks(one) if attack.rider or attack.condition]
            typed = (each.spell for each in one.casts) if isinstance(one, Character) else ()
            names += [spell.name for spell in typed if (spell.condition or spell.effect) and not spell.removes]
    for zone in fight.zones:
        spell = zone.area.spell
        if spell.condition and not spell.removes and any(isinstance(fight[each.who], Horde) for each in zone.covers):
            names.append(spell.name)
    return names
