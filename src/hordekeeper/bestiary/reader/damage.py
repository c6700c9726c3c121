"""Damage as a stat block words it: `7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from hordekeeper.bestiary.reader.clauses import Clause, clauses
from hordekeeper.bestiary.reader.phrases import any_of
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import ABILITIES, DAMAGE_TYPES, QUALITIES, DamageType, Quality

ADJECTIVES: dict[Quality, str] = {
    "magic": "magical",
    "silver": "silvered",
    "adamantine": "adamantine",
    "critical": "critical",
}

_TERM = r"[0-9]{1,12}(?:d[0-9]{1,4})?"
_DICE = rf"(?:{_TERM}|d[0-9]{{1,4}})(?: ?[+-] ?{_TERM}){{0,20}}"
_TYPE = any_of(DAMAGE_TYPES)
_AMOUNT = re.compile(
    rf"(?=[0-9(d])(?<![\w+/-])(?<!dc )(?:(?P<printed>[0-9]{{1,12}}) ?(?=\())?"
    rf"(?:\( ?(?P<boxed>{_DICE}) ?\)|(?P<bare>{_DICE}))"
    rf"(?P<words>(?: ?(?:points? of|of|extra|additional|nonmagical|magic|{any_of(ADJECTIVES.values())})\b){{0,5}})"
    rf"(?: ?(?P<type>{_TYPE})\b(?:,? (?:or |and )?{_TYPE}\b){{0,12}}(?: damage)?"
    rf"| ?(?:(?P<unknown>[a-z]{{3,20}}) )?damage(?! (?:or more|rolls?))|(?<=\))(?= of (?:a|the) type|$))",
    re.ASCII,
)
_DEALT_TO_ANOTHER = re.compile(r"\b(?:regains?|heals?|reduc\w+|subtracts?|loses?)\b")
_ABILITY_DAMAGE = {name.lower() for name in ABILITIES.values()}
_TYPE_BY_NAME: dict[str, DamageType] = {kind: kind for kind in DAMAGE_TYPES}

_MISREAD_ONE = re.compile(r"(?<=\()[Il](?= ?d[0-9Il])|(?<=[0-9Il]d)[Il](?=[0-9O])")
_PLUS_IN_BOX = re.compile(r"plus(?= [0-9]+d[0-9]+\))")
_SPACED_DICE = re.compile(r"(?<=[0-9])(?: d ?|d )(?=[0-9])")
_DASH_FOR_MINUS = re.compile(r"(?<=[0-9]) ?(?:—|--) ?(?=[0-9]{1,2}(?:\)| \w+ damage))")
_MAY_NEED_MENDING = re.compile(r"\([Il]|d[Il][0-9O]|[0-9] d ?[0-9]|[0-9]d [0-9]|—|--|plus [0-9]+d")

# A bestiary uses the same few dice again and again.
parse_dice = lru_cache(maxsize=4096)(Dice.parse)


def with_dice_mended(text: str) -> str:
    """Undo what scanning and typesetting do to dice: `(Id6 — 1)` is `(1d6 - 1)`."""
    if not _MAY_NEED_MENDING.search(text):
        return text
    text = _SPACED_DICE.sub("d", _MISREAD_ONE.sub("1", text))
    return _DASH_FOR_MINUS.sub(" - ", _PLUS_IN_BOX.sub("+", text))


def read_damage(sentence: str, doubts: list[str]) -> Damage | None:
    """The first amount and whatever is always added to it. Options and conditional extras are left out."""
    return certain_damage(clauses(with_dice_mended(sentence)), doubts)


def certain_damage(sentence: Iterable[Clause], doubts: list[str]) -> Damage | None:
    total: Damage | None = None
    in_option = False
    for clause in sentence:
        if total and clause.joint == "or":
            in_option = True
        elif clause.is_certain and (damage := damage_in(clause, doubts)):
            # In "1d6 fire plus 1d4 cold, or 1d8 fire plus 1d4 cold" the second cold belongs to the option.
            repeats = total and in_option and damage.parts[0].type in total.by_type
            if not repeats:
                total = added(total, damage)
    return total


def damage_in(clause: Clause, doubts: list[str]) -> Damage | None:
    """The one amount of damage that a clause deals, whatever it depends on."""
    found = _AMOUNT.search(clause.text)
    if not found or _DEALT_TO_ANOTHER.search(clause.text, 0, found.start()) or found["unknown"] in _ABILITY_DAMAGE:
        return None
    damage = _damage(found, doubts)
    # A list with no "and" between its items: "7 (2d6) cold damage, 7 (2d6) fire damage".
    while (following := _AMOUNT.search(clause.text, found.end())) and following.start() - found.end() <= 2:
        found, damage = following, added(damage, _damage(following, doubts))
    return damage


def added(first: Damage | None, second: Damage) -> Damage:
    if not first:
        return second
    qualities = tuple(each for each in QUALITIES if each in first.qualities + second.qualities)
    return Damage(first.parts + second.parts, qualities)


def with_quality(damage: Damage, added: Quality) -> Damage:
    if not damage.parts:
        return damage
    return Damage(damage.parts, tuple(each for each in QUALITIES if each in (added, *damage.qualities)))


def _damage(found: re.Match[str], doubts: list[str]) -> Damage:
    dice = parse_dice(found["boxed"] or found["bare"])
    if found["printed"] and int(found["printed"]) != dice.average:
        doubts.append(f"it prints {found['printed']} damage, but {dice} averages {dice.average}; the dice count")
    if found["unknown"]:
        doubts.append(f"“{found['unknown']}” is not a damage type, so that damage has none")
    words = found["words"].split()
    qualities = tuple(each for each in QUALITIES if each in words or ADJECTIVES[each] in words) if words else ()
    return Damage((Part(dice, _TYPE_BY_NAME.get(found["type"])),), qualities)
