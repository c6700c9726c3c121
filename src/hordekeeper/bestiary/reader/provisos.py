"""The "if" that damage, a save or a condition hangs on, and the word by which the GM applies it."""

import re
from functools import lru_cache

from hordekeeper.bestiary.reader.phrases import CONDITION, any_of
from hordekeeper.rules.vocabulary import CREATURE_TYPES

OTHER = "extra"
"""The word for a proviso that has none of its own."""

_MARKED = re.compile(r'\bmarked "(\w{1,20})"')
_WORDS = {
    "advantage": re.compile(r"\b(?:with|ha[sd]) advantage\b(?!.* or .*\ball(?:y|ies)\b)"),
    "ally": re.compile(r"(?<!\bno )\ball(?:y|ies)\b"),
    "charge": re.compile(r"\b(?:moved|moves|ran|flew|flies|swam|swims|dives|dove|charge[ds]|jump(?:ed|s)|leaps)\b"),
    "critical": re.compile(r"\bcritical\b"),
    "enlarged": re.compile(r"(?<!not )\benlarge"),
    "raging": re.compile(r"(?<!not )\b(?:raging|in a rage)"),
    "surprise": re.compile(r"\bsurprise"),
    "bloodied": re.compile(r"\bbloodied\b|\b(?:half|all) (?:of )?its (?:hit points|hp)"),
}
_STATE = re.compile(rf"\b({CONDITION}|(?!humanoid){any_of(CREATURE_TYPES)})")
# What an adventurer nearly always meets: "the target is a Large or smaller creature", "it isn't an undead".
_USUAL = re.compile(
    r"(?:^|\b(?:the|that|a|an|this|its) )?(?:target(?: creature)?|creature|it|they)"
    r"(?: is|'s| are) (?:an? )?(?:sized? )?"
    r"(?:(?:small or )?(?:med|medium|large|lg|huge|gargantuan)(?:[- ]sized?)?\b(?! or larger)"
    r"(?:,? (?:or )?(?:smaller|small|medium))*|(?:living|breathing|corporeal) creature"
    r"|hit|humanoid|(?:non-?(?:undead|construct) )?creature|no larger than \w+)"
    r"(?: (?:living|corporeal|creature|target|humanoid|in size|or (?:an? )?(?:\w+ )?object|or (?:a )?(?:beast|giant)))*"
    r"|(?:that |and |target |it |is )*(?:other than|isn't|is not|not|neither|non-?) ?"
    rf"(?:(?:an? |n?or |and |, )*(?:{any_of(CREATURE_TYPES)}|elf|devil|demon)\b,? ?)+"
    r"|\b(?:the )?(?:[\w'-]++ ){0,4}?(?:isn't|is not|doesn't|does not|has no|has fewer than|has less than)\b"
    r".*?\b(?:grappl|restrain|constrict|swallow|already hav)\w+.*"
    r"|\b(?:the )?(?:[\w'-]++ ){0,4}?has a free \w+"
)
_FILLER = re.compile(r"\b(?:if|and|the|provided|that)\b|[ ,()]")


@lru_cache(maxsize=1024)
def word_for(proviso: str) -> str | None:
    """The word for a proviso in lower case, such as "if it moved 20 feet". None if it nearly always holds."""
    if marked := _MARKED.search(proviso):
        return marked[1]
    unusual = _USUAL.sub("", proviso.removeprefix("if "))
    if not _FILLER.sub("", unusual):
        return None
    for word, pattern in _WORDS.items():
        if pattern.search(unusual):
            return word
    state = _STATE.search(unusual)
    is_negated = "n't" in unusual or " not " in unusual
    return state[1] if state and not is_negated else OTHER
