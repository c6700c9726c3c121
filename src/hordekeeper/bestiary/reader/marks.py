"""Attack names in a sentence swapped for marks such as `<a>`, so that "Two-Handed Axe" holds no count."""

import re

from hordekeeper.bestiary.statblock import Attack

MARK = r"<a+>"
"""The number of letters is the attack's place in the list. A digit would read as a count."""

_WORD = re.compile(r"[^\W_]+|.", re.DOTALL)
_GRAMMAR = ("attack", "melee", "ranged", "weapon", "spell", "the", "one", "two", "of", "it", "an")


def marked(text: str, attacks: list[Attack]) -> str:
    """The text in lower case, with a mark for each mention of an attack."""
    places = _places(attacks)
    lengths = sorted({len(name) for name in places}, reverse=True)
    firsts = {name[0] for name in places}
    words = _WORD.findall(text.lower().replace("<", " "))
    stems, pieces, at = tuple(map(_stem, words)), [], 0
    while at < len(words):
        length = stems[at] in firsts and next((n for n in lengths if stems[at : at + n] in places), 0)
        pieces.append(f"<{'a' * places[stems[at : at + length]]}>" if length else words[at])
        at += length or 1
    return "".join(pieces)


def attacks_in(text: str, attacks: list[Attack]) -> list[Attack]:
    return [attacks[mark.count("a") - 1] for mark in re.findall(MARK, text)]


def _places(attacks: list[Attack]) -> dict[tuple[str, ...], int]:
    """The place of the attack that each run of stems stands for, from 1."""
    names = list(enumerate((_WORD.findall(attack.name.lower()) for attack in attacks), 1))
    # "Its tail" may stand for Tail Spike, and "its sword" for Flame Sword, but a whole name comes first.
    short = [(place, [words[end]]) for end in (0, -1) for place, words in names]
    short = [(place, words) for place, words in short if len(words[0]) > 1 and words[0] not in _GRAMMAR]
    return {tuple(map(_stem, words)): place for place, words in [*short, *names] if words != ["attack"]}


def _stem(word: str) -> str:
    """The same for singular and plural: claw and claws, hoof and hooves, slash and slashes."""
    return word.removesuffix("s").removesuffix("e").removesuffix("s").replace("v", "f")
