"""Damage as a stat block words it: `7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage`."""

import re
from collections.abc import Iterable, Iterator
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
_DIGIT = re.compile("[0-9]")
_NO_DAMAGE = re.compile(r"\b(?:regains?|heals?|reduc\w+|subtracts?|loses?)\b")
_ABILITY_DAMAGE = {name.lower() for name in ABILITIES.values()}
_TYPE_BY_NAME: dict[str, DamageType] = {kind: kind for kind in DAMAGE_TYPES}

_MENDINGS = (
    (re.compile(r"\([Il](?= ?d[0-9Il])"), "(1"),
    (re.compile(r"d(?<=[0-9]d)[Il](?=[0-9O])"), "d1"),
    (re.compile(r" d(?<=[0-9] d) ?(?=[0-9])"), "d"),
    (re.compile(r"d (?<=[0-9]d )(?=[0-9])"), "d"),
    (re.compile(r"plus(?= [0-9]+d[0-9]+\))"), "+"),
    (re.compile(r"—(?:(?<=[0-9]—)|(?<=[0-9] —))(?= ?[0-9]{1,2}(?:\)| \w+ damage))"), "-"),
)

# A bestiary uses the same few dice again and again.
parse_dice = lru_cache(maxsize=4096)(Dice.parse)


def with_dice_mended(text: str) -> str:
    """Undo what scanning and typesetting do to dice: `(Id6 — 1)` is `(1d6 - 1)`."""
    for pattern, mended in _MENDINGS:
        text = pattern.sub(mended, text)
    return text


def read_damage(sentence: str, doubts: list[str]) -> Damage | None:
    """The first amount and whatever is always added to it. Options and conditional extras are left out."""
    return certain_damage(clauses(with_dice_mended(sentence)), doubts)


def certain_damage(sentence: Iterable[Clause], doubts: list[str]) -> Damage | None:
    total: Damage | None = None
    for clause, is_option in with_options(sentence):
        if clause.is_certain and not is_option and (damage := damage_in(clause, doubts)):
            total = added(total, damage)
    return total


def with_options(sentence: Iterable[Clause]) -> Iterator[tuple[Clause, bool]]:
    """Each clause that deals damage, and whether it stands in place of an earlier one and is not added to it.

    In "1d6 fire plus 1d4 cold, or 1d8 fire plus 1d4 cold" the last two are options.
    """
    types: set[str | None] = set()
    after_or = False
    for clause in sentence:
        after_or = after_or or (bool(types) and clause.joint == "or")
        if found := _amount(clause.text):
            repeats = found["type"] in types and (after_or or clause.joint == ",")
            yield clause, bool(types) and (clause.joint == "or" or repeats or "instead" in clause.text)
            types.add(found["type"])


def damage_in(clause: Clause, doubts: list[str]) -> Damage | None:
    """The damage that a clause deals, whatever it depends on."""
    if not (found := _amount(clause.text)):
        return None
    damage, own = _damage(found)
    doubts += own
    return damage


@lru_cache(maxsize=8192)
def _amount(text: str) -> re.Match[str] | None:
    found = _AMOUNT.search(text) if _DIGIT.search(text) else None
    if not found or _NO_DAMAGE.search(text, 0, found.start()) or found["unknown"] in _ABILITY_DAMAGE:
        return None
    return found


def added(first: Damage | None, second: Damage) -> Damage:
    if not first:
        return second
    qualities = tuple(each for each in QUALITIES if each in first.qualities + second.qualities)
    return Damage(first.parts + second.parts, qualities)


def with_quality(damage: Damage, added: Quality) -> Damage:
    if not damage.parts:
        return damage
    return Damage(damage.parts, tuple(each for each in QUALITIES if each in (added, *damage.qualities)))


@lru_cache(maxsize=8192)
def _damage(found: re.Match[str]) -> tuple[Damage, tuple[str, ...]]:
    """The damage, and the doubts about it."""
    doubts = []
    dice = parse_dice(found["boxed"] or found["bare"])
    if found["printed"] and int(found["printed"]) != dice.average:
        doubts.append(f"it prints {found['printed']} damage, but {dice} averages {dice.average}; the dice count")
    if found["unknown"]:
        doubts.append(f"“{found['unknown']}” is not a damage type, so that damage has none")
    elif not found["type"] and found.end() == len(found.string) and "damage" not in found[0]:
        doubts.append(f"its {dice} damage has no type, so it meets no defence")
    words = found["words"].split()
    qualities = tuple(each for each in QUALITIES if each in words or ADJECTIVES[each] in words) if words else ()
    return Damage((Part(dice, _TYPE_BY_NAME.get(found["type"])),), qualities), tuple(doubts)
