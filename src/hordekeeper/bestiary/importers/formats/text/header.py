"""The labelled figures at the head of a stat block, however their lines are merged or wrapped."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from hordekeeper.bestiary.importers.formats.fields import listed_saves
from hordekeeper.bestiary.importers.formats.text.entries import entry_name, names_attack, section_headed
from hordekeeper.bestiary.importers.formats.text.grid import read_grid
from hordekeeper.bestiary.importers.formats.text.lines import TextLine
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.reader.figures import FIGURE
from hordekeeper.bestiary.reader.markup import quoted
from hordekeeper.bestiary.reader.phrases import ABILITY, any_of

_SPELLINGS = {
    "size": ("Size",),
    "type": ("Type", "Creature Type"),
    "ac": ("Armor Class", "Armour Class", "AC"),
    "hp": ("Hit Points", "HP"),
    "initiative": ("Initiative", "Initiative Bonus", "Init"),
    "speed": ("Speed",),
    "saves": ("Saving Throws", "Saving Throw", "Saves"),
    "vulnerabilities": ("Damage Vulnerabilities", "Damage Vulnerability", "Vulnerabilities", "Vulnerable"),
    "resistances": ("Damage Resistances", "Damage Resistance", "Resistances", "Resistance", "Resistant"),
    "immunities": ("Damage Immunities", "Damage Immunity", "Immunities", "Immunity", "Immune"),
    "conditions": ("Condition Immunities", "Condition Immunity"),
    "reduce": ("Damage Reduction",),
    "cr": ("Challenge Rating", "Challenge", "CR"),
    "skills": ("Skills",),
    "senses": ("Senses",),
    "other": (
        "Ability Scores",
        "Alignment",
        "Source",
        "Environment",
        "Languages",
        "Gear",
        "Proficiency Bonus",
        "Proficiency",
        "Habitat",
        "Treasure",
    ),
}
_FIGURES = {label.lower(): figure for figure, labels in _SPELLINGS.items() for label in labels}
_LABELS = [label for labels in _SPELLINGS.values() for label in labels]
_OPENING = re.compile(rf"[| ]*({any_of(_FIGURES)})(?![a-z'])", re.IGNORECASE | re.ASCII)
# A label in the middle of a line must have its capitals, or "(hover speed)" would be one.
_LABEL = re.compile(
    rf"(?<![A-Za-z])(?=[A-Zcdhisw]|^)(?:(?:^[| ]*(?i:({any_of(_FIGURES)}))"
    rf"|(?<!\()({any_of([*_LABELS, *map(str.upper, _LABELS)])}|(?<=[,;] )hp))"
    rf"(?![A-Za-z])|(?i:(?=(?:s ?tr|strength)(?![a-z])(?![.:]? ?[+-])|{ABILITY} [0-9]+ [+-])))",
    re.MULTILINE | re.ASCII,
)
_GRID_LABEL = re.compile(rf"(?:{ABILITY}|mod|save|stats|ability|bonus|pb|xp)\b", re.IGNORECASE)
_GRID_ROW = re.compile(rf"(?=.{{9}})(?:{ABILITY}|[-+0-9()| ]++)++", re.IGNORECASE)
_COLUMN_HEADS = re.compile(r"\b(?:ability[\s|]+score[\s|]+)?mod[\s|]+save\b", re.IGNORECASE)
_LETTER_FOR_DIGIT = re.compile(r"\b(?:[IlOS][0-9]|[0-9][IlOS])\b")
_RATING = re.compile(r"C(?<!\wC)(?:hallenge|R)\b")
_BARE_GRID = re.compile(r"(?:\b[0-9]{1,2} ?\([+-]?[0-9]{1,2}\)[\s|]*){6}")


@lru_cache(maxsize=4096)
def opening_figure(line: str) -> str | None:
    """The figure whose label the line starts with."""
    found = _OPENING.match(line)
    return _FIGURES[found[1].lower()] if found else None


def holds_figures(line: TextLine) -> bool:
    """Whether the line is surely a part of the header, and not a name such as Speed Demon."""
    labelled = opening_figure(line.text) and re.search("[0-9:]", line.text)
    return line.style == "plain" and bool(labelled or _GRID_ROW.fullmatch(line.text))


def _labelled(header: str) -> dict[str, str]:
    """Each figure's text. The grid of abilities has no label: it starts at Strength, and may resume."""
    figures: dict[str, str] = {}
    labels = list(_LABEL.finditer(header))
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(header)], strict=False):
        figure = _FIGURES.get((label[1] or label[2] or "").lower(), "grid")
        text = header[label.end() : end].replace("|", " ").strip(" :.\n")
        FIGURE.check(len(text))
        figures[figure] = f"{figures[figure]}; {text}" if figures.get(figure) else text
    return figures


