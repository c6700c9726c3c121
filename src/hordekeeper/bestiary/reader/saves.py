"""Saving throws that an attack or an action calls for."""

import re

from hordekeeper.bestiary.reader.damage import read_damage
from hordekeeper.bestiary.reader.phrases import (
    ABILITY,
    COUNT,
    ability_named,
    count_of,
    first_condition,
    sentences,
    without_notes,
)
from hordekeeper.bestiary.reader.provisos import needed_for
from hordekeeper.bestiary.statblock import Rider, SaveAction
from hordekeeper.rules.areas import CAUGHT, Shape, Size, size_of

_CALL = re.compile(
    rf"\bdc ?(?P<dc>[0-9]{{1,3}}),? (?P<ability>{ABILITY})(?: or {ABILITY})? sav(?:ing|e)\b"
    rf"|\b(?P<ability_first>{ABILITY}) sav(?:ing throw|e)[:.,]? \(?dc:? ?(?P<dc_last>[0-9]{{1,3}})\b",
    re.IGNORECASE | re.ASCII,
)
_FAILS = re.compile(r"\bfail(?:ure|ed|s)\b", re.IGNORECASE)
_SUFFERS = re.compile(r"\b(?:or|taking)\b")
_HALF = re.compile(r"\bhalf (?:as much|(?:the |that |of the )?(?:\w+ )?damage)|success: half", re.IGNORECASE)
# From here on a sentence tells of what ends the effect, or of what comes later.
_AFTERMATH = re.compile(r"\b(?:until|unless|no longer|success:|at the (?:start|end) of each)", re.IGNORECASE)
_RECHARGE = re.compile(r"\brecharges?:? ?([1-6])", re.IGNORECASE | re.ASCII)
_REPEATS = re.compile(
    r"\brepeats? the sav[^.]{0,60}\bend of (?:each of )?(?:its|their) turns|\bsave ends\b"
    r"|\bend of each of (?:its|their|the \w+'s) turns[^.]{0,40}\brepeats? the sav",
    re.IGNORECASE,
)
_CHOSEN = re.compile(rf"\b(?:up to|one or|targets|chooses|picks) ({COUNT})(?: \w+)? (?:creatures|targets|humanoids)")

_FEET = r"\b([0-9]{1,4})[- ]{0,2}(?:foot|feet|ft\.?)"
_SHAPES: tuple[tuple[Shape, re.Pattern[str]], ...] = (
    ("cone", re.compile(rf"{_FEET}[- ]{{0,2}}cone")),
    ("line", re.compile(rf"{_FEET}[- ]{{0,2}}(?:line|long\b[^.]{{0,30}}\bline)")),
    ("line", re.compile(rf"\bline\b[^.]{{0,50}}?{_FEET} long")),
    ("cube", re.compile(rf"{_FEET}[- ]{{0,2}}(?:cube|square)")),
    ("radius", re.compile(rf"{_FEET}[- ]{{0,2}}(?:radius|emanation|sphere)")),
    ("radius", re.compile(rf"\b(?:each|all|every|any|creatures)\b[^.]{{0,80}}?\bwithin {_FEET}")),
)


def area_phrase(size: Size) -> str:
    """How an area is worded when only its size under the horde rules is known."""
    return f"in a {size}" if size.endswith("line") else f"in a {size} area"


def before_save(text: str) -> str:
    call = _CALL.search(text)
    return text[: call.start()] if call else text


def read_rider(text: str, doubts: list[str]) -> Rider | None:
    """The first save that the text calls for, and what a failure costs."""
    call = _CALL.search(text)
    if not call or not (ability := ability_named(call["ability"] or call["ability_first"])):
        return None
    rest = text[call.end() :]
    if "regurgitate" in rest[:80]:  # a swallower's own save, to keep its meal down
        return None
    if _FAILS.search(text[max(0, call.start() - 10) : call.start()]):  # "each creature that fails a DC…"
        rest = f"or {rest}"
    failure = _AFTERMATH.split(_failure(rest, labelled=not call["ability"]))[0]
    damage = read_damage(failure, doubts)
    half = damage is not None and bool(_HALF.search(rest))
    condition = first_condition(failure)
    lead = sentences(f"{text[: call.start()]} DC")[-2 if call["ability_first"] else -1 :]
    if len(lead) == 2 and "following effect" not in lead[0]:
        del lead[0]
    return Rider(
        ability,
        int(call["dc"] or call["dc_last"]),
        condition,
        damage,
        half,
        save_ends=bool(condition and _REPEATS.search(rest)),
        needs=needed_for(re.split(r", and (?=the target|it)", lead[0])[-1]),
    )


def read_save_action(name: str, text: str, doubts: list[str]) -> SaveAction | None:
    if not (save := read_rider(text, doubts)):
        return None
    recharge = _RECHARGE.search(name)
    aim = _FAILS.split(text)[0].lower()
    chosen = _CHOSEN.search(aim)
    return SaveAction(
        without_notes(name),
        save.ability,
        save.dc,
        save.damage,
        save.half,
        save.condition,
        None if chosen else _area(aim),
        int(recharge[1]) if recharge else None,
        targets=count_of(chosen[1]) if chosen else 1,
        save_ends=save.save_ends,
    )


def _failure(rest: str, *, labelled: bool) -> str:
    """The sentence that says what a failed save does: the call's own, or one soon after."""
    own, *later = sentences(f" {rest}")[:4]
    if _FAILS.search(own) and labelled:
        return _FAILS.split(own, maxsplit=1)[1]
    follows = next((sentence for sentence in later if _FAILS.search(sentence)), "")
    if _SUFFERS.search(own) and not (labelled and "failure:" in follows.lower()):
        return own
    return follows


def _area(text: str) -> Size | None:
    for shape, pattern in _SHAPES:
        if found := pattern.search(text):
            return size_of(shape, int(found[1]))
    return next((size for size in CAUGHT if area_phrase(size) in text), None)
