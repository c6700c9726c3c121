"""The "if" that extra damage, a save or a condition hangs on, and the word by which the GM applies it."""

import re

from hordekeeper.bestiary.reader.phrases import SIZES, any_of
from hordekeeper.rules.vocabulary import CONDITIONS, CREATURE_TYPES

OTHER = "extra"
"""The word for a proviso that has none of its own."""

_PROVISO = re.compile(r"\b(?:if|when|whenever|while|against|on a critical hit)\b[^;]*")
_WORDS = {
    "advantage": re.compile(r"\badvantage\b"),
    "charge": re.compile(r"\b(?:moved|moves|ran|flew|flies|swam|swims|dives|dove|charged|charges|jumped|leaps)\b"),
    "ally": re.compile(r"\ball(?:y|ies)\b"),
    "critical": re.compile(r"\bcritical\b"),
    "surprise": re.compile(r"\bsurprise"),
    "bloodied": re.compile(r"\bbloodied\b|\bhalf (?:of )?its hit points|\ball (?:of )?its hit points"),
}
_STATE = re.compile(rf"\b({any_of([*CONDITIONS, *CREATURE_TYPES])})")
_SIZE = any_of(SIZES)
# Provisos that an adventurer always meets: "if the target is a Large or smaller creature".
_ALWAYS = re.compile(
    r"if (?:the target|the creature|it|that target)(?: is|'s) (?:an? )?"
    rf"(?:(?:size )?(?!small or|tiny){_SIZE}(?: or smaller)?"
    r"|creature|living|humanoid|not (?:an? )?(?:undead|construct))"
)
_TRIVIAL_WORDS = re.compile(r"\b(?:isn't|is not|doesn't|does not|not already|no other|free|other than|fewer than)\b")


def needed_for(clause: str) -> str | None:
    """The word for what the clause depends on. None if it depends on nothing, or on what nearly always holds."""
    found = _PROVISO.search(clause.lower())
    if not found:
        return None
    proviso = found[0].partition(", the ")[0].partition(", it ")[0]
    for word, pattern in _WORDS.items():
        if pattern.search(proviso):
            return word
    if always := _ALWAYS.match(proviso):
        rest = proviso[always.end() :]
        if _TRIVIAL_WORDS.search(rest) or not _STATE.search(rest.replace("humanoid", "")):
            return None
    state = _STATE.search(proviso)
    return state[1] if state else OTHER
