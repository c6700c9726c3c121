"""Cutting a line into words, figures and marks, and reading numbers that are spelled out."""

import re
from collections.abc import Sequence

from msgspec import Struct

from hordekeeper.fight.model.naming import key
from hordekeeper.language.talk import vocabulary

_TOKEN = re.compile(
    r"""
      (?P<quoted>"[^"]+")
    | (?P<dice>(?:[0-9]+|\b(?![dD][1235]\b))[dD][0-9]+(?:\ ?\+\ ?[0-9]*[dD][0-9]+|\ ?\+\ ?[0-9]+|-[0-9]+)*)
    | (?P<ordinal>[0-9]+(?:st|nd|rd|th|ST|ND|RD|TH)\b)
    | (?P<fraction>[0-9]+\.[0-9]+|1/[248]\b)
    | (?P<number>[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)
    | (?<=[^\W\d_])'?-(?=[^\W\d_]) | (?<=[hdtHDT])-(?=[lL]evel) | (?<=[0-9])(?:'?[sS]|'e?d)\b | [()\[\]'"]
    | (?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)
    | (?P<mark>->|(?<!/[0-9])(?<!/[0-9]{2})/2\b(?!/)|\S)
    """,
    re.VERBOSE,
)
_UNITS = {name: value for value, name in enumerate(vocabulary.UNITS.split())}
_TENS = {name: 10 * value for value, name in enumerate(vocabulary.TENS.split(), 2)}
_ORDINALS = {name: value for value, name in enumerate(vocabulary.ORDINALS.split(), 1)}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}


class Token(Struct, frozen=True):
    kind: str
    """The name of its group in the pattern."""
    text: str
    key: str
    """What it is looked up by."""
    start: int
    end: int


def tokens_of(line: str) -> list[Token]:
    """Brackets, stray quotes, the hyphen of `twenty-two` and the ending of `ogre 2's` are no tokens. `d2` is no die."""
    found = []
    for match in _TOKEN.finditer(line):
        if kind := match.lastgroup:
            text = match[0]
            spelled = key(text) if kind in ("word", "quoted") else text.lower().replace(" ", "")
            found.append(Token(kind, text, spelled.replace(",", "") if kind == "number" else spelled, *match.span()))
    return found


def text_of(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens)


def is_numbered(tokens: Sequence[Token]) -> bool:
    """Whether a number is typed tight against the first token: `o2`."""
    return len(tokens) > 1 and tokens[1].kind == "number" and tokens[1].start == tokens[0].end


def ordinal(token: Token) -> int | None:
    return int(token.key[:-2]) if token.kind == "ordinal" else _ORDINALS.get(token.key)


def whole_number(tokens: Sequence[Token]) -> tuple[int, int]:
    """The number that the tokens begin with, in digits or in words, and how many of them it takes (0 for none)."""
    if tokens and tokens[0].kind == "number":
        return int(tokens[0].key), 1
    words = [token.text.lower().removesuffix("'s") for token in tokens[:7]]
    if words[:3] == ["half", "a", "dozen"]:
        return 6, 3
    if words and words[0] in vocabulary.AMOUNTS:
        return vocabulary.AMOUNTS[words[0]], 1 + (words[1:2] == ["of"] and words[2:3] not in (["the"], ["them"]))
    value, used = _below_a_hundred(words)
    if used == len(words) or words[used] not in _MULTIPLES:
        return value, used
    multiple = _MULTIPLES[words[used]]
    value, used = (value or 1) * multiple, used + 1
    joined = 1 if words[used : used + 1] == ["and"] else 0
    rest, more = _below_a_hundred(words[used + joined :])
    return (value + rest, used + joined + more) if more and multiple >= 100 else (value, used)


def _below_a_hundred(words: list[str]) -> tuple[int, int]:
    first, second = [*words, "", ""][:2]
    if first in _TENS:
        return (_TENS[first] + _UNITS[second], 2) if 0 < _UNITS.get(second, 0) < 10 else (_TENS[first], 1)
    return (_UNITS[first], 1) if first in _UNITS else (0, 0)
