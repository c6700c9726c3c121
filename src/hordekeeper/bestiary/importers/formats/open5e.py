"""Open5e, versions 1 and 2. Attacks come from their descriptions, as version 2's own fields are wrong."""

from hordekeeper.bestiary.importers.documents import parse_json
from hordekeeper.bestiary.importers.formats.fields import SENSES, by_ability, senses_line, skills_line, speed_line
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.sections import ACTIONS, BONUS_ACTIONS, LAIR, LEGENDARY, REACTIONS, TRAITS
from hordekeeper.bestiary.wording import recharge_note
from hordekeeper.rules.vocabulary import ABILITIES

NAME = "Open5e"

_LISTS = {
    "special_abilities": TRAITS,
    "traits": TRAITS,
    "actions": ACTIONS,
    "bonus_actions": BONUS_ACTIONS,
    "reactions": REACTIONS,
    "legendary_actions": LEGENDARY,
    "lair_actions": LAIR,
}
_NONMAGICAL = {
    "damage_immunities": "nonmagical_attack_immunity",
    "damage_resistances": "nonmagical_attack_resistance",
}
_LIMIT_KEYS = ("usage", "usage_limits", "legendary_action_cost", "legendary_cost")
_ACTION_TYPES = {
    "BONUS_ACTION": BONUS_ACTIONS,
    "REACTION": REACTIONS,
    "LEGENDARY_ACTION": LEGENDARY,
    "LAIR_ACTION": LAIR,
}


def recognises(creature: Node) -> bool:
    return "hit_points" in creature or "armor_class" in creature


def draft(creature: Node) -> Draft:
    names = {ability: name.lower() for ability, name in ABILITIES.items()}
    scores = Node({ability: creature[name].value for ability, name in names.items()})
    saves = Node({ability: creature[f"{name}_save"].value for ability, name in names.items()})
    made = Draft(
        name=creature["name"].text,
        size=creature["size"].label,
        type=creature["type"].label,
        ac=creature["armor_class"].text,
        hp=creature.first("hit_points", "hit_points_roll", "hit_dice").text,
        cr=creature.first("challenge_rating", "challenge_rating_text", "challenge_rating_decimal", "cr").text,
        initiative=creature["initiative_bonus"].number,
        scores=by_ability(creature["ability_scores"] or scores),
        saves=by_ability(creature.first("saving_throws", "saving_throws_all") or saves),
        speed=speed_line(_unpacked(creature, "speed")),
        senses=_senses(creature),
        skills=skills_line(creature["skill_bonuses"] or _unpacked(creature, "skills")),
        immunities=_defence(creature, "damage_immunities"),
        resistances=_defence(creature, "damage_resistances"),
        vulnerabilities=_defence(creature, "damage_vulnerabilities"),
        condition_immunities=_defence(creature, "condition_immunities"),
    )
    made.add(LEGENDARY, "", creature["legendary_desc"].text)
    for key, section in _LISTS.items():
        entries = _unpacked(creature, key)
        for entry in sorted(entries, key=lambda entry: entry["order_in_statblock"].number or 0):
            name = entry["name"].text + _notes(entry)
            made.add(_ACTION_TYPES.get(entry["action_type"].text, section), name, entry["desc"].text or entry.text)
    return made


def _unpacked(creature: Node, key: str) -> Node:
    """Open5e's own data files hold each list as JSON inside a string."""
    packed = creature[f"{key}_json"].text
    return creature[key] or (parse_json(packed).head if packed not in ("", "null", "[]") else Node())


def _senses(creature: Node) -> str:
    senses = creature["senses"]
    if senses.text:
        return senses.text
    ranges = senses or Node({sense: creature[f"{sense}_range"].value for sense in SENSES})
    passive = creature.first("senses.passive_perception", "passive_perception").number
    return senses_line(ranges, passive)


def _defence(creature: Node, key: str) -> str:
    # Only the displayed line keeps provisos such as "from nonmagical attacks".
    nested = f"resistances_and_immunities.{key}"
    line = creature.first(f"{nested}_display", nested, f"{key}_display", key).listing
    if creature[_NONMAGICAL.get(key, "")] and "magic" not in line.lower():
        return f"{line.replace(';', ',')}, bludgeoning, piercing, slashing from nonmagical attacks"
    return line


def _notes(entry: Node) -> str:
    """The limits that the printed name has as a note, and that these formats keep apart."""
    if not any(map(entry.fields().get, _LIMIT_KEYS)):
        return ""
    name = entry["name"].text.lower()
    if "recharge" in name:
        return ""
    usage = entry["usage_limits"] or entry["usage"]
    kind, number = usage["type"].text.lower().replace("_", " "), usage.first("param", "min_value", "times").number
    if kind in ("recharge", "recharge on roll"):
        return recharge_note(number)
    if "(" in name:
        return ""
    if kind == "per day" and number:
        return f" ({number}/Day)"
    if kind.startswith("recharge after"):
        return " (Recharges after a Short or Long Rest)"
    cost = entry.first("legendary_action_cost", "legendary_cost").number or 1
    return f" (Costs {cost} Actions)" if cost > 1 else ""
