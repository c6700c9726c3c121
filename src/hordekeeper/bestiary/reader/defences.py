"""Lines of resistances, immunities and vulnerabilities."""

import re
from functools import lru_cache
from typing import NamedTuple

from hordekeeper.bestiary.reader.phrases import condition_named
from hordekeeper.rules.defences import Defence
from hordekeeper.rules.vocabulary import (
    CONDITIONS,
    DAMAGE_TYPES,
    QUALITIES,
    WEAPON_TYPES,
    Condition,
    DamageType,
    Quality,
)

_Provisos = tuple[tuple[Quality, ...], tuple[Quality, ...]]
_ALWAYS: _Provisos = ((), ())

_QUALITY_BY_WORD: dict[str, Quality] = {
    "magic": "magic",
    "magical": "magic",
    "silver": "silver",
    "silvered": "silver",
    "adamantine": "adamantine",
    "critical": "critical",
}
_NEGATIONS = {"non", "not", "aren't", "isn't", "except", "unless"}
_FILLER = {
    "a", "all", "an", "and", "are", "attack", "attacks", "by", "damage", "false", "from", "hits", "is", "made",
    "none", "nor", "of", "or", "sources", "that", "weapon", "weapons", "which", "with",
}  # fmt: skip
_MEANINGFUL = {*DAMAGE_TYPES, *_QUALITY_BY_WORD, *_NEGATIONS}
_KNOWN = _MEANINGFUL | _FILLER
_PROVISO = re.compile(r"\b(?:while|when|if|in|during|only|from)\b")
_COVERS_THE_LIST = re.compile(r"^[^(]*\b(?:while|when|if|in|during|only)\b|:")
_EXCEPTION = re.compile(r"\b(?:not|that (?:are|is)(?:n't| not)|except|unless)\b(?!.*\b(?:while|when|in)\b).*")
_COLD_IRON = re.compile(r"cold[- ]+(?:forged )?iron")
_WORD = re.compile(r"non(?!e\b)|[^\W_]+(?:'t)?")
# "Poison" in a list of conditions is the commonest slip in homebrew.
_CONDITION_NOUNS: dict[str, Condition] = {
    "poison": "poisoned",
    "charm": "charmed",
    "fear": "frightened",
    "fatigue": "exhaustion",
    "paralysis": "paralyzed",
    "petrification": "petrified",
}


class ReadDefences(NamedTuple):
    defences: tuple[Defence, ...] = ()
    unclear: tuple[str, ...] = ()
    """The clauses that are not applied, or not in full, in their own words."""


@lru_cache(maxsize=1024)
def read_defences(text: str) -> ReadDefences:
    """The damage types that a line names, in a fixed order."""
    groups: dict[_Provisos, set[DamageType]] = {_ALWAYS: set()}
    unclear = []
    for clause in text.split(";"):
        items = clause.split(",")
        strays = [item for item in items if _is_stray(item)]
        clause = ",".join(item for item in items if item not in strays)
        words = _words(clause)
        if not _is_clear(words):
            strays.append(clause)
            words = _clear_part(clause)
        unclear += [stray.strip() for stray in strays]
        types = {kind for kind in DAMAGE_TYPES if kind in words}
        provisos = _qualities(words)
        if provisos != _ALWAYS:
            # Many lists run "fire, bludgeoning, piercing, and slashing from…" without a semicolon.
            qualified = types.intersection(WEAPON_TYPES) or types or set(WEAPON_TYPES)
            groups.setdefault(provisos, set()).update(qualified)
            types -= qualified
        groups[_ALWAYS] |= types
    defences = (
        Defence(tuple(kind for kind in DAMAGE_TYPES if kind in types), *provisos)
        for provisos, types in groups.items()
        if types
    )
    return ReadDefences(tuple(defences), tuple(unclear))


def conditions_among(text: str) -> set[Condition]:
    """The conditions on a 2024 line of immunities, which holds damage types too."""
    return {condition for word in _WORD.findall(text.lower()) if (condition := condition_named(word))}


@lru_cache(maxsize=1024)
def read_conditions(text: str, immunities: str) -> tuple[tuple[Condition, ...], tuple[str, ...]]:
    """The conditions, and the items of `text` that are more than a condition."""
    found = conditions_among(f"{text} {immunities}")
    unclear = []
    for item in re.split(r"[,;]", text.lower()):
        if noun := _CONDITION_NOUNS.get(item.strip()):
            found.add(noun)
        elif any(word not in _FILLER and not condition_named(word) for word in _WORD.findall(item)):
            unclear.append(item.strip())
    return tuple(condition for condition in CONDITIONS if condition in found), tuple(unclear)


def _words(text: str) -> list[str]:
    text = _COLD_IRON.sub("iron", text.lower().replace("b/p/s", " ".join(WEAPON_TYPES)))
    return [word for word in _WORD.findall(text) if not condition_named(word)]


def _is_clear(words: list[str]) -> bool:
    unless, _ = _qualities(words)
    return _KNOWN.issuperset(words) and (bool(unless) or _NEGATIONS.isdisjoint(words))


def _is_stray(item: str) -> bool:
    """Whether an item of a list is none of its business, as a trait's name or a misspelt type is."""
    words = _words(item)
    return bool(words) and not _PROVISO.search(item.lower()) and _MEANINGFUL.isdisjoint(words) and not _is_clear(words)


def _clear_part(clause: str) -> list[str]:
    """The words that can be applied of a clause with an unknown proviso."""
    clause = clause.lower()
    # "Nonmagical attacks not made with cold iron" are nonmagical attacks, but for a rare exception.
    usual = _words(_EXCEPTION.sub("", clause))
    if _is_clear(usual) and _qualities(usual) != _ALWAYS:
        return usual
    if _COVERS_THE_LIST.search(clause):
        return []
    items = {item.strip().removeprefix("and ") for item in clause.split(",")}
    return [kind for kind in DAMAGE_TYPES if kind in items and kind not in WEAPON_TYPES]


def _qualities(words: list[str]) -> _Provisos:
    """Those that get past the defence, and those that it is limited to."""
    negation = next((at for at, word in enumerate(words) if word in _NEGATIONS), len(words))
    unless = {_QUALITY_BY_WORD.get(word) for word in words[negation:]}
    only = {_QUALITY_BY_WORD.get(word) for word in words[:negation]}
    return tuple(each for each in QUALITIES if each in unless), tuple(each for each in QUALITIES if each in only)
