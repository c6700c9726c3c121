"""Places in an action's text, and the words that stand there."""

import re
from collections.abc import Iterable
from functools import lru_cache

Span = tuple[int, int]

_SENTENCE_END = re.compile(r"[.\n](?:(?<!\bft\.)(?<!\bvs\.)(?!\d)|(?<=\n)|(?<=ft\.)(?= (?:the|if|it|each|failure:) ))")
_CLAUSE_END = re.compile(r"[,;:\n]|\((?![0-9])|\)(?<![0-9]\))|\.(?<!ft\.)| must\b| dc\b|$")
_LONGEST_CLAUSE = 200
_MOST_WORDS = 12


def sentence_around(text: str, at: int) -> Span:
    start = 0
    for end, following in _sentence_ends(text):
        if end >= at:
            return start, end
        start = following
    return start, len(text)


@lru_cache(maxsize=1)
def _sentence_ends(text: str) -> list[Span]:
    return [found.span() for found in _SENTENCE_END.finditer(text)]


def to_clause_end(text: str, span: Span) -> Span:
    """The words that a single doubtful one opens, so that the GM can find them."""
    found = _CLAUSE_END.search(text, span[1], span[1] + _LONGEST_CLAUSE)
    return span[0], found.start() if found else span[1]


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """Spaces in place of each match, so that the other words keep their places."""
    return pattern.sub(lambda found: " " * len(found[0]), text)


def words_at(text: str, spans: Iterable[Span]) -> tuple[str, ...]:
    """In order and each once. Spans that overlap are joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    found = (shortened(text[start:end]) for start, end in joined)
    return tuple(dict.fromkeys(filter(None, found)))


def shortened(words: str) -> str:
    split = words.strip(" ,;:.").split()
    return " ".join(split[:_MOST_WORDS]) + ("…" if split[_MOST_WORDS:] else "")
