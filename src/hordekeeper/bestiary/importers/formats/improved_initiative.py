"""Improved Initiative: single stat blocks, lists of them, and whole exports."""

from functools import partial

from hordekeeper.bestiary.importers.documents import parse_json
from hordekeeper.bestiary.importers.formats.fields import by_ability, comma_list, skills_line
from hordekeeper.bestiary.importers.found import FoundCreature
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.reader.phrases import modifier
from hordekeeper.bestiary.sections import SECTIONS

NAME = "Improved Initiative"


def recognises(creature: Node) -> bool:
    return "Name" in creature and ("HP" in creature or "Abilities" in creature)


def exported_creatures(export: Node) -> list[FoundCreature]:
    """An export also holds characters, spells and encounters, which are not for the bestiary."""
    entries = export.fields().items()
    keys = ((key.removeprefix("ImprovedInitiative."), Node(value)) for key, value in entries if "Creatures." in key)
    return [
        FoundCreature(NAME, value["Name"].text or key.removeprefix("Creatures."), partial(draft, value))
        for key, value in keys
        if key.startswith("Creatures.")
    ]


def draft(creature: Node) -> Draft:
    if creature.text:  # older exports hold each creature as JSON inside a string
        creature = parse_json(creature.text).head
    scores = by_ability(creature["Abilities"])
    made = Draft(
        name=creature["Name"].text,
        size=creature["Type"].text.partition(",")[0],
        type=creature["Type"].text,
        ac=creature.first("AC.Value", "AC").text,
        hp=creature.first("HP.Value", "HP").text,
        cr=creature["Challenge"].text,
        # The modifier is what the creature has on top of its Dexterity.
        initiative=modifier(scores.get("dex", 10)) + (creature["InitiativeModifier"].number or 0),
        scores=scores,
        saves=by_ability(_modifiers(creature["Saves"])),
        speed=comma_list(creature["Speed"]),
        senses=comma_list(creature["Senses"]),
        skills=skills_line(_modifiers(creature["Skills"])),
        immunities=comma_list(creature["DamageImmunities"]),
        resistances=comma_list(creature["DamageResistances"]),
        vulnerabilities=comma_list(creature["DamageVulnerabilities"]),
        condition_immunities=comma_list(creature["ConditionImmunities"]),
    )
    for section in SECTIONS:
        for entry in creature[section.replace(" ", "")]:
            usage = f" ({entry['Usage'].text.strip('()')})" if entry["Usage"].text else ""
            made.add(section, entry["Name"].text + usage, entry["Content"].text)
    return made


def _modifiers(entries: Node) -> Node:
    return Node({entry["Name"].text: entry["Modifier"].value for entry in entries})
