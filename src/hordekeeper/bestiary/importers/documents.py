"""JSON, YAML and XML parsed to plain values, within the limits. No parser here can be made to recurse deeply."""

import json
import re
from contextlib import suppress
from typing import Any

import msgspec
import yaml

from hordekeeper.bestiary.decoding import tidy
from hordekeeper.bestiary.importers.bounds import ENTRIES, VALUES
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.errors import MalformedError
from hordekeeper.rules.nesting import NESTING, check_nesting

_JSON = json.JSONDecoder(strict=False)
_GAP = re.compile(r"\s*")
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_STARTS = (yaml.MappingStartEvent, yaml.SequenceStartEvent)
_ENDS = (yaml.MappingEndEvent, yaml.SequenceEndEvent)
# Every other scalar stays text, so that `1/4`, `08` and `No` mean what they say.
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}


def parse_json(text: str) -> Node:
    """A list of the documents in the text: one as a rule, but one a line in a Foundry compendium."""
    try:
        with suppress(ValueError):
            return _json_documents(text)
        # Curly quotes may be a string's own, or a word processor's in place of the straight ones around it.
        return _json_documents(tidy(text))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise MalformedError(f"The JSON breaks at line {error.lineno}, column {error.colno}: {cause}.") from None
    except ValueError:
        raise MalformedError("The JSON holds a number too long to read.") from None


def parse_yaml(text: str) -> Node:
    """A list of the documents in the text."""
    # As in JSON, but here curly quotes around a string would be taken for part of it, so they go first.
    with suppress(yaml.YAMLError):
        return _yaml_documents(tidy(text))
    try:
        return _yaml_documents(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise MalformedError(f"The YAML breaks at its line {line}: {error.problem}.") from None
    except (yaml.YAMLError, UnicodeError):
        raise MalformedError("The YAML holds characters that are not text.") from None


def parse_xml(text: str, tag: str) -> list[Node]:
    """The elements with this tag, at any depth. Children are keyed by their tag, in a list where it repeats."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser, ParseError

    elements = _XmlElements(tag)
    parser = DefusedXMLParser(target=elements)
    try:
        parser.feed(tidy(text).lstrip())
        parser.close()
    except DefusedXmlException:
        raise MalformedError("The XML declares entities of its own, which are not read.") from None
    except ParseError as error:
        cause = str(error).partition(":")[0]
        raise MalformedError(f"The XML breaks at line {error.position[0]}: {cause}.") from None
    return elements.found


def _json_documents(text: str) -> Node:
    if text.count("[") + text.count("{") > NESTING.most:
        check_nesting(text.encode(errors="replace"))
    with suppress(msgspec.DecodeError, UnicodeError):  # it is quicker, but reads only one strict document
        return Node([msgspec.json.decode(text)])
    documents, at = [], 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        document, at = _JSON.raw_decode(text, gap.end())
        documents.append(document)
        ENTRIES.check(len(documents))
    return Node(documents)


class _Collection(msgspec.Struct):
    """A list or mapping that is still open. A mapping's keys and values alternate."""

    anchor: str | None = None
    counted_before: int = 0
    height: int = 1
    """The levels of nesting in it so far, itself included."""
    items: list[object] = msgspec.field(default_factory=list)


def _yaml_documents(text: str) -> Node:
    """Built from parser events, as PyYAML's own builder recurses without limit and is several times slower."""
    current, outer = _Collection(), list[_Collection]()
    anchored: dict[str, tuple[object, int, int]] = {}  # each with its size and its height
    counted = 0
    event: Any
    for event in iter(_LOADER(text).get_event, None):
        kind = type(event)
        if kind is yaml.ScalarEvent:
            value = event.value if event.style else _WORDS.get(event.value, event.value)
            current.items.append(value)
            counted += 1
            if event.anchor:
                anchored[event.anchor] = value, 1 + len(event.value), 0  # a long text costs its length to repeat
            continue
        if kind in _STARTS:
            outer.append(current)
            NESTING.check(len(outer))
            current = _Collection(event.anchor, counted)
            continue
        if kind in _ENDS:
            closed, current = current, outer.pop()
            value = _mapping(closed.items) if kind is yaml.MappingEndEvent else closed.items
            size, height = 1, closed.height
            if closed.anchor:
                anchored[closed.anchor] = value, counted - closed.counted_before + 1, height
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchored:
                raise MalformedError("The YAML has an alias with no finished anchor before it.")
            value, size, height = anchored[event.anchor]
            NESTING.check(len(outer) + height)
        else:
            continue
        counted = VALUES.check(counted + size)
        if height >= current.height:
            current.height = height + 1
        current.items.append(value)
    return Node(current.items)


def _mapping(items: list[object]) -> dict[str, object]:
    own = {}
    entries = iter(items)
    for key in entries:
        value = next(entries)
        if type(key) is str:
            own[key] = value
    if "<<" not in own:
        return own
    merged = reversed(list(Node(own.pop("<<"))))
    return {key: value.value for base in merged for key, value in base.items()} | own


class _XmlElements:
    """The target of an XML parser. It builds plain values, and keeps those of the wanted elements."""

    def __init__(self, wanted: str) -> None:
        self.found: list[Node] = []
        self._wanted = wanted
        self._open: list[dict[str, Any]] = [{}]
        self._text: list[str] = []
        self._counted = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        NESTING.check(len(self._open))
        self._counted = VALUES.check(self._counted + 1)
        self._open.append(attributes)
        self._text.clear()

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        children, text = self._open.pop(), "".join(self._text).strip()
        self._text.clear()
        value, parent = text or children, self._open[-1]
        if tag == self._wanted:
            self.found.append(Node(value))
        elif tag not in parent:
            parent[tag] = value
        elif isinstance(parent[tag], list):
            parent[tag].append(value)
        else:
            parent[tag] = [parent[tag], value]

    def close(self) -> None:
        pass
