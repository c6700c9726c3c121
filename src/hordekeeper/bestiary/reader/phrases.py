"""The small phrases that recur all over a stat block."""

import re
from collections.abc import Iterable

from hordekeeper.rules.vocabulary import ABILITIES, CONDITIONS, Ability, Condition

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of these words, trying the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


ABILITY = any_of([*ABILITIES, *(name.lower() for name in ABILITIES.values())])
COUNT = rf"(?:{any_of(COUNTS)}|[0-9]{{1,9}})"
SIGNED = r"[+-] ?[0-9]{1,9}"

_ABILITY_BY_PREFIX: dict[str, Ability] = {ability: ability for ability in ABILITIES}
_CONDITION_BY_WORD: dict[str, Condition] = {
    **{condition: condition for condition in CONDITIONS},
    "paralysed": "paralyzed",
    "exhausted": "exhaustion",
}
_CONDITION = re.compile(rf"\b{any_of(_CONDITION_BY_WORD)}\b")
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?:\s+|(?=[A-Z])|$)|\n")


def ability_named(word: str) -> Ability | None:
    return _ABILITY_BY_PREFIX.get(word[:3].lower())


def condition_named(word: str) -> Condition | None:
    return _CONDITION_BY_WORD.get(word)


def first_condition(text: str) -> Condition | None:
    found = _CONDITION.search(text.lower())
    return _CONDITION_BY_WORD[found[0]] if found else None


def count_of(word: str) -> int:
    """The value of a match of `COUNT`."""
    return int(word) if word.isdigit() else COUNTS.index(word) + 1


def signed(text: str) -> int:
    """The value of a match of `SIGNED`."""
    return int(text.replace(" ", ""))


def modifier(score: int) -> int:
    return (score - 10) // 2


def without_notes(name: str) -> str:
    """`Web (Recharge 5-6)` is `Web`."""
    return re.split(r"[(\[]", name)[0].strip(" .:") or name


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence]
