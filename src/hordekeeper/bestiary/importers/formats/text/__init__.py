"""Text and Markdown in the 2014 and 2024 layouts: from a PDF, a web page, Homebrewery or GM Binder."""

import re
from collections.abc import Iterator
from functools import partial

from hordekeeper.bestiary.importers.bounds import CREATURES
from hordekeeper.bestiary.importers.formats.text.body import read_body
from hordekeeper.bestiary.importers.formats.text.entries import section_headed, unmerged
from hordekeeper.bestiary.importers.formats.text.header import header_length, holds_figures, opening_figure, read_header
from hordekeeper.bestiary.importers.formats.text.lines import TextLine, lines_of
from hordekeeper.bestiary.importers.formats.text.title import (
    TITLE_LINES,
    is_kind,
    is_own_heading,
    named_by_note,
    read_title,
    title_length,
)
from hordekeeper.bestiary.importers.found import FoundCreature
from hordekeeper.bestiary.reader.draft import TEXT, Draft

_VITALS = re.compile(r"[| ]*(?:armou?r class|ac|hit points|hp)(?![a-z])[ :.|]*(?:[0-9]|$|(?<=class )\w)", re.IGNORECASE)
_BOTH_VITALS = re.compile(r"(?:armou?r class|ac)\b[^;]{1,80}\b(?:hit points|hp)[ :]*[0-9]", re.IGNORECASE)
_IN_A_SENTENCE = re.compile(r"Armou?r Class [a-z]+ ")
_UNFINISHED = re.compile(r"(?: (?:and|an|has|its|with)|\((?:AC|Armor Class) [0-9]+[;,])$")
# The lines within which one block's AC, hit points and speed stand.
_NEARBY = 6


def creatures(text: str, note_title: str = "") -> list[FoundCreature]:
    """Each stat block is found by its AC and hit points, and runs until the next one's name."""
    lines = lines_of(text)
    starts: list[int] = []
    vitals: list[int] = []
    titles: list[list[TextLine]] = []
    for at, line in enumerate(lines):
        previous = vitals[-1] if vitals else -1
        if line.style == "plain" and _VITALS.match(line.text) and _opens_block(lines, at, previous):
            start = at - title_length(lines[max(previous + 1, at - TITLE_LINES) : at])
            titles.append(named_by_note(lines[start:at], lines[previous + 1 : start], "" if vitals else note_title))
            starts.append(start)
            vitals.append(at)
            CREATURES.check(len(starts))
    return [
        FoundCreature("text", title[0].text if title else "", partial(_draft, title, lines[at:end]))
        for title, at, end in zip(titles, vitals, [*starts[1:], len(lines)], strict=False)
    ]


def _opens_block(lines: list[TextLine], at: int, previous: int) -> bool:
    """An AC or hit points do not open one when they follow each other, or are in a wrapped sentence."""
    line, above = lines[at], lines[at - 1] if at else TextLine("")
    own = opening_figure(line.text)
    if line.text.islower() and not holds_figures(line):
        return False
    if not line.lead and not is_kind(above) and _is_in_a_sentence(line, above):
        return False
    if is_own_heading(above) and line.lead:
        return True
    if previous >= 0 and at - previous <= _NEARBY and own != opening_figure(lines[previous].text):
        return False
    if is_kind(above) or (_BOTH_VITALS.match(line.text) and len(above.text) < 40):
        return True
    others = {opening_figure(each.text) for each in lines[at + 1 : at + _NEARBY]}
    return bool(others & {"ac", "hp", "speed"} - {own})


def _is_in_a_sentence(line: TextLine, above: TextLine) -> bool:
    runs_on = above.style == "plain" and not line.after_gap and _UNFINISHED.search(above.text)
    return bool(runs_on or _IN_A_SENTENCE.match(line.text))


def _draft(title: list[TextLine], rest: list[TextLine]) -> Draft:
    rest = list(_up_to_the_end(rest))
    TEXT.check(sum(len(line.text) for line in rest))
    rest = list(unmerged(rest))
    end = header_length(rest)
    draft = Draft()
    read_header([*filter(holds_figures, title[1:]), *rest[:end]], draft)
    read_title(title, draft)
    read_body(rest[end:], draft)
    return draft


def _up_to_the_end(lines: list[TextLine]) -> Iterator[TextLine]:
    """A block ends with its box, unless its traits or actions follow under their own heading."""
    for line, following in zip(lines, [*lines[1:], TextLine("")], strict=False):
        if line.style != "end":
            yield line
        elif not section_headed(following):
            return
