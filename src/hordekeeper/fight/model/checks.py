"""Refusals that many actions share."""

from hordekeeper.errors import IllegalError
from hordekeeper.fight.model.combatants import Combatant, Horde


def require_standing(one: Combatant) -> None:
    if one.standing:
        return
    if isinstance(one, Horde):
        raise IllegalError(f"No {one.noun} are standing.")
    raise IllegalError(f"{one.name} is {'out of play' if one.hp else 'down'}.")


def require_enough(horde: Horde, number: int) -> int:
    require_standing(horde)
    if not 0 < number <= horde.count:
        raise IllegalError(f"That takes from 1 to the {horde.count:,} {horde.noun} that are standing.")
    return number


def require_some(count: int) -> int:
    if count < 1:
        raise IllegalError("That takes a number of 1 or more.")
    return count
