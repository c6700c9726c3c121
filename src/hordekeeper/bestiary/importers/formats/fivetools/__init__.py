"""5etools JSON: a bestiary file, a list of creatures, or one creature."""

from functools import partial

from hordekeeper.bestiary.importers.batch import Batch
from hordekeeper.bestiary.importers.formats.bases import REDUCTION
from hordekeeper.bestiary.importers.formats.fields import by_ability, senses_line, skills_line, slots_label, speed_line
from hordekeeper.bestiary.importers.formats.fivetools.copies import identity, resolved
from hordekeeper.bestiary.importers.formats.fivetools.keys import KEYS, LISTS
from hordekeeper.bestiary.importers.formats.fivetools.tags import flattened, without_tags
from hordekeeper.bestiary.importers.found import FoundCreature
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.challenge import proficiency
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.reader.phrases import SIZE_BY_LETTER, modifier
from hordekeeper.bestiary.sections import LAIR, LEGENDARY, TRAITS
from hordekeeper.rules.vocabulary import ABILITIES

NAME = "5etools"

_SECTIONS = {key: section for section, key in LISTS.items()}
_PERIODS = {"daily": "day", "rest": "rest", "restLong": "long rest", "weekly": "week"}


def creatures(document: Node, batch: Batch) -> list[FoundCreature]:
    """Empty unless the document is in this format. They join the batch, as one may copy another."""
    if isinstance(document["legendaryGroup"].value, list):
        for group in document["legendaryGroup"]:
            batch.add_record(("lair", *identity(group)), group)
    if isinstance(document["monster"].value, list):
        found = list(document["monster"])
    elif any(map(_recognises, document)):
        found = list(document)
    else:
        return []
    for each in found:
        batch.add_record(identity(each), each)
    return [FoundCreature(NAME, each["name"].text, partial(_draft, each, batch), "_copy" in each) for each in found]


def _recognises(creature: Node) -> bool:
    if "hp" not in creature:
        return "_copy" in creature
    return "action" in creature or isinstance(creature["hp"].value, dict)


def _draft(creature: Node, batch: Batch) -> Draft:
    doubts: list[str] = []
    creature = resolved(creature, batch, doubts)
    ac, kind = creature["ac"].head, creature.first("type.type.choose", "type.type", "type")
    size = creature["size"].head.text
    made = Draft(
        name=creature["name"].text,
        size=SIZE_BY_LETTER.get(size, size),
        type=kind.listing,
        ac=without_tags(ac.text or ac.first("ac", "special").text),
        hp=without_tags(creature.first("hp.average", "hp.formula", "hp.special", "hp").text),
        cr=creature.first("cr.cr", "cr").text,
        scores=by_ability(Node({ability: creature[ability].value for ability in ABILITIES})),
        saves=by_ability(creature["save"]),
        speed=speed_line(creature["speed"]),
        senses=without_tags(_senses(creature)),
        skills=skills_line(creature["skill"]),
        immunities=_defence(creature, KEYS["immunities"]),
        resistances=_defence(creature, KEYS["resistances"]),
        vulnerabilities=_defence(creature, KEYS["vulnerabilities"]),
        condition_immunities=_defence(creature, KEYS["condition_immunities"]),
        reduce=creature[REDUCTION].number or 0,
        legendary_actions=creature["legendaryActions"].number,
        doubts=doubts,
    )
    made.initiative = creature.first("initiative.initiative", "initiative").number
    if trained := creature["initiative.proficiency"].number:
        made.initiative = modifier(made.scores.get("dex", 10)) + trained * proficiency(made.cr)
    made.add(LEGENDARY, "", without_tags(flattened(creature["legendaryHeader"])))
    for section, key in LISTS.items():
        for entry in creature[key]:
            made.add(section, without_tags(entry["name"].text), without_tags(entry.text or flattened(entry["entries"])))
    for casting in creature["spellcasting"]:
        section = _SECTIONS.get(casting["displayAs"].text, TRAITS)
        made.add(section, without_tags(casting["name"].text), without_tags(_spellcasting(casting)))
    if groups := batch.records("lair", *identity(creature["legendaryGroup"])):
        made.add(LAIR, "", without_tags(flattened(groups[0]["lairActions"])))
    return made


def _senses(creature: Node) -> str:
    senses = [sense.text for sense in creature["senses"]]
    return ", ".join(filter(None, [*senses, senses_line(Node(), creature["passive"].number)]))


def _defence(holder: Node, key: str) -> str:
    """Each nested group is a clause of its own, with its notes around it."""
    clauses = []
    for entry in holder[key]:
        group = _defence(entry, key).replace(";", ",") if key in entry else entry["special"].text
        clauses.append(entry.text or f"{entry['preNote'].text} {group} {entry['note'].text}")
    return without_tags("; ".join(clauses))


def _spellcasting(casting: Node) -> str:
    """In the words of a printed stat block."""
    lists = {"At will": casting["will"]}
    for key, period in _PERIODS.items():
        for uses, spells in casting[key].items():
            lists[f"{uses.removesuffix('e')}/{period}{' each' if uses.endswith('e') else ''}"] = spells
    for level, spells in casting["spells"].items():
        lists[slots_label(Node(level).number or 0, spells["slots"].number, spells["lower"].number)] = spells["spells"]
    lines = [f"{label}: {', '.join(map(flattened, spells))}" for label, spells in lists.items() if spells]
    # A list that is hidden is one that the header names already.
    if casting["hidden"] and len(lines) == 1:
        lines = []
    return "\n".join([flattened(casting["headerEntries"]), *lines, flattened(casting["footerEntries"])])
