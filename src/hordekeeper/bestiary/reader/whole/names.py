"""Which of a monster's attacks and actions a text speaks of."""

import re
from collections.abc import Iterable
from functools import lru_cache

_WORD = re.compile(r"\w+")


def mentioned(names: Iterable[str], text: str) -> list[str]:
    """In the text's order. "One claw attack" means Claws, and of two names that start alike the longer comes first."""
    words = _singular(text)
    places = {name: words.find(_singular(name)) for name in names}
    return sorted((name for name, place in places.items() if place >= 0), key=lambda name: (places[name], -len(name)))


@lru_cache(maxsize=1024)
def _singular(text: str) -> str:
    return f" {' '.join(word.removesuffix('s') for word in _WORD.findall(text.lower()))} "
