"""The range of every figure that a fight holds. One from an edited file could otherwise hang or crash a command."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import SaveAction, StatBlock
from hordekeeper.errors import MalformedError
from hordekeeper.fight.model.combatants import BaseCombatant, Casting, Character, Horde, Member, Monster, RemovedGroup
from hordekeeper.fight.model.effects import Timer
from hordekeeper.fight.model.records import Area, AreaTarget
from hordekeeper.fight.model.set_pieces import Entrance, Goal, RoundEvent
from hordekeeper.fight.model.state import Fight, LastCast, LastVolley, OpenTurn, Wave
from hordekeeper.fight.model.volleys import AttackGroup
from hordekeeper.rules import limits
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.successes import D20Rolls

_Value = TypeVar("_Value")

_ANY = range(-(2**63), 2**63)
_NOT_NEGATIVE = range(2**63)
_POSITIVE = range(1, 2**63)
_MONSTERS = range(limits.HORDE.most + 1)
_ATTACKS = range(limits.ATTACKS.most + 1)
_VOLLEY = range(limits.HORDE.most * limits.ATTACKS.most + 1)

_RANGES: dict[type, dict[str, range]] = {
    Area: {"caught": _NOT_NEGATIVE},
    AreaTarget: {"caught": _NOT_NEGATIVE},
    AttackGroup: {"attackers": range(1, _MONSTERS.stop), "hits": _VOLLEY},
    Casting: {"times": _NOT_NEGATIVE},
    Character: {"level": range(1, 21), "attacks": _ATTACKS, "temp_hp": _NOT_NEGATIVE},
    D20Rolls: {"count": _VOLLEY},
    Entrance: {"round": _POSITIVE},
    Fight: {"round": _NOT_NEGATIVE, "reach": _POSITIVE},
    Goal: {"number": _POSITIVE},
    Horde: {"count": _MONSTERS, "tally": _NOT_NEGATIVE, "slain": _NOT_NEGATIVE, "peak": _NOT_NEGATIVE},
    LastCast: {"events": _NOT_NEGATIVE},
    LastVolley: {"events": _NOT_NEGATIVE},
    Member: {"number": _POSITIVE, "hp": _POSITIVE},
    Monster: {"hp": _NOT_NEGATIVE, "temp_hp": _NOT_NEGATIVE},
    OpenTurn: {"events": _NOT_NEGATIVE},
    RemovedGroup: {"count": _MONSTERS},
    RoundEvent: {"round": _POSITIVE},
    SaveAction: {"targets": _MONSTERS},
    Spell: {"feet": _NOT_NEGATIVE, "targets": _MONSTERS},
    StatBlock: {"hp": _POSITIVE, "legendary_actions": _NOT_NEGATIVE},
    Timer: {"turns": _NOT_NEGATIVE},
    Wave: {"count": _MONSTERS, "round": _POSITIVE, "every": _POSITIVE, "times": _POSITIVE},
}
_MOST_DICE = 10 * limits.DICE.most
"""Critical hits, upcasting and bonuses all add to the dice that can be typed."""


def require_bounded(value: _Value) -> _Value:
    """Return `value`, or refuse it if any figure anywhere inside it is out of range."""
    if not _is_bounded(value):
        raise MalformedError("A figure is out of range.")
    return value


def _is_bounded(value: object) -> bool:
    match value:
        case int():
            return value in _ANY
        case tuple():
            return all(map(_is_bounded, value))
        case BaseCombatant() | StatBlock():
            return _is_bounded_cached(value)
        case Struct():
            return _fields_are_bounded(value)
        case Mapping():
            return all(map(_is_bounded, value.items()))
        case _:
            return True


def _fields_are_bounded(value: Struct) -> bool:
    for name, allowed in _RANGES.get(type(value), {}).items():
        figure = getattr(value, name)
        if figure is not None and figure not in allowed:
            return False
    return _is_playable(value) and _is_bounded(astuple(value))


# Most combatants are the same from one step to the next.
_is_bounded_cached = lru_cache(maxsize=2 * limits.COMBATANTS.most)(_fields_are_bounded)


def _is_playable(value: Struct) -> bool:
    match value:
        case Dice(pools=pools):
            rollable = all(count >= 0 and 0 < sides <= limits.SIDES.most for count, sides in pools)
            return rollable and sum(count for count, _ in pools) <= _MOST_DICE
        case D20Rolls(method="dice"):
            return len(value.faces) == 20 and min(value.faces) >= 0 and sum(value.faces) == value.count
        case D20Rolls(method="twice"):
            return len(value.pair) == 2
        case StatBlock():
            return all(times in _ATTACKS for _, times in value.multiattack + value.alternatives)
        case Horde(weapon=(_, times)) | Monster(weapon=(_, times)):
            return times in _ATTACKS
        case _:
            return True
