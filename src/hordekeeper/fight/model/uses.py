"""What a creature can do only so often, and how much of it is left."""

from functools import lru_cache
from typing import NamedTuple

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.heroes import turnings_in_2014
from hordekeeper.bestiary.reminders import features_of
from hordekeeper.bestiary.spell import TURN_UNDEAD, Spell
from hordekeeper.bestiary.statblock import Feature, KnownSpell, Spellcasting, StatBlock
from hordekeeper.fight.model.combatants import Character, Combatant
from hordekeeper.rules.vocabulary import Edition

LEGENDARY_ACTIONS = "Legendary actions"
LEGENDARY_RESISTANCE = "Legendary Resistance"
REGENERATION = "Regeneration"
"""Spent by the damage that stops it."""


class UseLimit(NamedTuple):
    name: str
    """As `spent` lists it."""
    most: int
    recharge: int | None = None
    """The lowest d6 that brings it back."""
    each_round: bool = False
    """Whether it comes back at the start of the creature's turn."""


def left(one: Combatant, limit: UseLimit) -> int:
    return max(0, limit.most - one.spent.count(limit.name))


def limits(one: Combatant, edition: Edition = "2024") -> dict[str, UseLimit]:
    """All that is counted for a creature, by name. The edition bears only on the size of a character's counts."""
    if not isinstance(one, Character):
        return _block_limits(one.block)
    typed = [UseLimit(casting.spell.name, casting.times) for casting in one.casts if casting.spell.level != 0]
    typical = {limit.name: limit for limit in _spell_limits(spellcasting(one))}
    if edition == "2014" and TURN_UNDEAD in typical:
        typical[TURN_UNDEAD] = UseLimit(TURN_UNDEAD, turnings_in_2014(one.level or 0))
    return typical | {limit.name: limit for limit in typed}


def of_feature(one: Combatant, feature: Feature) -> UseLimit | None:
    """Its recharge or its uses a day. A legendary action's cost is apart from this."""
    if not (feature.recharge or feature.per_day or feature.once_a_round):
        return None
    return limits(one).get(feature.group or feature.name)


def is_ready(one: Combatant, feature: Feature) -> bool:
    limit = of_feature(one, feature)
    if limit and not left(one, limit):
        return False
    legendary = limits(one).get(LEGENDARY_ACTIONS)
    return feature.section != "legendary action" or not legendary or left(one, legendary) >= feature.cost


def spellcasting(one: Combatant) -> Spellcasting | None:
    if isinstance(one, Character):
        return one.hero.spellcasting if one.hero else None
    return one.block.spellcasting


def known_spell(one: Combatant, name: str, source: str = "") -> KnownSpell | None:
    """A spell on a monster's or a class's list. Of two entries for it, that of the feature `source` comes first."""
    casting = spellcasting(one)
    entries = [known for known in casting.spells if known.name.lower() == name.lower()] if casting else []
    return min(entries, key=lambda known: known.source != source, default=None)


def class_can_cast(one: Combatant, spell: Spell) -> bool:
    """Whether it is on a character's class list, at a level for which that character has slots."""
    casting = spellcasting(one)
    if not isinstance(one, Character) or not one.class_name or not casting:
        return False
    return spell.name in bundled.class_spells(one.class_name) and (spell.level or 0) <= len(casting.slots)


def of_spell(
    one: Combatant, spell: Spell, level: int | None = None, source: str = "", edition: Edition = "2024"
) -> UseLimit | None:
    """What casting a spell takes, if anything."""
    counted, known = limits(one, edition), known_spell(one, spell.name, source)
    if known and (known.source or known.at_will):
        return counted.get(known.source)
    if (name := known.name if known else spell.name) in counted:
        return counted[name]
    slot = slot_for(one, spell, level)
    return counted.get(slots_name(slot)) if slot else None


def slot_for(one: Combatant, spell: Spell, level: int | None = None) -> int | None:
    """The level of the slot that a spell takes: the one asked for, else the lowest that is left."""
    casting, known = spellcasting(one), known_spell(one, spell.name)
    lowest = known.slot if known else spell.level
    if not casting or not lowest or spell.name in limits(one):
        return None
    if level:
        return level
    slots = {slot: most for slot, most in enumerate(casting.slots, 1) if slot >= lowest and most}
    unspent = [slot for slot, most in slots.items() if left(one, UseLimit(slots_name(slot), most))]
    return min(unspent or slots, default=None)


def slots_name(level: int) -> str:
    return f"Level {level} slots"


@lru_cache(maxsize=256)
def _block_limits(block: StatBlock) -> dict[str, UseLimit]:
    found = [UseLimit(LEGENDARY_ACTIONS, block.legendary_actions, each_round=True)]
    for feature in features_of(block):
        name = feature.group or feature.name
        if feature.recharge or feature.per_day:
            found.append(UseLimit(name, feature.per_day or 1, feature.recharge))
        elif feature.once_a_round:
            found.append(UseLimit(name, 1, each_round=True))
    found += [UseLimit(LEGENDARY_RESISTANCE, block.legendary_resistances), *_spell_limits(block.spellcasting)]
    if block.regeneration:
        found.append(UseLimit(REGENERATION, 1))
    return {limit.name: limit for limit in found if limit.most}


def _spell_limits(casting: Spellcasting | None) -> list[UseLimit]:
    if not casting:
        return []
    daily = [UseLimit(known.name, known.per_day) for known in casting.spells if known.per_day and not known.source]
    return [*daily, *(UseLimit(slots_name(level), most) for level, most in enumerate(casting.slots, 1) if most)]
