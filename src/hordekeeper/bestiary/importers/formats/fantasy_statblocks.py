"""Obsidian's Fantasy Statblocks: YAML in a note's front matter, in a `statblock` fence, or in both."""

import re
from functools import partial

from hordekeeper.bestiary.importers.batch import Batch
from hordekeeper.bestiary.importers.bounds import CREATURES
from hordekeeper.bestiary.importers.documents import parse_yaml
from hordekeeper.bestiary.importers.formats.bases import REDUCTION, as_record, scores_of
from hordekeeper.bestiary.importers.formats.fields import by_ability, comma_list, listed_saves, skills_line, speed_line
from hordekeeper.bestiary.importers.found import FoundCreature
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.sections import LEGENDARY, SECTIONS
from hordekeeper.rules.vocabulary import ABILITIES, Ability

NAME = "Fantasy Statblocks"

_KEYS = {
    "immunities": "damage_immunities",
    "resistances": "damage_resistances",
    "vulnerabilities": "damage_vulnerabilities",
    "skills": "skillsaves",
    **{section: section.lower().replace(" ", "_") for section in SECTIONS},
}
_FENCE = re.compile(
    r"^([> \t]{0,20}+)(?:`{3,9}|~{3,9}) ?statblock\s*?\n((?:(?![> \t]{0,20}+(?:```|~~~))(?:.+\n?|\n))*+)", re.MULTILINE
)
_NAMED = re.compile(r"^ ?name:(.*)", re.MULTILINE)
_BASE = re.compile(r"^ ?(?:monster|creature|extends):(.*)", re.MULTILINE)


def recognises(creature: Node) -> bool:
    return any(key in creature for key in ("hp", "hit_dice")) and any(key in creature for key in ("name", "ac"))


def fences(note: str) -> list[str]:
    """The YAML of each fence, out of any callout that it stands in."""
    found = _FENCE.findall(note) if "statblock" in note else []
    CREATURES.check(len(found))
    return [re.sub(r"(?m)^(?:> ?)+", "", source) if ">" in quote else source for quote, source in found]


def fenced_creatures(sources: list[str], front_matter: Node, batch: Batch) -> list[FoundCreature]:
    creatures = []
    for source in sources:
        named, base = _NAMED.search(source), _BASE.search(source)
        name = found[1].strip(" \"'") if (found := named or base) else front_matter["name"].text
        is_copy = bool(base) and not recognises(front_matter)
        creatures.append(FoundCreature(NAME, name, partial(_fenced_draft, source, front_matter, batch), is_copy))
    return creatures


def draft(creature: Node) -> Draft:
    stats = creature["stats"]
    listed = Node(dict(zip(ABILITIES, (score.value for score in stats), strict=False)))
    made = Draft(
        name=creature["name"].text,
        size=creature["size"].text,
        type=creature["type"].text,
        ac=creature["ac"].text,
        hp=creature.first("hp", "hit_dice").text,
        cr=creature["cr"].text,
        initiative=creature.first("initiative", "modifier").number,
        scores=by_ability(stats) or by_ability(listed),
        saves=_saves(creature["saves"]),
        speed=speed_line(creature["speed"]),
        senses=comma_list(creature["senses"]),
        skills=_skills(creature.first("skillsaves", "skills")),
        immunities=comma_list(creature.first(_KEYS["immunities"], "immunities")),
        resistances=comma_list(creature.first(_KEYS["resistances"], "resistances")),
        vulnerabilities=comma_list(creature.first(_KEYS["vulnerabilities"], "vulnerabilities")),
        condition_immunities=comma_list(creature["condition_immunities"]),
        reduce=creature[REDUCTION].number or 0,
    )
    made.add(LEGENDARY, "", creature["legendary_description"].text)
    for section in SECTIONS:
        for entry in creature[_KEYS[section]]:
            made.add(section, *_name_and_text(entry))
    return made


def _fenced_draft(source: str, front_matter: Node, batch: Batch) -> Draft:
    """A fence's fields stand over those of the monster that it names, or of the note's front matter."""
    fence, doubts = parse_yaml(source).head, list[str]()
    named = fence.first("monster", "creature", "extends").listing
    if recognises(front_matter) and (named or fence["name"].text) in ("", front_matter["name"].text):
        fields = front_matter.fields()
    elif named:
        base = batch.base(named, fence["name"].text or named, "2014", doubts)
        fields = as_record(base, _KEYS, "desc") | {"stats": scores_of(base)}
    else:
        fields = {}
    for key, value in fence.items():
        if key.endswith(("+", "-")):
            dropped = {entry.label for entry in value} if key.endswith("-") else set()
            entries = [*Node(fields.get(key[:-1])), *(() if dropped else value)]
            fields[key[:-1]] = [entry.value for entry in entries if entry.label not in dropped]
        elif value:
            fields[key] = value.value
    made = draft(Node(fields))
    made.doubts += doubts
    return made


def _saves(saves: Node) -> dict[Ability, int]:
    """A list of one-key mappings as a rule, but also one mapping, a line, or names with descriptions."""
    found: dict[Ability, int] = {}
    for entry in saves:
        line = entry.text or f"{entry['name'].text} {entry['desc'].text}"
        found |= by_ability(entry) or listed_saves(line)
    return found


def _skills(skills: Node) -> str:
    """In any of the shapes that saves come in."""
    lines = (entry.text or skills_line(entry) or f"{entry['name'].text} {entry['desc'].text}" for entry in skills)
    return ", ".join(lines)


def _name_and_text(entry: Node) -> tuple[str, str]:
    if isinstance(entry.value, list):  # the plugin's older form, `[name, text]`, cut at each comma
        name, *text = [part.text for part in entry] or [""]
        return name, ", ".join(text)
    return entry["name"].text, entry["desc"].text or entry.text