def header_length(lines: list[TextLine]) -> int:
    """The lines before the first heading, trait or action."""
    rated = False
    for at, line in enumerate(lines):
        heads_figures = (
            line.style == "heading" and not section_headed(line) and any(map(holds_figures, lines[at + 1 : at + 2]))
        )
        if (
            at
            and not heads_figures
            and not _has_unknown_label(lines, at)
            and _ends_header(line, lines[at - 1], rated=rated)
        ):
            return at
        rated = rated or bool(_RATING.search(line.text))
    return len(lines)


def _has_unknown_label(lines: list[TextLine], at: int) -> bool:
    """Whether a line among the figures has a bold label that is misspelt, or is a homebrew's own."""
    line = lines[at]
    if not line.lead or line.lead.endswith(".") or opening_figure(line.text) or _GRID_LABEL.match(line.text):
        return False
    precedes_figures = any(each.lead and opening_figure(each.text) for each in lines[at + 1 : at + 2])
    return precedes_figures or bool(get_close_matches(line.lead.lower(), _FIGURES, cutoff=0.85))


def _ends_header(line: TextLine, above: TextLine, *, rated: bool) -> bool:
    name = entry_name(line)
    is_entry = name.strip().endswith(".") and (line.lead or len(line.text) > len(name))
    if section_headed(line) or names_attack(line):
        return True
    if opening_figure(line.text) or _GRID_LABEL.match(line.text):
        return bool(is_entry)
    if line.style == "heading" or (line.lead and name):
        return True
    # The challenge rating comes last, so after it even the start of a wrapped name will do.
    return not above.text.endswith(",") and bool(is_entry or (rated and re.match("[A-Z][a-z]", line.text)))


def read_header(lines: list[TextLine], draft: Draft) -> None:
    unknown = [line for at, line in enumerate(lines) if _has_unknown_label(lines, at)]
    draft.doubts += [f"The line {quoted(line.text)} is not read, as its label is unknown." for line in unknown]
    lines = [line for line in lines if line not in unknown]
    header = "\n".join(line.text for line in lines if line.style == "plain" or _GRID_ROW.fullmatch(f"{line.text:9}"))
    figures = _labelled(_COLUMN_HEADS.sub("", header) if "mod" in header.lower() else header)
    bare = None if "grid" in figures else _BARE_GRID.search(header)
    draft.scores, draft.saves = read_grid(bare[0] if bare else figures.get("grid", ""), draft.doubts)
    if not draft.scores:  # some short stat blocks list modifiers in place of a grid
        draft.saves = listed_saves(" ".join(figures.get(key, "") for key in ("ac", "hp", "speed", "grid")))
    draft.saves |= listed_saves(figures.get("saves", ""))
    draft.ac, draft.hp = figures.get("ac", ""), figures.get("hp", "")
    draft.size, draft.type = figures.get("size", ""), figures.get("type", "")
    draft.speed, draft.senses, draft.skills = (figures.get(key, "") for key in ("speed", "senses", "skills"))
    draft.cr = figures.get("cr", "")
    draft.initiative = Node(figures.get("initiative", "").replace("--", "-")).number
    draft.immunities = figures.get("immunities", "")
    draft.resistances = figures.get("resistances", "")
    draft.vulnerabilities = figures.get("vulnerabilities", "")
    draft.condition_immunities = figures.get("conditions", "")
    draft.reduce = Node(figures.get("reduce")).number or 0
    draft.doubts += _unread(figures)


@lru_cache(maxsize=512)
def _is_clear_save(save: str) -> bool:
    return save.strip("-—⏤ \n").lower() in ("", "none") or bool(listed_saves(save))


def _unread(figures: dict[str, str]) -> Iterator[str]:
    for save in re.split("[,;]", figures.get("saves", "")):
        if not _is_clear_save(save):
            yield f"Saving Throws: {quoted(save)} could not be read."
    for label, figure in (("Initiative", "initiative"), ("Damage Reduction", "reduce")):
        if (text := figures.get(figure, "")) and Node(text.replace("--", "-")).number is None:
            yield f"{label}: {quoted(text)} could not be read."
    if misread := _LETTER_FOR_DIGIT.search(figures.get("grid", "")):
        yield f"Ability Scores: {quoted(misread[0])} is not a number."
