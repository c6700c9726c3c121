"""Who fights on which side."""

from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces.waves import awaited


def takes_part(fight: Fight, one: Combatant) -> bool:
    """Whether it stands, or may come to."""
    if isinstance(one, Character):
        return not one.dead
    return one.standing or one.id in awaited(fight) or (isinstance(one, Horde) and bool(held_by_spells(one)))


def held_by_spells(horde: Horde) -> dict[int, int]:
    """How many of it each caster's concentration keeps out of play."""
    return {group.caster: group.count for group in horde.removed_groups if group.caster}


def is_bystander(one: Combatant) -> bool:
    return not isinstance(one, Character) and one.bystander


def headcount(one: Combatant) -> int:
    """How many of it stand."""
    if isinstance(one, Horde):
        return one.count
    return 1 if one.standing else 0


def party_of(fight: Fight) -> list[Combatant]:
    """Those whose fall loses the fight: the characters, or where none were entered, the allies."""
    if fight.characters:
        return [one for one in fight.characters if not one.dead]
    return [one for one in fight.npcs if one.ally and one.standing]
