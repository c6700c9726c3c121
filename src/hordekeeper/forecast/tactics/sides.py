"""Who fights on which side."""

from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces.waves import awaited


def takes_part(fight: Fight, one: Combatant) -> bool:
    """Whether it stands, or may come to."""
    if isinstance(one, Character):
        return not one.dead
    return one.standing or one.id in awaited(fight)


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
