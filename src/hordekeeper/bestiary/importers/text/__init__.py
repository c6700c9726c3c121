"""Text and Markdown in the 2014 and 2024 layouts: from a PDF, a web page, Homebrewery or GM Binder."""

import re
from functools import partial

from hordekeeper.bestiary.importers.bounds import CREATURES
from hordekeeper.bestiary.importers.creature import Creature
from hordekeeper.bestiary.importers.text.body import entry_name, read_body, section_headed, unmerged
from hordekeeper.bestiary.importers.text.header import opening_figure, read_header
from hordekeeper.bestiary.importers.text.lines import Line, lines_of
from hordekeeper.bestiary.reader.draft import CREATURE_TYPES, TEXT, Draft
from hordekeeper.bestiary.reader.phrases import SIZES, any_of
from hordekeeper.rules import limits

_VITALS = re.compile(r"[| ]*(?:armou?r class|ac|hit points|hp)\b[ :.|]*(?:[0-9]|$|(?<=class )\w)", re.IGNORECASE)
_BOTH_VITALS = re.compile(r"(?:armou?r class|ac)\b[^;]{1,80}\b(?:hit points|hp)[ :]*[0-9]", re.IGNORECASE)
_TYPE = any_of([*CREATURE_TYPES, "creature", "swarm"])
_KIND = re.compile(rf"(?:legendary |elite )?{any_of(SIZES)}\b(?:.{{0,60}},|.{{0,40}}\b{_TYPE})", re.IGNORECASE)
_RATED = re.compile(r"[ ,(-]+(?:CR|Challenge) ([0-9/]{1,4})\b.*", re.IGNORECASE)
_NAME_LABEL = re.compile(r"(?:name|title): ?|\[!\w+\][+-]? ", re.IGNORECASE)
_HEADER_LINES = 80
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
    nearby = [place for place in range(at - 1, max(previous, at - 2 * _NEARBY), -1) if lines[place].text]
    kind = next((place for place in nearby[:4] if _is_kind(lines[place])), at)
    headings = [place for place in nearby if lines[place].style == "heading" and not section_headed(lines[place])]
    if headings and (headings[0] > kind or (kind == at and headings[0] >= at - 3)):
        return headings[0]
    names = [place for place in nearby if place < kind and (place in headings or _could_be_name(lines[place]))]
    return next(iter(names), nearby[0] if nearby and kind == nearby[0] == 0 else at)


def _is_kind(line: Line) -> bool:
    return line.style == "plain" and bool(_KIND.match(line.text))


def _could_be_name(line: Line) -> bool:
    text = line.text
    is_label = opening_figure(text) and re.search(r"[0-9]", text)
    return len(text) <= limits.NAME.most and not (
        text.endswith(".") or text.isdigit() or is_label or text.startswith("Source:")
    )


def _draft(title: list[Line], rest: list[Line]) -> Draft:
    draft = Draft()
    name, *under = title or [Line("")]
    draft.name = _NAME_LABEL.sub("", name.text, count=1) if name.style == "plain" else name.text
    if not any(opening_figure(line.text) == "cr" for line in rest[:_HEADER_LINES]) and (
        rated := _RATED.search(draft.name[:200])
    ):
        draft.name, draft.cr = draft.name[: rated.start()], rated[1]
    if draft.name.isupper() and name.style == "plain":
        draft.name = re.sub(r"[\w']+", lambda word: word[0].capitalize(), draft.name)
    described = [line for line in under if line.text and not opening_figure(line.text)]
    if kind := next(filter(_is_kind, described), described[0] if len(described) == 1 else None):
        draft.size, draft.type = (
            kind.text.partition(",")[0],
            "" if len(kind.text) > 40 and not _is_kind(kind) else kind.text,
        )
    rest = _to_its_end(rest)
    end = next((at for at, line in enumerate(rest) if at and _ends_header(line, rest[at - 1])), len(rest))
    header = [line for line in under if opening_figure(line.text)] + rest[: min(end, _HEADER_LINES)]
    read_header("\n".join(line.text for line in header), draft)
    read_body(rest[end:], draft)
    return draft


def _to_its_end(lines: list[Line]) -> list[Line]:
    lines = lines[: next((at for at, line in enumerate(lines) if line.style == "end"), len(lines))]
    TEXT.check(sum(len(line.text) for line in lines))
    return list(unmerged(lines))


def _ends_header(line: Line, above: Line) -> bool:
    if section_headed(line):
        return True
    if opening_figure(line.text) and not re.match(r"[^0-9.:]*\.", line.text):
        return False
    if line.style == "heading":
        return not re.fullmatch(r"(?i)str|dex|con|int|wis|cha|stats|ability scores", line.text)
    name = entry_name(line)
    if line.lead:
        return (bool(name) and not re.match(r"(?i)(?:str|dex|con|int|wis|cha|mod|save)", name)) or name.endswith(".")
    return bool(name) and len(line.text) > len(name) and not above.text.endswith(",")
