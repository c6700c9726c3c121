"""The figures that a stat block gives on a line each."""

import re
from functools import lru_cache

from hordekeeper.bestiary.reader.challenge import read_rating
from hordekeeper.bestiary.reader.markup import one_line, quoted
from hordekeeper.bestiary.reader.phrases import SIZES, any_of
from hordekeeper.errors import MalformedError
from hordekeeper.rules import limits
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import CREATURE_TYPES

FIGURE = limits.Limit(1_000, "characters in one line of figures")

_TYPE = re.compile(rf"\b({any_of(CREATURE_TYPES)})s?\b|\bmonstrosities")
_SIZE = re.compile(rf"\b{any_of(SIZES)}\b")
_NUMBER = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]++)(?!d[0-9])")
_HIT_DICE = re.compile(r"[0-9]{1,4}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,9})?")
_FORMULA = re.compile(r"[0-9]+ ?(?:[+×]|plus|times)")
# A digit that was scanned or typed as a letter: "1O", "4l".
_RUNS_ON = re.compile(r"[0-9]+(?![0-9]*d[0-9]|hp\b)[A-Za-z]{1,2}\b")
_NO_FIGURE = re.compile(r"[^\w(]*+(?:none|unknown)?[^\w(]*+(?:\(.*)?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def line(source: str) -> str:
    FIGURE.check(len(source))
    return one_line(source) if source else ""


def distances(source: str) -> str:
    """A line of speeds or senses, with the full stop of a last "ft." put back."""
    text = line(source)
    return f"{text}." if text.endswith(" ft") else text


def hit_points(source: str, doubts: list[str]) -> int:
    """The number given, or else the average of the hit dice."""
    if not (text := line(source)):
        raise MalformedError("It has no hit points.")
    hp = _number(text)
    if hp is None and (dice := _HIT_DICE.match(text.lstrip("( "))):
        hp = limits.NUMBER.check(max(1, Dice.parse(dice[0]).average))
    if not hp:
        raise MalformedError(f"Its hit points, {quoted(text)}, are not a number above 0.")
    if _FORMULA.match(text) or _RUNS_ON.match(text):
        doubts.append(f"Hit Points: {quoted(text)} is taken as {hp}.")
    return hp


def armor_class(source: str, doubts: list[str]) -> int | None:
    ac = _number(text := line(source))
    if not text:
        doubts.append("Armor Class: none was found.")
    elif ac is None and not _NO_FIGURE.fullmatch(text):
        doubts.append(f"Armor Class: {quoted(text)} could not be read.")
    elif _FORMULA.match(text) or _RUNS_ON.match(text):
        doubts.append(f"Armor Class: {quoted(text)} is taken as {ac}.")
    return ac


def rating(source: str, doubts: list[str]) -> str | None:
    read = read_rating(text := line(source))
    if read is None and not _NO_FIGURE.fullmatch(text):
        doubts.append(f"Challenge: {quoted(text)} could not be read.")
    return read


@lru_cache(maxsize=4096)
def size(source: str) -> str | None:
    found = _SIZE.search(line(source).lower())
    return found[0] if found else None


@lru_cache(maxsize=4096)
def creature_type(source: str) -> str | None:
    """A swarm has the type of its members. A homebrew type is kept as it stands."""
    text = re.split(r"[(,]", line(source).lower())[0]
    if found := _TYPE.search(text):
        return found[1] or "monstrosity"
    words = [word for word in re.findall(r"[^\W\d_]{1,30}", text) if word not in (*SIZES, "or", "creature")]
    return " ".join(words[:3]) or None


def _number(text: str) -> int | None:
    found = _NUMBER.match(text)
    return limits.NUMBER.check(int(found[0].replace(",", ""))) if found else None
