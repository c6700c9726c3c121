"""Which format a text is in, and where its creatures are."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from hordekeeper.bestiary.importers.batch import Batch
from hordekeeper.bestiary.importers.documents import parse_json, parse_xml, parse_yaml
from hordekeeper.bestiary.importers.formats import (
    fantasy_statblocks,
    fight_club,
    fivebits,
    fivetools,
    foundry,
    improved_initiative,
    open5e,
    open5e_tables,
    tetra_cube,
)
from hordekeeper.bestiary.importers.formats import text as plain_text
from hordekeeper.bestiary.importers.found import FoundCreature
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.errors import MalformedError


class NoMonsterError(MalformedError):
    """The file is sound, but holds something else, as most notes in a vault do."""


class _Format(NamedTuple):
    name: str
    recognises: Callable[[Node], bool]
    draft: Callable[[Node], Draft]


# Those with the most telling keys come first.
_FORMATS = (
    _Format(foundry.NAME, foundry.recognises, foundry.draft),
    _Format("Tetra-cube", tetra_cube.recognises, tetra_cube.draft),
    _Format(improved_initiative.NAME, improved_initiative.recognises, improved_initiative.draft),
    _Format("5e-bits", fivebits.recognises, fivebits.draft),
    _Format(open5e.NAME, open5e.recognises, open5e.draft),
    _Format(fantasy_statblocks.NAME, fantasy_statblocks.recognises, fantasy_statblocks.draft),
)
_JSON = re.compile(r"""\s*+(?://[^\n]*+\s*+)?(?:\{\s*+["“”}]|\[\s*+(?:[\[\s]*+[{"“”]|\[\s*+\[|[0-9,.\s]*+\]\s*+$))""")
_XML = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--.{0,2000}?-->\s*+){0,9}"
    r"<(?:!DOCTYPE (?!html)|compendium|monster|campaign|data)",
    re.DOTALL,
)
_FENCED_DATA = re.compile(r"\s*+```(?:json|ya?ml|xml|)\n((?:[^`]++|`(?!``))*+)```\s*+$")
_YAML_KEY = re.compile(r"(?:\s*+(?:#[^\n]*+|---))*+\s*+(?:-\s++)?[a-z_]\w{0,40}:\s")
_ACTOR_TYPE = re.compile(r"\ntype: (?:npc|character)\n")
_NAME_KEY = re.compile(r"^name: (.*)", re.MULTILINE)
_HIT_POINTS_KEY = re.compile(r"^hp: ", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*+---[^\S\n]*\n(.*?)\n---[^\S\n]*(?:\n|$)", re.DOTALL)
_BINARY = {"%PDF": "a PDF", "PK\x03\x04": "an archive or an office document", "‰PNG": "an image", "ÿØÿ": "an image"}


def creatures_in(text: str, batch: Batch) -> list[FoundCreature]:
    """None only if the text holds parts of other files' creatures. Otherwise a refusal names the cause."""
    text = text.removeprefix("\N{BYTE ORDER MARK}")
    if fenced := _FENCED_DATA.match(text):
        text = fenced[1]
    if not text.strip():
        raise NoMonsterError("There is nothing to read: it is empty.")
    for signature, kind in _BINARY.items():
        if text.startswith(signature):
            raise MalformedError(f"This is {kind}. Copy the stat block's text out of it, and paste that.")
    if _XML.match(text):
        return _in_xml(text)
    if actors := _foundry_actors(text):
        return actors
    if not _JSON.match(text):
        return _in_note(text, batch)
    records_before = batch.records_kept
    creatures = list(_search(parse_json(text), batch))
    if not creatures and batch.records_kept == records_before:
        raise NoMonsterError("This JSON holds no monster in a format that Hordekeeper reads.")
    return creatures


def _in_xml(text: str) -> list[FoundCreature]:
    if not (monsters := parse_xml(text, "monster")):
        raise NoMonsterError("This XML holds no monster in the format of Fight Club or Game Master 5.")
    return [FoundCreature(fight_club.NAME, each["name"].text, partial(fight_club.draft, each)) for each in monsters]


def _foundry_actors(text: str) -> list[FoundCreature]:
    """Parsing is most of the work on Foundry's YAML, so it waits until each actor is read."""
    if not _YAML_KEY.match(text):
        return []
    actors = []
    for source in filter(str.strip, text.split("\n---\n")):
        is_one_actor = _ACTOR_TYPE.search(source) and "\nsystem:\n" in source and "\n---" not in source
        if not is_one_actor or not (named := _NAME_KEY.search(source)):
            return []
        actors.append(FoundCreature(foundry.NAME, named[1].strip("'\""), partial(_foundry_draft, source)))
    return actors


def _foundry_draft(source: str) -> Draft:
    return foundry.draft(parse_yaml(source).head)


def _in_note(text: str, batch: Batch) -> list[FoundCreature]:
    """YAML, or Markdown that may hold YAML in front matter and fences."""
    front = _FRONT_MATTER.match(text)
    body = text[front.end() :] if front else text
    fences = fantasy_statblocks.fences(body)
    source = text if _YAML_KEY.match(body) and not fences else front[1] if front else ""
    cause = "No stat block was found. One needs a name, and under it lines for Armor Class and Hit Points."
    try:
        documents = parse_yaml(source) if source else Node()
    except MalformedError as error:
        if source == text and _HIT_POINTS_KEY.search(text):
            raise
        documents, cause = Node(), f"{error} Nor is there a stat block in plain text."
    if fences:
        return fantasy_statblocks.fenced_creatures(fences, documents.head, batch)
    creatures = list(_search(documents, batch))
    # Front matter with no actions only indexes the note, whose own stat block says more.
    if not creatures or (front and source != text and not any("actions" in each for each in documents)):
        creatures = plain_text.creatures(body, documents.head.first("name", "title", "aliases").head.text) or creatures
    if not creatures:
        raise NoMonsterError(cause)
    return creatures


def _search(node: Node, batch: Batch) -> Iterator[FoundCreature]:
    """Look through lists, and wrappers such as `{"results": […]}`."""
    if (rows := open5e_tables.creatures(node, batch)) is not None:
        yield from rows
    elif whole := fivetools.creatures(node, batch) or improved_initiative.exported_creatures(node):
        yield from whole
    elif own := _format_of(node):
        yield _creature(node, own)
    elif shared := next(filter(None, map(_format_of, node)), None):
        # An entry among creatures is meant as one, so it fails by name and is not passed over.
        yield from (_creature(entry, _format_of(entry) or shared) for entry in node)
    else:
        for child in node if isinstance(node.value, list) else (value for _, value in node.items()):
            if child and isinstance(child.value, list | dict):
                yield from _search(child, batch)


def _format_of(node: Node) -> _Format | None:
    if not isinstance(node.value, dict):
        return None
    return next((each for each in _FORMATS if each.recognises(node)), None)


def _creature(node: Node, kind: _Format) -> FoundCreature:
    return FoundCreature(kind.name, node.first("name", "Name").text, partial(kind.draft, node))
