"""The XML compendiums of Fight Club 5 and Game Master 5."""

import re

from hordekeeper.bestiary.importers.formats.fields import by_ability, listed_saves, senses_line, speed_line
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.actions.attacks import read_attack
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.reader.phrases import SIZE_BY_LETTER
from hordekeeper.bestiary.sections import ACTIONS, BONUS_ACTIONS, LAIR, LEGENDARY, MYTHIC, REACTIONS, TRAITS
from hordekeeper.bestiary.wording import recharge_note
from hordekeeper.rules.vocabulary import ABILITIES

NAME = "Fight Club XML"

_LISTS = {
    "trait": TRAITS,
    "action": ACTIONS,
    "bonus": BONUS_ACTIONS,
    "reaction": REACTIONS,
    "legendary": LEGENDARY,
    "mythic": MYTHIC,
    "lair": LAIR,
}
# The format has one list for these, in which an entry with such a name heads those that follow it.
_HEADINGS = {"legendary actions": LEGENDARY, "mythic actions": MYTHIC, "lair actions": LAIR, "regional effects": None}
_BONUS_ACTION = re.compile(r" ?\(bonus action\)", re.IGNORECASE)
_LORE = re.compile(r"(?:source|variant|proficiency bonus|treasure|environment)\b", re.IGNORECASE)
_COUNT = re.compile(r"\(([0-9])/turn\)", re.IGNORECASE)
_BULLET = re.compile(r"^[ \t]*• ?", re.MULTILINE)


def draft(creature: Node) -> Draft:
    size = creature["size"].text
    made = Draft(
        name=creature["name"].text,
        size=SIZE_BY_LETTER.get(size, size),
        type=creature["type"].text,
        ac=creature["ac"].text,
        hp=creature["hp"].text,
        cr=creature["cr"].text.replace("00", "0"),
        initiative=creature["init"].number,
        scores=by_ability(Node({ability: creature[ability].value for ability in ABILITIES})),
        saves=listed_saves(creature["save"].listing),
        speed=speed_line(creature["speed"]).removeprefix("walk "),
        senses=_senses(creature),
        skills=", ".join(skill.text for skill in creature["skill"]),
        immunities=creature["immune"].listing,
        resistances=creature["resist"].listing,
        vulnerabilities=creature["vulnerable"].listing,
        condition_immunities=creature["conditionImmune"].listing,
    )
    for key, section in _LISTS.items():
        _add_entries(creature[key], section, made)
    if creature["spells"] and not any("spellcasting" in passage.name.lower() for passage in made.passages):
        made.add(TRAITS, "Spells", _spells(creature))
    return made


def _senses(creature: Node) -> str:
    senses = creature["senses"].text
    passive = None if "passive" in senses.lower() else creature["passive"].number
    return ", ".join(filter(None, [senses, senses_line(Node(), passive)]))


def _add_entries(entries: Node, listed_as: str, made: Draft) -> None:
    section: str | None = listed_as
    for entry in entries:
        name, text = entry["name"].text, _text(entry)
        title = name.partition(" (")[0].lower()
        if title in _HEADINGS and listed_as in (LEGENDARY, LAIR):
            section = _HEADINGS[title]
            if count := _COUNT.search(name):
                made.legendary_actions = int(count[1])
            name = ""
        if entry["category"].text == "lair" and section == LEGENDARY:
            section = LAIR
        if section and not _LORE.match(name):
            is_bonus_action = section == ACTIONS and _BONUS_ACTION.search(name)
            made.add(BONUS_ACTIONS if is_bonus_action else section, _BONUS_ACTION.sub("", name) + _uses(entry), text)


def _text(entry: Node) -> str:
    """Where the text does not spell an attack out, the figures for the app's dice button do: `Bite|+4|1d6+2`."""
    text = _BULLET.sub("", "\n".join(paragraph.text for paragraph in entry["text"]))
    _, bonus, dice = [*entry["attack"].head.text.split("|"), "", ""][:3]
    number = Node(bonus).number
    if number is None or not dice or "DC" in text or read_attack("", text, []):
        return text
    return f"{number:+} to hit. Hit: {dice} damage.\n{text}"


def _uses(entry: Node) -> str:
    """`D5` recharges on a 5 or 6."""
    uses = entry["recharge"].text.upper()
    if "(" in entry["name"].text or not uses:
        return ""
    if uses.startswith("D"):
        return recharge_note(Node(uses[1:]).number)
    return " (Recharges after a Rest)" if uses in ("SHORT", "LONG") else f" ({uses.title()})"


def _spells(creature: Node) -> str:
    """The format does not say which spell takes which slot."""
    slots = f"\nSlots by level: {creature['slots'].text}" if creature["slots"] else ""
    return f"{creature['spells'].listing}{slots}"
