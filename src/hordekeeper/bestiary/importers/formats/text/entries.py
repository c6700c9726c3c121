"""Where a heading, a trait or an action starts, in lines that a page has wrapped or run together."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from hordekeeper.bestiary.importers.formats.text.lines import TextLine
from hordekeeper.bestiary.reader.actions.attacks import SHORT_BONUS
from hordekeeper.bestiary.reader.phrases import any_of, holds_any
from hordekeeper.bestiary.sections import ACTIONS, LEGENDARY, SECTIONS, TRAITS
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_HEADINGS = {
    **{section.lower().removesuffix("s"): section for section in SECTIONS},
    **dict.fromkeys(("special trait", "special abilitie", "feature", "abilitie"), TRAITS),
    "villain action": LEGENDARY,
}
_WORD = r"[A-ZÀ-Þ][\w'/+-]*+"
_SMALL_WORD = r"(?:an?|and|as|at|by|for|from|in|into|of|on|or|the|to|with|&|\+[0-9])"
_NOTE = r"(?: ?\([^()]{1,100}\))?"
TITLE = rf"{_WORD}(?:,? (?:{_WORD}|{_SMALL_WORD}(?!\w))){{0,6}}{_NOTE}"
_ATTACK = r"(?:Melee|Ranged)(?: or Ranged)?(?: Weapon| Spell)? Attack\b"
_NAMED = re.compile(rf"({TITLE})(?:[.!](?: |$)|: (?=[A-Z]))")
_NAMED_ATTACK = re.compile(
    rf"([^.:()]{{1,50}}?{_NOTE})(?: ?[.:—-] ?(?={_ATTACK})| ?[.:—-] ?(?=[+-][0-9]+ to hit|{SHORT_BONUS}))"
    rf"|((?-i:{TITLE})),? (?={SHORT_BONUS}|[+-][0-9]+ to hit,? \(?[0-9]+ ?[d(])",
    re.IGNORECASE,
)
_BONUS = re.compile(r"[+-][0-9]+[ ,;:]+[t(0-9]")
_NAME_WITH_USES = re.compile(rf"{_WORD}(?: {_WORD}){{0,4}} \((?:Recharge [1-6]|[1-9]/Day)[^()]{{0,20}}\)\. [A-Z]")
# These open a part of an action, though they are often set like names.
_KEYWORD = re.compile(
    r"(?:hit|miss|hit or miss|(?:\w+ )?failure\b.*|success|trigger|response|at will|cantrips.*|\w+ saving throw"
    r"|[0-9]\w* ?(?:/|level).*|legendary action uses.*|(?:melee|ranged|or|weapon|spell)\b.*attack(?: roll)?)\W*$",
    re.IGNORECASE,
)
_SECTION = any_of(name for section in SECTIONS for name in (section, section.upper()))
_RUN_IN_HEADING = re.compile(
    rf"(?:^|(?<=[a-z.)] ))({_SECTION}) (?={TITLE}\. |[A-Z][^.]{{0,60}} can take |Legendary Action Uses)"
    rf"|(?<=[.)] )({_SECTION})$"
)
# Far quicker to look for than that pattern, and most lines have none.
_HEADING_CUES = ("Actions", "ACTIONS", "Traits", "TRAITS")
_RUN_IN_ENTRY = re.compile(
    rf" (?={TITLE}\. [A-Z])(?:(?<=[\w)]{{3}}\. )|(?<=XP\) )|(?<=PB \+[0-9]\) )|(?<=Bonus \+[0-9] ))"
)
_NEXT_SENTENCE = re.compile(r"\. [A-Z]")
_SPELL_LIST = re.compile(r"(?:will|day|each|slots?)\)?:", re.IGNORECASE)
_TYPED_ATTACK = re.compile(rf"[+-][0-9]+(?: to hit)?,? [^.]*(?:damage|{any_of(DAMAGE_TYPES)}|[0-9]d[0-9+ ]+)$")
_SENTENCE_ENDS = (".", "!", '."', ".)", ":")


def section_headed(line: TextLine) -> str | None:
    if len(line.text) > 30 or not (line.style == "heading" or line.text[:1].isupper()):
        return None
    title = line.text.lower().strip(": ")
    return ACTIONS if title == "attacks" else _HEADINGS.get(title.removesuffix("s"))


@lru_cache(maxsize=4096)
def entry_name(line: TextLine) -> str:
    """The name that the line would start a trait or action with, as it stands in the text."""
    if line.lead and (line.lead.endswith(".") or not _KEYWORD.match(line.lead)):
        return line.lead
    found = _named_attack(line.text) or _NAMED.match(line.text)
    return found[0] if found and not _KEYWORD.match(found[1] or found[2]) else ""


def names_attack(line: TextLine) -> bool:
    return bool(_named_attack(line.text) and entry_name(line))


def _named_attack(text: str) -> re.Match[str] | None:
    opening = text[:200].lower()
    may_attack = "melee" in opening or "ranged" in opening or _BONUS.search(opening)
    return _NAMED_ATTACK.match(text) if may_attack else None


def unmerged(lines: list[TextLine]) -> Iterator[TextLine]:
    """Split the plain lines that hold more than one heading or entry."""
    for line in lines:
        pieces = _pieces(line.text) if line.style == "plain" and not line.lead else []
        if len(pieces) > 1:
            yield from (TextLine(piece.strip()) for piece in pieces)
        else:
            yield line


def _pieces(text: str) -> list[str]:
    pieces = _RUN_IN_ENTRY.split(text) if _NEXT_SENTENCE.search(text) else [text]
    if len(pieces) > 1 and pieces[0] == "Multiattack.":  # a terse routine, such as "Two Bites.", looks like a name
        pieces[:2] = [" ".join(pieces[:2])]
    if holds_any(text, _HEADING_CUES):
        return [part for piece in pieces for part in _RUN_IN_HEADING.split(piece) if part]
    return pieces


def unwrapped(lines: list[TextLine]) -> list[TextLine]:
    """Join each line that carries on a sentence to the one before it, and drop page numbers."""
    joined: list[TextLine] = []
    for line in lines:
        if line.text.isdigit() and (line.after_gap or not joined or joined[-1].text.endswith(".")):
            continue
        if joined and _carries_on(joined[-1], line):
            joined[-1] = replace(joined[-1], text=_joined(joined[-1].text, line.text))
        else:
            joined.append(line)
    return joined


def _carries_on(above: TextLine, line: TextLine) -> bool:
    if "heading" in (above.style, line.style) or section_headed(above) or section_headed(line):
        return False
    if line.lead and entry_name(line):
        return False
    if above.text.endswith(_SENTENCE_ENDS):
        return not (entry_name(line) or (line.after_gap and not above.text.endswith(" ft.")))
    if _lacks_its_full_stop(above, line):
        return False
    # A list of spells ends with no full stop, and a typed action often does.
    unfinished = above.text[-400:].rpartition(".")[2]
    if ":" in unfinished and _SPELL_LIST.search(unfinished) and not above.text.endswith(","):
        return not (entry_name(line) or ":" in line.text[:30])
    if ("+" in unfinished or "-" in unfinished) and _TYPED_ATTACK.search(unfinished[-200:]) and entry_name(line):
        return False
    return not (line.text[:1].isupper() and names_attack(line) and not line.text.startswith("Attack:"))


def _lacks_its_full_stop(above: TextLine, line: TextLine) -> bool:
    """No sentence runs on from its damage into a name, or into a name that has its uses after it."""
    if above.text.endswith(" damage"):
        return entry_name(line).endswith(". ")
    return "(" in line.text and above.text[-1:].islower() and bool(_NAME_WITH_USES.match(line.text))


def _joined(text: str, more: str) -> str:
    if not text.endswith("-"):
        return f"{text} {more}"
    before_hyphen = text[-2:-1]
    if before_hyphen.isalpha() and more[0].islower():  # a word broken at the margin
        return text[:-1] + more
    if before_hyphen.isdigit() or more[0].islower():  # "15-foot"
        return text + more
    return f"{text} {more}"
