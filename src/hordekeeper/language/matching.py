"""Finding what typed words mean: whole, cut to a prefix, or, for a typo, the nearest."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from hordekeeper.errors import AmbiguousError
from hordekeeper.fight.model.naming import key

_SMALL_WORDS = ("the", "a", "an", "to", "at", "in", "is", "on", "all", "both")


class Term(Struct, frozen=True):
    """One thing that can be named."""

    spelling: str
    value: Any = None
    also: tuple[str, ...] = ()
    kind: str = ""
    """Its terminal in the grammar."""
    minor: bool = False
    """Whether it gives way to any other term that fits as well."""


class Fit(IntEnum):
    NONE = 0
    LATER_WORD = 1
    PREFIX = 2
    OTHER_SPELLING = 3
    EXACT = 4


class Match(NamedTuple):
    terms: list[Term]
    """More than one is an ambiguity."""
    words: int = 0
    fit: Fit = Fit.NONE

    def only(self, typed: str) -> Term:
        if len(self.terms) > 1:
            raise AmbiguousError(f"“{typed}” could be {either(term.spelling for term in self.terms)}.")
        return self.terms[0]


def best(words: Sequence[str], terms: Iterable[Term], *, whole: bool = False) -> Match:
    """The terms that fit the most of the leading words, and fit them best. `whole` demands them all."""
    typed = tuple(key(word) or word for word in words)
    found = _best(typed, terms := list(terms), whole=whole)
    if found.words == 1 and found.fit <= Fit.PREFIX and typed[0] in _SMALL_WORDS:
        following = _best(typed[1:], terms, whole=False)
        if following.fit > Fit.PREFIX and following.terms[0].kind == found.terms[0].kind:
            return Match([])  # in `the mage`, `the` is not short for Theron
    return found


def possible(words: Sequence[str], terms: Iterable[Term]) -> list[Term]:
    """The terms that the first word may begin. Most cannot be meant, so it is worth a glance first."""
    if not words:
        return []
    opening = " " + (key(words[0]) or words[0]).partition("#")[0]
    return [term for term in terms if opening in _letters(term.spelling, term.also)]


def _best(typed: tuple[str, ...], terms: list[Term], *, whole: bool) -> Match:
    found = Match([])
    for term in possible(typed, terms):
        score = _fit(typed, term.spelling)
        for spelling in term.also:
            count, fit = _fit(typed, spelling)
            score = max(score, (count, min(fit, Fit.OTHER_SPELLING)))
        if score[0] < (len(typed) if whole else 1):
            continue
        if score > found[1:]:
            found = Match([term], *score)
        elif score == found[1:]:
            found.terms.append(term)
    return found._replace(terms=[term for term in found.terms if not term.minor] or found.terms)


@lru_cache(maxsize=1 << 15)
def _parts(spelling: str) -> tuple[str, tuple[str, ...], str]:
    name, _, number = spelling.partition("#")
    return key(name) or name, tuple(filter(None, map(key, name.split()))), number


@lru_cache(maxsize=1 << 15)
def _letters(spelling: str, also: tuple[str, ...]) -> str:
    parts = (_parts(each) for each in (spelling, *also))
    return "".join(f" {word}" for whole, words, _ in parts for word in (whole, *words))


def _fit(typed: tuple[str, ...], spelling: str) -> tuple[int, Fit]:
    whole, words, number = _parts(spelling)
    if typed[0].partition("#")[0] not in whole:
        return 0, Fit.NONE
    for count in range(min(len(typed), len(words) + 2), 0, -1):
        last, numbered, wanted = typed[count - 1].partition("#")
        if numbered and wanted != number:  # ghoul#1 is no prefix of ghoul#12
            continue
        node = (*typed[: count - 1], last) if last else typed[: count - 1]
        if "".join(node) == whole:  # so that "thunder wave" finds thunderwave
            return count, Fit.EXACT if wanted == number else Fit.PREFIX
        if len(node) == 1 and whole.startswith(node[0]):
            return count, Fit.PREFIX
        for skipped in range(len(words) - len(node) + 1):
            if all(map(str.startswith, words[skipped:], node)):
                return count, Fit.LATER_WORD if skipped else Fit.PREFIX
    return 0, Fit.NONE


def nearest(typed: str, terms: Iterable[Term], cutoff: float = 0.6) -> list[str]:
    from difflib import get_close_matches  # only a typo pays for this import

    spellings = {key(spelling): term.spelling for term in terms for spelling in (*term.also, term.spelling)}
    close = get_close_matches(key(typed), spellings, n=5, cutoff=cutoff)
    return list(dict.fromkeys(spellings[found] for found in close))[:3]


def did_you_mean(typed: str, terms: Iterable[Term]) -> str:
    near = nearest(typed, terms)
    return f" Did you mean {either(near)}?" if near else ""


def either(options: Iterable[str], most: int = 8) -> str:
    return listed(options, "or", most)


def listed(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    words = list(items)
    if most and len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
