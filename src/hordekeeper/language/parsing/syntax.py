"""A command's syntax: a regular expression over words, which can say at each point what may come next.

`WHO` is a kind of word, `"off"` a keyword, and `hit` a phrase with a syntax of its own. A phrase whose name begins with
`_` leaves its words in the phrase around it. `|`, `?`, `*`, `+` and brackets mean what they usually do, and where a
word fits in two places, the inner phrase takes it.

A general parser generator takes longer to load than the rest of `horde do` takes to run.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hordekeeper.language.parsing.nodes import ParseNode, Word

_SYMBOL = re.compile(r'"[^"]*"|\w+|\S')
_END = ""


class _Mark(NamedTuple):
    """Where a phrase opens or, with no name, closes."""

    phrase: str | None


@dataclass(eq=False, slots=True)
class Choice:
    """Any one of several sequences, the earlier preferred."""

    ways: list["_Sequence"]


_Sequence = tuple[str | _Mark | Choice, ...]
_Read = tuple[Word | _Mark, ...]


def compile_syntax(syntax: str, phrases: Mapping[str, str]) -> Choice:
    symbols = _SYMBOL.findall(syntax)[::-1]

    def choice() -> Choice:
        ways: list[_Sequence] = [()]
        while symbols and (symbol := symbols.pop()) != ")":
            if symbol == "|":
                ways.append(())
            else:
                ways[-1] += repeated(item(symbol))
        return Choice(ways)

    def item(symbol: str) -> _Sequence:
        if symbol == "(":
            return (choice(),)
        if symbol not in phrases:
            return (symbol,)
        inner = compile_syntax(phrases[symbol], phrases)
        return (inner,) if symbol.startswith("_") else (_Mark(symbol), inner, _Mark(None))

    def repeated(once: _Sequence) -> _Sequence:
        if not symbols or symbols[-1] not in ("?", "*", "+"):
            return once
        sign = symbols.pop()
        if sign == "?":
            return (Choice([once, ()]),)
        again = Choice([])
        again.ways += [(*once, again), ()]
        return (again,) if sign == "*" else (*once, again)

    return choice()


class Parser:
    """Follows every way in which the words so far can be read, the preferred first."""

    def __init__(self, syntax: Choice) -> None:
        self._readings: dict[_Sequence, _Read] = {(syntax,): ()}

    def expected(self) -> list[str]:
        """The kinds of word, and the keywords in their quotes, that may come next."""
        found = [terminal for rest in self._readings for terminal in _steps(rest) if terminal != _END]
        return list(dict.fromkeys(found))

    def feed(self, terminal: str, word: Word) -> None:
        readings: dict[_Sequence, _Read] = {}
        for rest, read in self._readings.items():
            for marks, after in _steps(rest).get(terminal, ()):
                readings.setdefault(after, (*read, *marks, word))
        self._readings = readings

    def finish(self) -> ParseNode | None:
        """None if the command cannot end here."""
        for rest, read in self._readings.items():
            for marks, _ in _steps(rest).get(_END, ()):
                return _tree((*read, *marks))
        return None


@lru_cache(maxsize=1 << 12)
def _steps(rest: _Sequence) -> dict[str, list[tuple[_Read, _Sequence]]]:
    """For each terminal that can come first: the phrases that open or close before it, and what is left after it."""
    steps: dict[str, list[tuple[_Read, _Sequence]]] = {}
    for terminal, marks, after in _first_terminals(rest, (), set()):
        steps.setdefault(terminal, []).append((marks, after))
    return steps


def _first_terminals(rest: _Sequence, marks: _Read, seen: set[_Sequence]) -> Iterator[tuple[str, _Read, _Sequence]]:
    if rest in seen:  # an empty phrase could repeat for ever
        return
    seen.add(rest)
    first, after = (rest[0], rest[1:]) if rest else (_END, ())
    if isinstance(first, str):
        yield first, marks, after
    elif isinstance(first, _Mark):
        yield from _first_terminals(after, (*marks, first), seen)
    else:
        for way in first.ways:
            yield from _first_terminals(way + after, marks, seen)


def _tree(read: _Read) -> ParseNode:
    open_nodes = [ParseNode("", [])]
    for part in read:
        if isinstance(part, Word):
            open_nodes[-1].children.append(part)
        elif part.phrase:
            node = ParseNode(part.phrase, [])
            open_nodes[-1].children.append(node)
            open_nodes.append(node)
        else:
            open_nodes.pop()
    return open_nodes[0]
