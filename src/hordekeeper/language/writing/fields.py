"""A combatant's fields, as the GM would type them."""

from typing import Any

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.fight.model.combatants import Casting, Combatant
from hordekeeper.fight.model.fields import Field, fields_of
from hordekeeper.language.text import quoted
from hordekeeper.rules.defences import Defence


def attack_text(attack: Attack, times: int) -> str:
    """`+7 1d8+4 slashing x2`."""
    words = [f"{attack.bonus:+} {attack.damage}"]
    if times > 1:
        words.append(f"x{times}")
    if attack.reach == "ranged":
        words.append("ranged")
    return " ".join(words)


def defence_text(defence: Defence) -> str:
    return ", ".join(defence.types) + (" nonmagical" if "magic" in defence.unless else "")


def casting_text(casting: Casting) -> str:
    """With its damage, which the GM may have changed."""
    words = [casting.spell.name.lower()]
    if casting.spell.damage and not casting.spell.hit_point_pool:
        words.append(str(casting.spell.damage))
    if casting.times != 1:
        words.append(f"x{casting.times}")
    return " ".join(words)


def differences(one: Combatant, wanted: Combatant) -> str:
    """The fields that `set` takes to make one combatant like another of its kind. Empty if they are alike."""
    typed = []
    for field in fields_of(wanted):
        value, present = field.access.read(wanted), field.access.read(one)
        if value != present and value is not None:
            typed.append(_typed(field, value, present))
    return " ".join(typed)


def _typed(field: Field, value: Any, present: Any) -> str:
    keyword = field.keyword
    match field.input:
        case "name":
            return f"name {quoted(value)}"
        case "class":
            return str(value)
        case "flag":
            return keyword if value else f"{keyword} off"
        case "attack":
            return f"attack {attack_text(*value)}"
        case "defences":
            return " ".join(f"{keyword} {defence_text(defence)}" for defence in value) or f"{keyword} none"
        case "conditions":
            return f"immune {', '.join(value) or 'none'}"
        case "saves":
            return " ".join(f"{ability} {bonus:+}" for ability, bonus in value.items() if bonus != present[ability])
        case "spells":
            return f"casts {', '.join(map(casting_text, value)) or 'none'}"
        case _:
            return f"{keyword} {value}"
