"""A parsed command, as its builder reads it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from hordekeeper.errors import MalformedError


class Word(NamedTuple):
    kind: str
    """A terminal such as `WHO`, or a keyword itself."""
    spelling: str
    """In full, however it was cut short."""
    value: Any = None


class ParseNode(NamedTuple):
    """One rule of a grammar, with the words and the rules inside it."""

    kind: str
    children: "list[Word | ParseNode]"
    verb: str = ""

    def has(self, kind: str) -> bool:
        return any(child.kind == kind for child in self.children)

    def all(self, kind: str) -> list[Any]:
        """The values of the words of that kind, or the rules of that name."""
        return [child.value if isinstance(child, Word) else child for child in self.children if child.kind == kind]

    def get(self, kind: str) -> Any:
        """The one value of that kind, or None."""
        return _single([child for child in self.children if child.kind == kind])

    def after(self, keyword: str) -> Any:
        """The value that follows a keyword, or None."""
        pairs = zip(self.children, self.children[1:], strict=False)
        return _single([second for first, second in pairs if first.kind == keyword])

    def choice(self, *keywords: str) -> Any:
        """Which of some keywords that exclude each other was said, or None."""
        return _single([Word(keyword, keyword, keyword) for keyword in keywords if self.has(keyword)])

    def words(self) -> Iterator[Word]:
        for child in self.children:
            yield from (child,) if isinstance(child, Word) else child.words()

    @property
    def spelling(self) -> str:
        return " ".join(word.spelling for word in self.words()).replace(" ,", ",")


def _single(found: "list[Word | ParseNode]") -> Any:
    if len(found) > 1:
        raise MalformedError(f"Say “{found[0].spelling}” or “{found[1].spelling}”, not both.")
    return None if not found else found[0].value if isinstance(found[0], Word) else found[0]
