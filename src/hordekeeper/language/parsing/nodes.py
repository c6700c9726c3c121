"""A parsed command, as its builder reads it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar, cast

from hordekeeper.errors import MalformedError
from hordekeeper.language.parsing.kinds import Kind

_Value = TypeVar("_Value")
_Keyword = TypeVar("_Keyword", bound=str)
_Child = TypeVar("_Child", "Word", "ParseNode")


class Word(NamedTuple):
    kind: str
    """A terminal such as `WHO`, or a keyword itself."""
    spelling: str
    """In full, however it was cut short."""
    value: object = None
    quoted: bool = False


class ParseNode(NamedTuple):
    """One rule of a grammar, with the words and the phrases inside it."""

    kind: str
    children: "list[Word | ParseNode]"
    verb: str = ""

    def has(self, kind: str) -> bool:
        return any(child.kind == kind for child in self.children)

    def all(self, kind: Kind[_Value]) -> list[_Value]:
        return [cast(_Value, word.value) for word in self._words_of(kind)]

    def get(self, kind: Kind[_Value]) -> _Value | None:
        """The value of the one word of that kind, if there is one."""
        word = _single(self._words_of(kind))
        return cast(_Value, word.value) if word else None

    def required(self, kind: Kind[_Value]) -> _Value:
        """The value of a word that the grammar requires."""
        word = _single(self._words_of(kind))
        assert word, f"the grammar let {kind} be left out"
        return cast(_Value, word.value)

    def after(self, keyword: str, kind: Kind[_Value]) -> _Value | None:
        """The value that follows a keyword."""
        following = [second for first, second in pairwise(self.children) if first.kind == keyword]
        return ParseNode(self.kind, following).get(kind)

    def choice(self, *keywords: _Keyword) -> _Keyword | None:
        """Which of some keywords that exclude each other was said."""
        found = [keyword for keyword in keywords if self.has(keyword)]
        _single([Word(keyword, keyword) for keyword in found])
        return found[0] if found else None

    def phrases(self, name: str) -> "list[ParseNode]":
        return [child for child in self.children if isinstance(child, ParseNode) and child.kind == name]

    def phrase(self, name: str) -> "ParseNode | None":
        return _single(self.phrases(name))

    def required_phrase(self, name: str) -> "ParseNode":
        phrase = self.phrase(name)
        assert phrase, f"the grammar let {name} be left out"
        return phrase

    def words(self) -> Iterator[Word]:
        for child in self.children:
            if isinstance(child, Word):
                yield child
            else:
                yield from child.words()

    @property
    def spelling(self) -> str:
        return " ".join(word.spelling for word in self.words()).replace(" ,", ",")

    def _words_of(self, kind: str) -> list[Word]:
        return [child for child in self.children if isinstance(child, Word) and child.kind == kind]


def joined(nodes: Iterable[ParseNode]) -> ParseNode:
    """One node with the children of several."""
    return ParseNode("", [child for node in nodes for child in node.children])


def _single(found: list[_Child]) -> _Child | None:
    if len(found) > 1:
        raise MalformedError(f"Say “{found[0].spelling}” or “{found[1].spelling}”, not both.")
    return found[0] if found else None
