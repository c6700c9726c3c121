"""The names of actions in a sentence swapped for marks such as `<a>`, so that "Two-Handed Axe" holds no count."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hordekeeper.bestiary.statblock import Attack

ATTACK = r"<a+>"
"""The number of letters is the attack's place in the list. A digit would read as a count."""
OTHER_ACTION = r"<o+>"

_WORD = re.compile(r"[^\W_]+|.", re.DOTALL)
_GRAMMAR = {"attack", "melee", "ranged", "weapon", "spell", "the", "one", "two", "three", "of", "it", "an", "and", "or"}


def marked(text: str, attacks: Sequence[Attack], others: Sequence[str] = ()) -> str:
    """The text in lower case, with a mark for each mention of an attack or of one of the other actions."""
    marks = _marks([attack.name for attack in attacks], others)
    lengths = sorted({len(name) for name in marks}, reverse=True)
    firsts = {name[0] for name in marks}
    words = _WORD.findall(text.lower().replace("<", " "))
    stems = tuple(map(_stem, words))
    pieces = []
    done = 0
    for at in [at for at, stem in enumerate(stems) if stem in firsts]:
        length = next((length for length in lengths if stems[at : at + length] in marks), None)
        if length and at >= done:
            pieces += [*words[done:at], marks[stems[at : at + length]]]
            done = at + length
    return "".join([*pieces, *words[done:]])


def attacks_in(text: str, attacks: Sequence[Attack]) -> list[Attack]:
    return [attacks[mark.count("a") - 1] for mark in re.findall(ATTACK, text)]


def others_in(text: str, others: Sequence[str]) -> list[str]:
    return [others[mark.count("o") - 1] for mark in re.findall(OTHER_ACTION, text)]


def _marks(attacks: Sequence[str], others: Sequence[str]) -> dict[tuple[str, ...], str]:
    """The mark that each run of stems stands for. Later entries win."""
    marks: dict[tuple[str, ...], str] = {}
    # "Its tail" may stand for Tail Spike, and "its sword" for Flame Sword, but a whole name comes first.
    for end in (0, -1):
        for place, name in enumerate(attacks, 1):
            word = _words(name)[end]
            if len(word) > 1 and word not in _GRAMMAR:
                marks[(_stem(word),)] = f"<{'a' * place}>"
    for letter, names in (("o", others), ("a", attacks)):
        for place, name in enumerate(names, 1):
            if name.lower() not in _GRAMMAR:
                marks[tuple(map(_stem, _words(name)))] = f"<{letter * place}>"
    return marks


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(name.lower()))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """The same for singular and plural: claw and claws, hoof and hooves, slash and slashes."""
    return word.removesuffix("s").removesuffix("e").removesuffix("s").replace("v", "f")
