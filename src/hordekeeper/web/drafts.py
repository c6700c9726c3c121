"""Monsters that have been read but not saved. Each is a stat block in plain text, which the GM can correct."""

from typing import NamedTuple

from hordekeeper.bestiary.export import to_markdown
from hordekeeper.bestiary.importers import read_file, read_text
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import HordeError


class Draft(NamedTuple):
    text: str
    block: StatBlock | None
    """None if the text cannot be read."""
    doubts: tuple[str, ...] = ()
    was: str = ""


def from_file(data: bytes) -> tuple[list[Draft], list[str]]:
    reading = read_file(data)
    return [Draft(to_markdown(read.block), read.block, read.doubts) for read in reading.monsters], reading.failures


def from_texts(texts: list[tuple[str, str]]) -> list[Draft]:
    return [_from_text(*text) for text in texts]


def _from_text(text: str, was: str) -> Draft:
    try:
        first, *more = read_text(text).monsters
    except HordeError as error:
        return Draft(text, None, (str(error),), was)
    if more:
        return Draft(text, None, ("This box holds more than one stat block. Paste the others by themselves.",), was)
    return Draft(text, first.block, first.doubts, was)
