"""Which format a text is in, and where its creatures are."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from hordekeeper.bestiary.importers.documents import parse_json, parse_yaml
from hordekeeper.bestiary.importers.formats import (
    fantasy_statblocks,
    fivebits,
    fivetools,
    foundry,
    improved_initiative,
    open5e,
    tetra_cube,
)
from hordekeeper.bestiary.importers.formats import text as plain_text
from hordekeeper.bestiary.importers.found import FoundCreature
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.errors import MalformedError


class _Format(NamedTuple):
    name: str
    recognises: Callable[[Node], bool]
    draft: Callable[[Node], Draft]


# Those with the most telling keys come first.
_FORMATS = (
    _Format("Foundry VTT", foundry.recognises, foundry.draft),
    _Format("Tetra-cube", tetra_cube.recognises, tetra_cube.draft),
    _Format(improved_initiative.NAME, improved_initiative.recognises, improved_initiative.draft),
    _Format("5e-bits", fivebits.recognises, fivebits.draft),
    _Format("Open5e", open5e.recognises, open5e.draft),
    _Format(fantasy_statblocks.NAME, fantasy_statblocks.recognises, fantasy_statblocks.draft),
)
_JSON = re.compile(r"""\s*+(?://[^\n]*+\s*+)?(?:\{\s*+["“”}]|\[\s*+(?:[\[\s]*+[{"“”]|\[\s*+\[|[0-9,.\s]*+\]\s*+$))""")
_FENCED_DATA = re.compile(r"\s*+```(?:json|ya?ml|)\n((?:[^`]++|`(?!``))*+)```\s*+$")
_YAML_KEY = re.compile(r"(?:\s*+(?:#[^\n]*+|---))*+\s*+(?:-\s++)?[a-z_]\w{0,40}:\s")
_HIT_POINTS_KEY = re.compile(r"^hp: ", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*+---[^\S\n]*\n(.*?)\n---[^\S\n]*(?:\n|$)", re.DOTALL)
_BINARY = {"%PDF": "a PDF", "PK\x03\x04": "an archive or an office document", "‰PNG": "an image", "ÿØÿ": "an image"}


def creatures_in(text: str) -> list[FoundCreature]:
    """At least one, or a refusal that names the cause."""
    text = text.removeprefix("\N{BYTE ORDER MARK}")
    if fenced := _FENCED_DATA.match(text):
        text = fenced[1]
    if not text.strip():
        raise MalformedError("There is nothing to read: it is empty.")
    for signature, kind in _BINARY.items():
        if text.startswith(signature):
            raise MalformedError(f"This is {kind}. Copy the stat block's text out of it, and paste that.")
    if not _JSON.match(text):
        return _in_note(text)
    if creatures := list(_search(parse_json(text))):
        return creatures
    raise MalformedError("This JSON holds no monster in a format that Hordekeeper reads.")


def _in_note(text: str) -> list[FoundCreature]:
    """YAML, or Markdown that may hold YAML in front matter and fences."""
    front = _FRONT_MATTER.match(text)
    body = text[front.end() :] if front else text
    fences = fantasy_statblocks.fences(body)
    source = text if _YAML_KEY.match(body) and not fences else front[1] if front else ""
    cause = "No stat block was found. One needs a name, and under it lines for Armor Class and Hit Points."
    try:
        documents = parse_yaml(source)
    except MalformedError as error:
        if source == text and _HIT_POINTS_KEY.search(text):
            raise
        documents, cause = Node(), f"{error} Nor is there a stat block in plain text."
    if fences:
        return fantasy_statblocks.fenced_creatures(fences, documents.head)
    creatures = list(_search(documents))
    # Front matter with no actions only indexes the note, whose own stat block says more.
    if not creatures or (front and source != text and not any("actions" in each for each in documents)):
        creatures = plain_text.creatures(body) or creatures
    if not creatures:
        raise MalformedError(cause)
    return creatures


def _search(node: Node) -> Iterator[FoundCreature]:
    """Look through lists, and wrappers such as `{"results": […]}`."""
    if whole := fivetools.creatures(node) or improved_initiative.exported_creatures(node):
        yield from whole
    elif own := _format_of(node):
        yield _creature(node, own)
    elif shared := next(filter(None, map(_format_of, node)), None):
        # An entry among creatures is meant as one, so it fails by name and is not passed over.
        yield from (_creature(entry, _format_of(entry) or shared) for entry in node)
    else:
        for child in node if isinstance(node.value, list) else (value for _, value in node.items()):
            if child and isinstance(child.value, list | dict):
                yield from _search(child)


def _format_of(node: Node) -> _Format | None:
    if not isinstance(node.value, dict):
        return None
    return next((each for each in _FORMATS if each.recognises(node)), None)


def _creature(node: Node, kind: _Format) -> FoundCreature:
    return FoundCreature(kind.name, node.first("name", "Name").text, partial(kind.draft, node))
