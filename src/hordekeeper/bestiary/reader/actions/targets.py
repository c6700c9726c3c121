"""Whom an action that calls for a save is aimed at: an area, or a few chosen creatures."""

import re

from msgspec import Struct

from hordekeeper.bestiary.reader.actions.saves import Call
from hordekeeper.bestiary.reader.phrases import COUNT, any_of, area_phrase, count_of, holds_any
from hordekeeper.rules import limits
from hordekeeper.rules.areas import CAUGHT, Shape, Size, size_of

_FEET = r"\b([0-9]{1,4})(?:[- ]{0,2}(?:foot|feet|ft\b\.?)|')"
_WIDE = r"(?:,? (?:and |by )?[0-9]{1,3}(?:[- ]{0,2}(?:foot|feet|ft\.?)|')[- ]wide,?)?"
_SHAPES: tuple[tuple[Shape, str, re.Pattern[str]], ...] = (
    ("cone", "cone", re.compile(rf"{_FEET}[- ]{{0,2}}(?:[a-z]+ )?cone")),
    ("cone", "cone", re.compile(rf"\bcone\b[^.]{{0,30}}?{_FEET} long")),
    ("line", "line", re.compile(rf"{_FEET}(?:[- ]long)?{_WIDE}[- ]{{0,2}}(?:straight )?line\b")),
    ("line", "line", re.compile(rf"\bline\b(?! of sight)[^.]{{0,50}}?{_FEET} long")),
    ("line", "wide", re.compile(rf"\b(?:5|10)[- ]f(?:eet|oot|t\.)[- ]wide,? (?:and )?{_FEET}[- ]long")),
    ("line", "wide", re.compile(rf"{_FEET}[- ]long,? (?:and )?(?:5|10)[- ]f(?:eet|oot|t\.)[- ]wide")),
    ("cube", "cube", re.compile(rf"{_FEET}[- ]{{0,2}}cube")),
    ("cube", "square", re.compile(rf"{_FEET}[- ]{{0,2}}square")),
    ("radius", "", re.compile(rf"{_FEET}[- ]{{0,2}}(?:radius|emanation|sphere|cylinder|burst)")),
    ("radius", "direction", re.compile(rf"{_FEET} in (?:all|every) direction")),
    ("radius", "radius", re.compile(rf"\bradius of {_FEET}")),
)
_FAILURE = re.compile(r"failure:| or (?:be|take|fall|suffer|have)|taking")
_ASIDE = re.compile(r"\(it [^()]*\)")
_SMALLEST_AREA = 5  # feet. "A 1-foot cube" is a piece of something.
_DIAMETER = re.compile(rf"{_FEET}[- ]{{0,2}}(?:in )?diameter")
_WITHIN = re.compile(r"\bwithin ([0-9]{1,4})(?=[- ]{0,2}(?:foot|feet|ft\b|'| of\b))")
# An earlier sentence gives an area only in such words as these. Most tell how far off its centre may be.
_AREA_WITHIN = re.compile(
    r"\b(?:(?:each|every|all|any)\b(?! turn| round| time)[^.]{0,60}?\bcreatures?"
    r"|creatures|the area|audible|everyone)\b(?:(?!\bpoint\b|\bspace\b)[^.]){0,60}?" + _WITHIN.pattern
)
_AURA = re.compile(r"\b(?:enters a space|(?:starts|ends) (?:its )?turn) " + _WITHIN.pattern)
_PLURALS = ("creatures", "targets", "humanoids", "enemies", "foes", "beasts")
_MISSILES = ("bolts", "rays", "beams", "darts")
_CHOSEN = re.compile(
    rf"(?:\b(?:up to|or|one to|targets|chooses|picks|at|on)| ,) ({COUNT})"
    rf"(?: (?!f[eot]+\b|of\b|or\b)[\w-]+){{0,4}}? {any_of(_PLURALS)}\b"
)
_BOLTS = re.compile(rf"\b({COUNT}) (?:\w+ )?{any_of(_MISSILES)}\b[^.]*\beach\b")
# The GM sees who is in a space or a path, and names them.
_NO_AREA = re.compile(r"\bspaces?\b|\b(?:moves?|pass\w*) through\b|\bgrappl|\bswallowed|\bengulfed")
_MANY = re.compile(
    r"\b(?:each|every|all|any)\b"
    r"(?! (?:of (?:its|the \w+'s|their|his|her)|turn|round|time|day|hour|minute|damage|other effect))"
    r"|\b(?:everyone|anyone|those|creatures|enemies|targets (?:in|within|must))\b(?<!the creatures)"
    r"|\ba creature (?:that (?:starts|ends|enters)|in (?:the|that|this) |within the )"
)
_ONE = re.compile(r"\b(?:one|a single|the|this) (?:(?!time )[\w-]+ ){0,3}?(?:creature|target|humanoid)\b(?!s)")


class Aim(Struct, frozen=True):
    size: Size | None = None
    targets: int = 1
    distance: str = ""


def read_aim(call: Call, preamble: str, doubts: list[str]) -> Aim:
    """`preamble` is the text that an action's options share."""
    own = f"{call.before} {_FAILURE.split(call.after)[0]}"
    own = _ASIDE.sub("", own)
    text = ". ".join([preamble, *call.earlier, own])
    counts = _CHOSEN.findall(text) if holds_any(text, _PLURALS) else []
    counts += _BOLTS.findall(text) if holds_any(text, _MISSILES) else []
    if (chosen := max(map(count_of, counts), default=1)) > 1:
        return Aim(targets=min(chosen, limits.ATTACKS.most), distance=_range(text))
    if aura := _AURA.search(own):
        return _shape(own) or _area("radius", int(aura[1]))
    many = _MANY.search(own)
    one = _ONE.search(own)
    names_one_first = one and (not many or (one.start() < many.start() and " and " not in own[: many.start()]))
    # After "each creature in a cone", "the target" is any of them.
    is_one_of_many = one and one[0].startswith("th") and _MANY.search(text) and _shape(text)
    if names_one_first and not is_one_of_many:
        return Aim(distance=_range(text))
    if many and "the wall" in own:
        return Aim(size_of("wall", 0))
    around = _WITHIN.search(own, many.end()) if many else None
    is_said_here = around and "point" not in own and "area" not in own
    if shape := _shape(own) or (None if is_said_here else _shape(text)):
        return shape
    if not around and _NO_AREA.search(own):
        return Aim()
    if around := around or _AREA_WITHIN.search(text):
        return _area("radius", int(around[1]))
    if size := next((size for size in CAUGHT if area_phrase(size) in own), None):
        return Aim(size)
    if many and not _NO_AREA.search(text):
        doubts.append("the size of its area could not be read, so it is aimed at those whom you name")
    return Aim(distance=_range(text))


def _shape(text: str) -> Aim | None:
    for shape, word, pattern in _SHAPES:
        if word in text and (found := pattern.search(text)) and int(found[1]) >= _SMALLEST_AREA:
            return _area(shape, int(found[1]))
    if "diameter" in text and (found := _DIAMETER.search(text)):
        return _area("radius", int(found[1]) // 2)
    return None


def _area(shape: Shape, feet: int) -> Aim:
    return Aim(size_of(shape, feet), distance=f"{feet}-foot {shape}")


def _range(text: str) -> str:
    found = _WITHIN.search(text)
    return f"within {found[1]} ft." if found else ""
