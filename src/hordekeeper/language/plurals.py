"""Singular and plural, as far as monsters' names need them."""

import re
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
_SUFFIXES = ((r"([^aeiou])y$", r"\1ies"), (r"(s|x|z|ch|sh)$", r"\1es"), (r"$", "s"))
_STEMS = ((r"([^aeiou])ies$", r"\1y"), (r"(ss|[^aeo]us|ros|x|z|ch|sh)es$", r"\1"), (r"(?<![su])s$", ""))


@lru_cache(maxsize=1 << 12)
def plural(name: str) -> str:
    return _inflect(name, _IRREGULAR, _SUFFIXES)


@lru_cache(maxsize=1 << 12)
def singular(name: str) -> str:
    return _inflect(name, {many: one for one, many in _IRREGULAR.items()}, _STEMS)


def _inflect(name: str, irregular: dict[str, str], endings: tuple[tuple[str, str], ...]) -> str:
    parts = _HEAD.fullmatch(name)
    assert parts
    head, tail = parts[1], parts[2] or ""
    lower = head.lower()
    if lower.endswith(_UNCHANGED):
        return name
    for old, new in irregular.items():
        if lower.endswith(old):
            return head[: len(head) - len(old) + 1] + new[1:] + tail
    for pattern, ending in endings:
        changed, found = re.subn(pattern, ending, head, count=1)
        if found:
            return changed + tail
    return name
