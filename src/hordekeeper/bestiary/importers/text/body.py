"""The traits and actions under a stat block's figures."""

import re
from collections.abc import Iterator

from hordekeeper.bestiary.importers.text.lines import Line
from hordekeeper.bestiary.reader.attacks import opens_as_attack
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.reader.phrases import any_of
from hordekeeper.bestiary.sections import ACTIONS, LAIR, LEGENDARY, SECTIONS, TRAITS

_HEADINGS = {
    **{section.lower().removesuffix("s"): section for section in SECTIONS},
    **dict.fromkeys(("special trait", "special abilitie", "feature", "abilitie", "spellcasting trait"), TRAITS),
    "attack": ACTIONS,
    "villain action": LEGENDARY,
}
_LORE = re.compile(r"(?:description|regional effects|habitat:.*|environment|variant:.*|tactics|lore)\s*$", re.I)
_WORD = r"[A-ZÀ-Þ0-9][\w'/+-]*+!?"
_SMALL = any_of(("a", "an", "and", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "with", "&"))
_NOTE = r"(?: ?\([^()]{1,80}\))?"
_TITLE = rf"{_WORD}(?:,? (?:{_WORD}|{_SMALL}\b)){{0,6}}{_NOTE}"
_ATTACK = r"(?:Melee|Ranged)(?: or Ranged)?(?: Weapon| Spell)? Attack(?: Roll)?:"
_NAMED = re.compile(rf"(?![0-9]+\b(?!-))({_TITLE})(?:[.!](?: |$)|(?<=Multiattack): )")
_NAMED_ATTACK = re.compile(rf"([^.:()]{{1,50}}?{_NOTE}) ?[.:—-] ?(?={_ATTACK}|[+-][0-9]+ to hit)", re.IGNORECASE)
_SECTION_NAMES = any_of(name for section in SECTIONS for name in (section, section.upper()))
# Where a PDF viewer has run a heading or an attack into the line before it.
_RUN_IN = re.compile(
    rf"(?:^|(?<=[.)] ))(?<!Costs . )({_SECTION_NAMES})(?: (?={_TITLE}\. |The |Legendary Action Uses)|$)"
    rf"|(?<=[a-z]{{3}}\.) (?={_TITLE}\. (?:{_ATTACK}|(?:The|While|If|As|When) ))|(?<=XP\)) (?={_TITLE}\. )"
)
_KEYWORD = re.compile(
    r"(?:hit|miss|hit or miss|(?:\w+ )?failure\b.*|success|trigger|response|at will|cantrips.*|\w+ saving throw"
    r"|[0-9]\w* ?(?:/|level).*|legendary action uses.*|(?:melee|ranged).* attack(?: roll)?)\W*$",
    re.IGNORECASE,
)
_SENTENCE_ENDS = (".", "!", ")", '"', ":")


def unmerged(lines: list[Line]) -> Iterator[Line]:
    """Split the plain lines that hold more than one heading or entry."""
    for line in lines:
        pieces = [] if line.lead or line.style != "plain" else list(filter(None, _RUN_IN.split(line.text)))
        if len(pieces) > 1:
            yield from (Line(piece.strip(), after_gap=line.after_gap) for piece in pieces if piece.strip())
        else:
            yield line


def section_headed(line: Line) -> str | None:
    if len(line.text) > 30 or not (line.style == "heading" or line.text[:1].isupper()):
        return None
    return _HEADINGS.get(line.text.lower().strip(": ").removesuffix("s"))


def entry_name(line: Line) -> str:
    """The name that the line would start a trait or action with, as it stands in the text."""
    if line.lead and not (_KEYWORD.match(line.lead) and not line.lead.endswith(".")):
        return line.lead
    found = _NAMED_ATTACK.match(line.text) or _NAMED.match(line.text)
    return found[0] if found and not _KEYWORD.match(found[1]) else ""


def read_body(lines: list[Line], draft: Draft) -> None:
    in_bold = any(line.lead and not section_headed(line) for line in lines)
    section, name, text = TRAITS, "", ""
    for line, following in zip(lines, [*lines[1:], Line("")], strict=False):
        heading = section_headed(line)
        titles_attack = line.text.istitle() and len(line.text) < 40 and opens_as_attack(following.text)
        if not heading and not titles_attack and (line.style != "plain" or _LORE.match(line.text)):
            break
        lead = line.text if titles_attack else entry_name(line)
        if heading:
            draft.add(section, name, text)
            section, name, text = heading, "", ""
            draft.lair = draft.lair or heading == LAIR
        elif lead and (line.lead or titles_attack or _starts_entry(line, lead, name, text, in_bold=in_bold)):
            draft.add(section, name, text)
            name, text = lead.strip(" —-"), line.text[len(lead) :]
        elif not line.text.isdigit():  # a page number
            text = _continued(text, line)
    draft.add(section, name, text)


def _starts_entry(line: Line, lead: str, name: str, text: str, *, in_bold: bool) -> bool:
    """Whether words that look like a name are one, and not the end of a wrapped sentence."""
    if _NAMED_ATTACK.match(line.text):
        return True
    finished = not text or text.endswith(_SENTENCE_ENDS) or "spellcasting" in name.lower()
    return finished and not in_bold and (len(line.text) > len(lead) or not text or text.endswith("."))


def _continued(text: str, line: Line) -> str:
    if text[-1:] == "-" and line.text[0].islower():  # a word broken at the margin, unless it is "15-foot"
        return (text[:-1] if text[-2:-1].isalpha() else text) + line.text
    new_paragraph = (line.after_gap or line.lead) and not line.text[0].islower() and not text.endswith(("ft.", ","))
    return text + ("\n" if new_paragraph and text.endswith(_SENTENCE_ENDS) else " ") + line.text
