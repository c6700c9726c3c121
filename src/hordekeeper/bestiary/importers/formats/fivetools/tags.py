"""5etools' nested entries and `{@tags}` as plain text."""

import re

from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.phrases import ability_named
from hordekeeper.bestiary.wording import recharge_note
from hordekeeper.rules.vocabulary import ABILITIES

_INNERMOST = re.compile(r"\{@(\w++) ?([^{}]*+)\}")
_NESTING = 5
_FIXED = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveFailBy": "Failure by 5 or More:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
}
# Where the text to show stands among a tag's fields. For the many kinds of link it is third.
_SHOWN = {"dice": 1, "damage": 1, "chance": 1, "filter": 0, "book": 0, "adventure": 0, "link": 0, "quickref": 4}


def flattened(entries: Node) -> str:
    """One line for each paragraph or item, with its tags still in."""
    if isinstance(entries.value, list):
        return "\n".join(flattened(entry) for entry in entries)
    if not isinstance(entries.value, dict):
        return entries.text
    if "attackEntries" in entries:
        attack, hit = (flattened(entries[key]) for key in ("attackEntries", "hitEntries"))
        return f"{{@atk {entries['attackType'].text}}} {attack} {{@h}}{hit}"
    text = flattened(entries.first("entries", "entry", "items"))
    name = entries["name"].text.rstrip(".:")
    return f"{name}. {text}" if name else text


def without_tags(text: str) -> str:
    for _ in range(_NESTING):
        if "{@" in text:
            text = _INNERMOST.sub(lambda found: _shown(found[1], found[2].split("|")), text)
    return text


def _shown(tag: str, fields: list[str]) -> str:
    first = fields[0].strip()
    match tag:
        case "atk" | "atkr":
            kinds = first.lower()
            reach = " or ".join(word for word in ("Melee", "Ranged") if word[0].lower() in kinds)
            means = " or ".join(word for word in ("Weapon", "Spell") if word[0].lower() in kinds)
            return f"{reach} {means} {'Attack Roll' if tag == 'atkr' else 'Attack'}:"
        case "hit" | "d20":
            return first if first.startswith(("+", "-")) else f"+{first}"
        case "dc":
            return f"DC {first}"
        case "recharge":
            return recharge_note(Node(first).number or 6)
        case "actSaveFail":
            return {"1": "First Failure:", "2": "Second Failure:", "3": "Third Failure:"}.get(first, "Failure:")
        case "actSave":
            ability = ability_named(first)
            return f"{ABILITIES[ability] if ability else first} Saving Throw:"
    place = _SHOWN.get(tag, 2)
    shown = fields[place] if place < len(fields) else ""
    return _FIXED.get(tag) or shown or first
