"""Lines of resistances, immunities and vulnerabilities."""

import re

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
    "a", "all", "an", "and", "are", "attack", "attacks", "by", "damage", "from", "hits", "is", "made", "none",
    "nor", "of", "or", "sources", "that", "weapon", "weapons", "which", "with",
}  # fmt: skip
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


def read_defences(text: str, doubts: list[str]) -> tuple[Defence, ...]:
    """The damage types that a line names, in a fixed order. A clause with an unknown proviso is left out."""
    groups: dict[tuple[tuple[Quality, ...], tuple[Quality, ...]], set[DamageType]] = {((), ()): set()}
    for clause in text.split(";"):
        words = [word for word in _WORD.findall(clause.lower()) if not condition_named(word)]
        types = {kind for kind in DAMAGE_TYPES if kind in words}
        unless, only = _qualities(words)
        unknown = set(words) - {*DAMAGE_TYPES, *_QUALITY_BY_WORD, *_NEGATIONS, *_FILLER}
        if unknown or (_NEGATIONS.intersection(words) and not unless):
            doubts.append(f"“{clause.strip()}” could not be read in full, and what is unclear is left out")
            groups[(), ()] |= _standing_alone(clause)
        elif unless or only:
            # Many lists run "fire, bludgeoning, piercing, and slashing from…" without a semicolon.
            qualified = types.intersection(WEAPON_TYPES) or types or set(WEAPON_TYPES)
            groups.setdefault((unless, only), set()).update(qualified)
            groups[(), ()] |= types - qualified
        else:
            groups[(), ()] |= types
    return tuple(
        Defence(tuple(kind for kind in DAMAGE_TYPES if kind in types), *provisos)
        for provisos, types in groups.items()
        if types
    )


def conditions_among(text: str) -> set[Condition]:
    """The conditions on a 2024 line of immunities, which holds damage types too."""
    return {condition for word in _WORD.findall(text.lower()) if (condition := condition_named(word))}


def read_conditions(text: str, immunities: str, doubts: list[str]) -> tuple[Condition, ...]:
    found = conditions_among(f"{text} {immunities}")
    for item in re.split(r"[,;]", text.lower()):
        if noun := _CONDITION_NOUNS.get(item.strip()):
            found.add(noun)
        elif any(word not in _FILLER and not condition_named(word) for word in _WORD.findall(item)):
            doubts.append(f"“{item.strip()}” is not simply a condition")
    return tuple(condition for condition in CONDITIONS if condition in found)


def _qualities(words: list[str]) -> tuple[tuple[Quality, ...], tuple[Quality, ...]]:
    """Those that get past the defence, and those that it is limited to."""
    negation = next((at for at, word in enumerate(words) if word in _NEGATIONS), len(words))
    unless, only = ({_QUALITY_BY_WORD.get(word) for word in side} for side in (words[negation:], words[:negation]))
    return tuple(each for each in QUALITIES if each in unless), tuple(each for each in QUALITIES if each in only)


def _standing_alone(clause: str) -> set[DamageType]:
    """The types that are items of their own, and so beyond the reach of an unclear proviso."""
    items = {item.strip() for item in clause.lower().split(",")}
    return {kind for kind in DAMAGE_TYPES if kind in items and kind not in WEAPON_TYPES} if ":" not in clause else set()
