"""A value from someone else's JSON, YAML or XML, which may have any shape at all."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from hordekeeper.bestiary.decoding import tidy
from hordekeeper.bestiary.importers.bounds import ENTRIES

_SCALARS = {str, int, float}
_NUMBER = re.compile(r"\s*([+-]?) ?([0-9]{1,12})(?![0-9d])")


class Node(Struct, eq=False):
    """Whatever is absent, or has the wrong shape, reads as empty. So a mapping need check nothing."""

    value: object = None

    def __getitem__(self, path: str) -> "Node":
        """The value at a dotted path such as `attributes.hp.max`."""
        value = self.value
        if type(value) is not dict:
            return _NOTHING
        if "." not in path:
            return Node(value[path]) if path in value else _NOTHING
        for key in _keys(path):
            if type(value) is not dict or key not in value:
                return _NOTHING
            value = value[key]
        return Node(value)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __bool__(self) -> bool:
        """Whether there is anything here. Zero is something."""
        return bool(self.value) or type(self.value) in (int, float)

    def __iter__(self) -> Iterator["Node"]:
        """The items of a list. Anything else counts as a list of one."""
        if not isinstance(self.value, list):
            return iter([self] if self else [])
        ENTRIES.check(len(self.value))
        return map(Node, self.value)

    def items(self) -> list[tuple[str, "Node"]]:
        pairs = self.value.items() if isinstance(self.value, dict) else ()
        return [(key, Node(value)) for key, value in pairs]

    def fields(self) -> dict[str, object]:
        """A mapping's keys and plain values, in a copy that may be changed."""
        return dict(self.value) if isinstance(self.value, dict) else {}

    def first(self, *paths: str) -> "Node":
        """The first of these paths that holds anything."""
        for path in paths:
            if (found := self[path]) is not _NOTHING and found:
                return found
        return _NOTHING

    @property
    def head(self) -> "Node":
        """The first item of a list."""
        return next(iter(self), _NOTHING)

    @property
    def text(self) -> str:
        return str(self.value) if type(self.value) in _SCALARS else ""

    @property
    def number(self) -> int | None:
        """The whole number that the text starts with."""
        if self.value is None or (type(self.value) is int and abs(self.value) < 10**12):
            return self.value
        found = _NUMBER.match(tidy(self.text[:20]))
        return int(found[1] + found[2]) if found else None

    @property
    def label(self) -> str:
        """The text, or the name of an object that stands for it, as `{"name": "Fey"}` does."""
        return self.text or self["name"].text

    @property
    def listing(self) -> str:
        """A list's labels as clauses of one line."""
        return self.text or "; ".join(item.label for item in self)


_NOTHING = Node()


@lru_cache(maxsize=1024)
def _keys(path: str) -> tuple[str, ...]:
    return tuple(path.split("."))
