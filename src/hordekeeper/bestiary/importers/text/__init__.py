"""Text and Markdown in the 2014 and 2024 layouts: from a PDF, a web page, Homebrewery or GM Binder."""

import re
from functools import partial
from itertools import dropwhile

from hordekeeper.bestiary.importers.bounds import CREATURES
from hordekeeper.bestiary.importers.creature import Creature
from hordekeeper.bestiary.importers.text.body import read_body
from hordekeeper.bestiary.importers.text.entries import section_headed, unmerged
from hordekeeper.bestiary.importers.text.header import header_length, holds_figures, opening_figure, read_header
from hordekeeper.bestiary.importers.text.lines import Line, lines_of
from hordekeeper.bestiary.reader.draft import CREATURE_TYPES, TEXT, Draft
from hordekeeper.bestiary.reader.phrases import SIZES, any_of
from hordekeeper.rules import limits

_VITALS = re.compile(r"[| ]*(?:armou?r class|ac|hit points|hp)(?![a-z])[ :.|]*(?:[0-9]|$|(?<=class )\w)", re.IGNORECASE)
_BOTH_VITALS = re.compile(r"(?:armou?r class|ac)\b[^;]{1,80}\b(?:hit points|hp)[ :]*[0-9]", re.IGNORECASE)
_TYPE = any_of([*CREATURE_TYPES, "creature", "swarm"])
_KIND = re.compile(rf"(?:legendary |elite )?{any_of(SIZES)}\b(?:.{{0,60}},|.{{0,40}}\b{_TYPE})", re.IGNORECASE)
_RATED = re.compile(r"[ ,(-]+(?:CR|Challenge) ([0-9/]{1,4})\b.*", re.IGNORECASE)
# A sentence, a page number, or a web page's note on where the monster is from.
_NOT_A_NAME = re.compile(r".*\.$|[0-9]+$|Source:|Legacy This ")
_NAME_LABEL = re.compile(r"(?:name|title): ?|\[!\w+\][+-]? ", re.IGNORECASE)
_NEARBY = 6


def creatures(text: str) -> list[Creature]:
    """Each stat block is found by its AC and hit points, and runs until the next one's name."""
    lines = lines_of(text)
    found: list[tuple[int, int]] = []
    for at in (at for at, line in enumerate(lines) if line.style == "plain" and _VITALS.match(line.text)):
        previous = found[-1][1] if found else -1
        if _opens_block(lines, at, previous):
            found.append((_name_line(lines, at, previous), at))
            CREATURES.check(len(found))
    ends = [*(start for start, _ in found[1:]), len(lines)]
    return [
        Creature("text", lines[start].text if start < at else "", partial(_draft, lines[start:at], lines[at:end]))
        for (start, at), end in zip(found, ends, strict=False)
    ]


def _opens_block(lines: list[Line], at: int, previous: int) -> bool:
    """An AC or hit points do not open one when they follow each other, or are in a wrapped sentence."""
    if lines[at].text.islower() and not re.search("[0-9]", lines[at].text):
        return False
    own, above = opening_figure(lines[at].text), lines[at - 1] if at else Line("")
    if above.style == "heading" and not section_headed(above) and lines[at].lead:
        return True
    if previous >= 0 and at - previous <= _NEARBY and own != opening_figure(lines[previous].text):
        return False
    if _KIND.match(above.text) or (_BOTH_VITALS.match(lines[at].text) and len(above.text) < 40):
        return True
    others = {opening_figure(line.text) for line in lines[at + 1 : at + _NEARBY]}
    return bool(others & {"ac", "hp", "speed"} - {own})


def _name_line(lines: list[Line], at: int, previous: int) -> int:
    """Above the line of size and type, or else the nearest heading or short line. `at` if there is none."""
    above = range(at - 1, max(previous, at - 2 * _NEARBY), -1)
    nearby = list(dropwhile(lambda place: holds_figures(lines[place]), (place for place in above if lines[place].text)))
    kind = next((place for place in nearby[:4] if _is_kind(lines[place])), at)
    headings = [place for place in nearby if lines[place].style == "heading" and not section_headed(lines[place])]
    if headings and (headings[0] > kind or (kind == at and headings[0] in nearby[:3])):
        return headings[0]
    names = [place for place in nearby if place < kind and (place in headings or _could_be_name(lines[place]))]
    return next(iter(names), nearby[0] if nearby and kind == nearby[0] == 0 else at)


def _is_kind(line: Line) -> bool:
    return line.style == "plain" and bool(_KIND.match(line.text))


def _could_be_name(line: Line) -> bool:
    return len(line.text) <= limits.NAME.most and not (holds_figures(line) or _NOT_A_NAME.match(line.text))


def _draft(title: list[Line], rest: list[Line]) -> Draft:
    rest = rest[: next((at for at, line in enumerate(rest) if line.style == "end"), len(rest))]
    TEXT.check(sum(len(line.text) for line in rest))
    rest = list(unmerged(rest))
    end = header_length(rest)
    draft = Draft()
    name, *under = title or [Line("")]
    read_header([*filter(holds_figures, under), *rest[:end]], draft)
    _read_title(name, [line for line in under if line.text and not holds_figures(line)], draft)
    read_body(rest[end:], draft)
    return draft


def _read_title(name: Line, under: list[Line], draft: Draft) -> None:
    draft.name = name.text
    if not draft.cr and (rated := _RATED.search(name.text[:200])):
        draft.name, draft.cr = name.text[: rated.start()], rated[1]
    if name.style == "plain":
        if not under and _is_kind(kind := Line(draft.name.partition(", ")[2])):
            draft.name, under = draft.name.partition(", ")[0], [kind]
        draft.name = _NAME_LABEL.sub("", draft.name, count=1)
        if draft.name.isupper():
            draft.name = re.sub(r"[\w']+", lambda word: word[0].capitalize(), draft.name)
    # With no size to tell it by, the line of the type is the only one under the name, and is short.
    alone = under if len(under) == 1 and len(under[0].text.partition(",")[0].split()) <= 4 else []
    for kind in [*filter(_is_kind, under), *alone][:1]:
        draft.size, draft.type = kind.text.partition(",")[0], kind.text
