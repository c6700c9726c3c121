"""When two names are the same name, and what to call the second of a kind."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count, product
from string import ascii_uppercase

from hordekeeper.errors import IllegalError, MalformedError
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules import limits

_IGNORED = re.compile(r"""[\s\u0300-\u036f'"’.,:;!?()/_-]""")


@lru_cache(maxsize=1 << 15)
def key(name: str) -> str:
    """A name without its case, accents, spaces or punctuation."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold())


def checked(name: str) -> str:
    limits.NAME.check(len(name))
    if not key(name):
        raise MalformedError(f"“{name}” cannot be a name: it has no letters.")
    return name


def require_unused(fight: Fight, name: str, *, renaming: int | None = None) -> str:
    for other in fight.combatants:
        if key(other.name) == key(name) and other.id != renaming:
            raise IllegalError(f"{other.name} is already in the fight. Choose another name.")
    return checked(name)


def horde_suffix(fight: Fight, name: str) -> str:
    """Nothing for the first horde of a name, then ` B` and ` C`. A number would read as damage."""
    letters = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    suffixes = ("" if letter == "A" else f" {letter}" for letter in letters)
    return next(_unused(fight, (name + suffix for suffix in suffixes))).removeprefix(name)


def monster_names(fight: Fight, name: str, number: int) -> list[str]:
    """`Wight` alone; `Ghoul#1` and `Ghoul#2` together; `Wight#2` when a wight is already there."""
    first = list(_unused(fight, [name]))
    numbered = _unused(fight, (f"{name}#{index}" for index in count(1 if first else 2)))
    names = [next(numbered) for _ in range(number)]
    return first if first and names == [f"{name}#1"] else names


def _unused(fight: Fight, names: Iterable[str]) -> Iterator[str]:
    taken = {key(one.name) for one in fight.combatants}
    return (name for name in names if key(name) not in taken)
