"""Singular and plural, as far as monsters' names need them."""

import re
from collections.abc import Callable
from functools import lru_cache

_IRREGULAR = {
    "wolf": "wolves", "elf": "elves", "dwarf": "dwarves", "thief": "thieves", "mouse": "mice", "ox": "oxen",
    "cubus": "cubi", "fungus": "fungi", "homunculus": "homunculi", "cyclops": "cyclopes", "shaman": "shamans",
    "human": "humans", "man": "men", "child": "children", "zombie": "zombies", "pixie": "pixies",
    "genie": "genies", "faerie": "faeries", "kelpie": "kelpies", "sphinx": "sphinxes",
    "glabrezu": "glabrezus", "ooze": "oozes", "hezrou": "hezrous", "triceratops": "triceratopses",
}  # fmt: skip
_UNCHANGED = ("folk", "fish", "deer", "elk", "sheep", "drow", "duergar", "sahuagin", "svirfneblin", "magmin",
              "undead", "dead", "fey", "infantry", "spawn", "erinyes", "armor", "djinni", "efreeti")  # fmt: skip
# The head word comes before "of", a bracket, a comma or a horde's letter: "Swarms of Rats", "Skeletons B".
_HEAD = re.compile(r"(.*?)((?: [Oo]f | \(|,).*| [A-Z])?", re.DOTALL)
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}
_HISSED = ("x", "z", "ch", "sh")
_VOWELS = ("a", "e", "i", "o", "u")


@lru_cache(maxsize=1 << 12)
def plural(name: str) -> str:
    return _inflect(name, _IRREGULAR, _with_an_ending)


@lru_cache(maxsize=1 << 12)
def singular(name: str) -> str:
    return _inflect(name, _SINGULARS, _without_its_ending)


def _inflect(name: str, irregular: dict[str, str], regularly: Callable[[str], str]) -> str:
    parts = _HEAD.fullmatch(name)
    assert parts
    head, tail = parts[1], parts[2] or ""
    lower = head.lower()
    if lower.endswith(_UNCHANGED):
        return name
    for old, new in irregular.items():
        if lower.endswith(old):
            return head[: len(head) - len(old) + 1] + new[1:] + tail
    return regularly(head) + tail


def _with_an_ending(noun: str) -> str:
    if noun.endswith("y") and _ends_in_a_consonant(noun[:-1]):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", *_HISSED)) else "s")


def _without_its_ending(noun: str) -> str:
    if noun.endswith("ies") and _ends_in_a_consonant(noun[:-3]):
        return noun[:-3] + "y"
    stem = noun.removesuffix("es")
    is_latin = len(stem) > 2 and stem.endswith("us") and stem[-3] not in "aeo"  # octopuses, but not houses
    if stem != noun and (is_latin or stem.endswith(("ss", "ros", *_HISSED))):
        return stem
    return noun if noun.endswith(("ss", "us")) else noun.removesuffix("s")


def _ends_in_a_consonant(text: str) -> bool:
    return bool(text) and not text.endswith(_VOWELS)
