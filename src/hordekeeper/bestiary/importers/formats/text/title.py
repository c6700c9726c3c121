"""A stat block's name, and the line of its size and type."""

import re
from itertools import dropwhile

from hordekeeper.bestiary.importers.formats.text.entries import section_headed
from hordekeeper.bestiary.importers.formats.text.header import holds_figures
from hordekeeper.bestiary.importers.formats.text.lines import TextLine
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.reader.phrases import SIZES, any_of
from hordekeeper.rules import limits
from hordekeeper.rules.vocabulary import CREATURE_TYPES

TITLE_LINES = 12
"""How far above its AC a name may stand."""

_TYPE = any_of([*CREATURE_TYPES, "creature", "swarm"])
_KIND = re.compile(
    rf"(?:legendary |elite )?{any_of(SIZES)}\b(?:.{{0,60}},|.{{0,40}}\b{_TYPE})"
    rf"|\w+ {_TYPE}, (?:unaligned|any alignment|lawful|neutral|chaotic)",  # of a size that a book has made up
    re.IGNORECASE,
)
_RATED = re.compile(r"[ ,(-]+(?:CR|Challenge) ([0-9/]{1,4})\b.*", re.IGNORECASE)
_NAME_LABEL = re.compile(r"(?:name|title): ?|\[!\w+\][+-]? ", re.IGNORECASE)
_PART_OF_A_NOTE = re.compile(
    r"(?:5e |game |combat |monster |creature )?(?:stat ?blocks?|stats|statistics|attributes|mechanics|details|overview"
    r"|description|lore|combat|tactics|ecology|habitat|environment|notes|info|infobox):?",
    re.IGNORECASE,
)
# A tag, a field such as "Habitat: swamp", or too many words for a name.
_PROSE = re.compile(r"^#|^\w+::? |[!?\"]$|(?: [a-z]\w+){4}")
# A sentence, a page number, or a web page's note on where the monster is from.
_NOT_A_NAME = re.compile(r".*\.$|[0-9]+$|Source:|Legacy This ")


def is_kind(line: TextLine) -> bool:
    """Whether it is such a line as "Medium undead, lawful evil"."""
    return line.style == "plain" and bool(_KIND.match(line.text))


def is_own_heading(line: TextLine) -> bool:
    return line.style == "heading" and not section_headed(line)


def title_length(above: list[TextLine]) -> int:
    """How many of the lines above a block's AC belong to it, from its name down. Zero if it has no name."""
    upwards = [(length, line) for length, line in enumerate(reversed(above), 1) if line.text]
    nearby = list(dropwhile(lambda pair: holds_figures(pair[1]), upwards))
    for at, (length, line) in enumerate(nearby[:4]):
        if is_own_heading(line):
            return length
        # With nothing above it, a line such as "Huge Giant Crab" is the name itself.
        if is_kind(line) and nearby[at + 1 :]:
            nearby = nearby[at + 1 :]
            break
    return next((length for length, line in nearby if is_own_heading(line) or _could_be_name(line)), 0)


def named_by_note(title: list[TextLine], above: list[TextLine], note_title: str) -> list[TextLine]:
    """Where lore or a heading such as "Statblock" stands over the figures, the name is the note's own heading."""
    nearest = title[0] if title else TextLine("")
    if _is_a_name(title):
        return title
    # A block's own heading is above that of its part, as "# Bog Lantern" is above "## Statblock".
    headings = [line for line in above if is_own_heading(line) and not _PART_OF_A_NOTE.fullmatch(line.text)]
    parents = [line for line in headings if line.level < nearest.level]
    name = (parents or headings or [TextLine(note_title, "heading")])[-1]
    if not name.text:
        return [] if _PART_OF_A_NOTE.fullmatch(nearest.text) else title
    return [name, *(line for line in title or above[-1:] if is_kind(line) or holds_figures(line))]


def _is_a_name(title: list[TextLine]) -> bool:
    if not title or _PART_OF_A_NOTE.fullmatch(title[0].text):
        return False
    name, *under = title
    if name.style == "heading" or name.lead or _NAME_LABEL.match(name.text):
        return True
    lore_between = any(line.text.endswith(".") and not holds_figures(line) for line in under)
    return not (lore_between or _PROSE.search(name.text) or (is_kind(name) and "," in name.text))


def read_title(title: list[TextLine], draft: Draft) -> None:
    name, *under = title or [TextLine("")]
    under = [line for line in under if line.text and not holds_figures(line)]
    draft.name = name.text
    if not draft.cr and (rated := _RATED.search(name.text[: 2 * limits.NAME.most])):
        draft.name, draft.cr = name.text[: rated.start()], rated[1]
    if name.style == "plain":
        if not under and is_kind(kind := TextLine(draft.name.partition(", ")[2])):
            draft.name, under = draft.name.partition(", ")[0], [kind]
        draft.name = _NAME_LABEL.sub("", draft.name, count=1)
        if draft.name.isupper():
            draft.name = re.sub(r"[\w']+", lambda word: word[0].capitalize(), draft.name)
    # With no size to tell it by, the line of the type is the only one under the name, and is short.
    alone = under if len(under) == 1 and len(under[0].text.partition(",")[0].split()) <= 4 else []
    if kinds := [*filter(is_kind, under), *alone]:
        draft.size, draft.type = kinds[0].text.partition(",")[0], kinds[0].text


def _could_be_name(line: TextLine) -> bool:
    return len(line.text) <= limits.NAME.most and not (holds_figures(line) or _NOT_A_NAME.match(line.text))
