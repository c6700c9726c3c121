"""The traits and actions under a stat block's figures."""

import re

from hordekeeper.bestiary.importers.formats.text.entries import (
    TITLE,
    entry_name,
    names_attack,
    section_headed,
    unmerged,
    unwrapped,
)
from hordekeeper.bestiary.importers.formats.text.lines import TextLine
from hordekeeper.bestiary.reader.actions.attacks import opens_as_attack
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.sections import ACTIONS, LAIR, TRAITS

_LORE = re.compile(r"(?:description|regional effects|habitat:.*|environment|variant:.*|tactics|lore)$", re.IGNORECASE)
_ACTION_NAME = re.compile(r"^multiattack|\(recharge [1-6]", re.IGNORECASE)
_TITLE = re.compile(TITLE)


def read_body(lines: list[TextLine], draft: Draft) -> None:
    lines = list(unmerged(unwrapped(_without_lore(lines))))
    # Where names are set in bold, plain words that only look like a name are an entry's own options.
    in_bold = any(line.lead and not section_headed(line) for line in lines)
    section, name, paragraphs = TRAITS, "", list[str]()
    has_headings = any(section_headed(line) == ACTIONS for line in lines)
    for line in lines:
        heading, lead = section_headed(line), entry_name(line)
        if heading or (lead and (line.lead or not in_bold or names_attack(line))):
            draft.add(section, name, "\n".join(paragraphs))
            section = heading or section
            if section == TRAITS and not has_headings and (names_attack(line) or _ACTION_NAME.search(lead)):
                section = ACTIONS
            name, paragraphs = ("", []) if heading else (lead.strip(" —-,"), [line.text[len(lead) :]])
            draft.lair = draft.lair or heading == LAIR
        else:
            paragraphs.append(line.text)
    draft.add(section, name, "\n".join(paragraphs))


def _without_lore(lines: list[TextLine]) -> list[TextLine]:
    """A title that heads no section or attack starts lore. After the actions, that ends the stat block."""
    kept: list[TextLine] = []
    in_lore = has_actions = False
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        is_title = line.style == "heading" or _TITLE.fullmatch(line.text)
        if section := section_headed(line):
            in_lore, has_actions = False, has_actions or section == ACTIONS
        elif is_title and following and opens_as_attack(following.text):
            line = TextLine(f"{line.text}.", lead=f"{line.text}.")
        elif line.style == "heading" or (_LORE.match(line.text) and not line.lead.endswith(".")):
            in_lore = True
        elif is_title and not following and kept and kept[-1].text.endswith("."):
            break  # such as "Goblins", over the next stat block
        if in_lore and has_actions:
            break
        if not in_lore:
            kept.append(line)
    return kept
