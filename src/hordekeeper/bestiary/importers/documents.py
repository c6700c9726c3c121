"""JSON and YAML parsed to plain values, within the limits."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

import yaml

from hordekeeper.bestiary.decoding import tidy
from hordekeeper.bestiary.importers.bounds import DEPTH, ENTRIES, VALUES
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.errors import LimitError, MalformedError

_JSON = json.JSONDecoder(strict=False)
_COLLECTIONS = (list, dict)
_GAP = re.compile(r"\s*")
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
# Every other scalar stays text, so that `1/4`, `08` and `No` mean what they say.
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}


def parse_json(text: str) -> Node:
    """A list of the documents in the text: one as a rule, but one a line in a Foundry compendium."""
    try:
        with suppress(ValueError):
            return _json_documents(text)
        # Curly quotes may be a string's own, or a word processor's in place of the straight ones around it.
        return _json_documents(tidy(text))
    except RecursionError:
        raise LimitError(f"The limit is {DEPTH.most} {DEPTH.unit}.") from None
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


def _json_documents(text: str) -> Node:
    documents, at = [], 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        document, at = _JSON.raw_decode(text, gap.end())
        documents.append(document)
        ENTRIES.check(len(documents))
    return _within_limits(documents)


def _within_limits(documents: list[object]) -> Node:
    """Checked here once, level by level, so that whatever reads the values may recurse freely."""
    level: list[object] = [documents]
    counted = depth = 0
    while level:
        lists = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, _COLLECTIONS)]
        ENTRIES.check(max(map(len, lists), default=0))
        counted, depth = VALUES.check(counted + sum(map(len, lists))), DEPTH.check(depth + 1)
        level = list(chain.from_iterable(lists))
    return Node(documents)


@dataclass(slots=True)
class _Collection:
    """A list or mapping that is still open. A mapping's keys and values alternate."""

    anchor: str | None = None
    counted_before: int = 0
    items: list[object] = field(default_factory=list)


def _yaml_documents(text: str) -> Node:
    """Built from parser events, as PyYAML's own builder recurses without limit and is several times slower."""
    stack, counted = [_Collection()], 0
    anchored: dict[str | None, tuple[object, int]] = {}
    value: object
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.ScalarEvent):
            value, size = event.value if event.style else _WORDS.get(event.value, event.value), 1
            if event.anchor:
                size += len(event.value)  # so that repeating a long text counts for what it costs
                anchored[event.anchor] = value, size
        elif isinstance(event, yaml.CollectionStartEvent):
            DEPTH.check(len(stack))
            stack.append(_Collection(event.anchor, counted))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            closed, size = stack.pop(), 1
            value = _mapping(closed.items) if isinstance(event, yaml.MappingEndEvent) else closed.items
            anchored[closed.anchor] = value, counted - closed.counted_before + 1
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchored:
                raise MalformedError("The YAML has an alias with no finished anchor before it.")
            value, size = anchored[event.anchor]
        else:
            continue
        counted = VALUES.check(counted + size)
        stack[-1].items.append(value)
    return _within_limits(stack[0].items)


def _mapping(items: list[object]) -> dict[str, object]:
    own = {key: value for key, value in zip(items[::2], items[1::2], strict=True) if isinstance(key, str)}
    if "<<" not in own:
        return own
    merged = reversed(list(Node(own.pop("<<"))))
    return {key: value.value for base in merged for key, value in base.items()} | own
