"""Damage as a stat block words it: `7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage`."""

import re
from functools import lru_cache

from hordekeeper.bestiary.reader.phrases import any_of
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import DAMAGE_TYPES, QUALITIES, DamageType, Quality

ADJECTIVES: dict[Quality, str] = {
    "magic": "magical",
    "silver": "silvered",
    "adamantine": "adamantine",
    "critical": "critical",
}

_TERM = r"[0-9]{1,12}(?:d[0-9]{1,4})?"
_DICE = rf"(?:{_TERM}|d[0-9]{{1,4}})(?: ?[+-] ?{_TERM}){{0,20}}"
_TYPE = any_of(DAMAGE_TYPES)
_PART = re.compile(
    rf"(?<![\w+/-])(?:(?P<printed>[0-9]{{1,12}}) ?(?=\())?(?:\( ?(?P<boxed>{_DICE}) ?\)|(?P<bare>{_DICE}))"
    rf"(?P<words>(?: ?(?:points? of|of|extra|nonmagical|magic|{any_of(ADJECTIVES.values())})\b){{0,5}})"
    rf"(?: ?(?P<type>{_TYPE})\b(?:,? (?:or |and )?{_TYPE}\b){{0,12}}(?: damage)?"
    rf"| ?(?:(?P<unknown>[a-z]{{3,20}}) )?damage|(?<=\))(?= plus| of (?:a|the) type|$))",
    re.IGNORECASE | re.ASCII,
)
_ADDS = re.compile(r"(?:\bplus|\band|\+|\band (?:the target |it )?takes)(?: an?)?(?: extra| additional)? ?$")
_CONDITIONAL = re.compile(
    r",? ?\(?(?:if|while|when|whenever|against|unless|per|for each|to (?:an?|each|any|all)"
    r"|on a (?:crit|fail)|at the (?:start|end|beginning))\b"
)
_CHOICE = re.compile(r"\bor ?$")
_MISREAD_ONE = re.compile(r"(?<=\()[Il](?= ?d[0-9Il])|(?<=[0-9Il]d)[Il](?=[0-9O])")
_PLUS_IN_BOX = re.compile(r"plus(?= [0-9]+d[0-9]+\))")
_SPACED_DICE = re.compile(r"(?<=[0-9]) ?d ?(?=[0-9])")

# A bestiary uses the same few dice again and again.
parse_dice = lru_cache(maxsize=1024)(Dice.parse)


def read_damage(clause: str, doubts: list[str]) -> Damage | None:
    """The first amount and whatever is always added to it. Options and conditional extras are left out."""
    clause = _PLUS_IN_BOX.sub("+", _SPACED_DICE.sub("d", _MISREAD_ONE.sub("1", clause)))
    parts: list[Part] = []
    words, end, in_option = "", 0, False
    for found in _PART.finditer(clause):
        link, end = clause[end : found.start()], found.end()
        kind = _type_named(found["type"] or "")
        if parts:
            in_option = in_option or bool(_CHOICE.search(link))
            repeats = in_option and any(part.type == kind for part in parts)
            if repeats or not _ADDS.search(link) or _CONDITIONAL.match(clause, end):
                continue
            if not in_option and re.search(r"\b(?:if|when|while)\b", link):
                break
        if found["unknown"]:
            doubts.append(f"“{found['unknown']}” is not a damage type, so that damage has none")
        parts.append(Part(_dice(found, doubts), kind))
        words += found["words"].lower()
    named = words.split()
    qualities = tuple(quality for quality in QUALITIES if quality in named or ADJECTIVES[quality] in named)
    return Damage(tuple(parts), qualities) if parts else None


def before_damage(clause: str) -> str:
    found = _PART.search(clause)
    return clause[: found.start()] if found else clause


def with_quality(damage: Damage, added: Quality) -> Damage:
    if not damage.parts:
        return damage
    return Damage(damage.parts, tuple(each for each in QUALITIES if each in (added, *damage.qualities)))


def _type_named(word: str) -> DamageType | None:
    return next((kind for kind in DAMAGE_TYPES if kind == word.lower()), None)


def _dice(found: re.Match[str], doubts: list[str]) -> Dice:
    dice = parse_dice(found["boxed"] or found["bare"])
    if found["printed"] and int(found["printed"]) != dice.average:
        doubts.append(f"it prints {found['printed']} damage, but {dice} averages {dice.average}; the dice count")
    return dice
