"""The words that come next in a command."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hordekeeper.language.matching import Match, Term, best

_WORD = re.compile(r'\s*([^\s,"]+)')
_QUOTED = re.compile(r'"([^"]+)"')
_MOST_WORDS = 12


class Lookahead(NamedTuple):
    """The words at a point in the text, as far as the next comma or quote. A quoted name is all of them."""

    words: list[str]
    ends: list[int]
    quoted: bool = False

    @classmethod
    def at(cls, text: str, start: int, most: int = _MOST_WORDS) -> "Lookahead":
        if (quoted := _QUOTED.match(text, start)) and (words := quoted[1].split()):
            return cls(words, [quoted.end()] * len(words), quoted=True)
        lookahead = cls([], [])
        while len(lookahead.words) < most and (word := _WORD.match(text, start)):
            lookahead.words.append(word[1])
            lookahead.ends.append(start := word.end())
        return lookahead

    def match(self, terms: Iterable[Term]) -> Match:
        return best(self.words, terms, whole=self.quoted)

    def typed(self, count: int) -> str:
        return " ".join(self.words[:count])
