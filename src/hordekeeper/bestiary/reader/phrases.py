"""The small phrases that recur all over a stat block."""

import re
from collections.abc import Iterable
from functools import lru_cache

from hordekeeper.rules.areas import Size
from hordekeeper.rules.vocabulary import ABILITIES, CONDITIONS, Ability, Condition

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
SIZE_BY_LETTER = {size[0].upper(): size for size in SIZES}
COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of these words, trying the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


ABILITY = any_of([*ABILITIES, *(name.lower() for name in ABILITIES.values())])
COUNT = rf"(?:{any_of(COUNTS)}|[0-9]{{1,9}})"
SIGNED = r"[+-] ?[0-9]{1,9}"

_ABILITY_BY_PREFIX: dict[str, Ability] = {ability: ability for ability in ABILITIES}
CONDITION_BY_WORD: dict[str, Condition] = {
    **{condition: condition for condition in CONDITIONS},
    "paralysed": "paralyzed",
    "exhausted": "exhaustion",
}
CONDITION = any_of(CONDITION_BY_WORD)
# After "ft." only a capital letter tells that the sentence has ended.
_SENTENCE_END = re.compile(
    r"\.(?:(?<!\bft\.)(?<!\bvs\.)(?:\s+|(?=[A-Z])|$)|(?<=ft\.) (?=[A-Z])(?!Cone|Line|Cube|Eman|DC))"
)
_NOTE = re.compile(r"[(\[]")


def holds_any(text: str, cues: Iterable[str]) -> bool:
    """Far quicker than a pattern, so it goes before one that seldom matches."""
    for cue in cues:  # noqa: SIM110 (`any` takes twice as long)
        if cue in text:
            return True
    return False


@lru_cache(maxsize=256)
def ability_named(word: str) -> Ability | None:
    return _ABILITY_BY_PREFIX.get(word[:3].lower())


def condition_named(word: str) -> Condition | None:
    return CONDITION_BY_WORD.get(word)


def count_of(word: str) -> int:
    """The value of a match of `COUNT`."""
    return int(word) if word.isdigit() else COUNTS.index(word) + 1


def signed(text: str) -> int:
    """The value of a match of `SIGNED`."""
    return int(text.replace(" ", ""))


def modifier(score: int) -> int:
    return (score - 10) // 2


@lru_cache(maxsize=4096)
def without_notes(name: str) -> str:
    """`Web (Recharge 5-6)` is `Web`."""
    return _NOTE.split(name)[0].strip(" .:") or name


def sentences(text: str) -> list[str]:
    return [sentence for line in text.split("\n") for sentence in _SENTENCE_END.split(line) if sentence]


def area_phrase(size: Size) -> str:
    """How an area is worded when only its size under the horde rules is known."""
    return f"in a {size}" if size.endswith("line") else f"in a {size} area"
