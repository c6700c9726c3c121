"""Every die, DC and condition in an action's text, each with the figure that holds it, if any does."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypeVar

from msgspec import Struct

from hordekeeper.bestiary.reader.audit.spans import Span
from hordekeeper.bestiary.reader.damage import parse_dice
from hordekeeper.bestiary.reader.phrases import CONDITION_BY_WORD
from hordekeeper.bestiary.statblock import Attack, ExtraDamage, Rider, SaveAction
from hordekeeper.errors import HordeError
from hordekeeper.rules.dice import Dice

Holder = Attack | ExtraDamage | Rider | SaveAction
_Value = TypeVar("_Value", int, Dice)

# Each pattern opens with a plain character, which lets the search skip quickly through prose.
_AMOUNT = re.compile(
    r"[0-9](?<![\w/][0-9])[0-9]{0,3}(?:d(?!(?<=\b1d)20\b)[0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}(?:d[0-9]{1,4})?)*\b"
    r"|(?= (?:(?!or\b|and\b)[a-z]+ )?damage(?! or more)))"
)
_LONE_DIE = re.compile(r" (d(?!20)[0-9]{1,3})\b")
_DC = re.compile(r"dc(?<![a-z]dc)(?<!spell save dc):? ?([0-9]{1,3})\b")
_BLIND = re.compile(r"(?:is|be|becomes?|goes) (blind)\b")
_ESCAPE = "escape "


class Mention(Struct, frozen=True):
    kind: Literal["amount", "dc", "condition"]
    span: Span
    holder: Holder | None = None


def mentions_in(text: str, figures: Sequence[Attack | SaveAction]) -> list[Mention]:
    """`text` is in lower case."""
    attacks = [figure for figure in figures if isinstance(figure, Attack)]
    saves = saves_of(figures)
    extras = [extra for attack in attacks for extra in attack.extras]
    dcs = list(_dcs(text, saves)) if "dc" in text else []
    return [*_amounts(text, [*attacks, *extras, *saves]), *dcs, *_conditions(text, [*attacks, *saves], dcs)]


def saves_of(figures: Sequence[Attack | SaveAction]) -> list[Rider | SaveAction]:
    saves = [figure.rider if isinstance(figure, Attack) else figure for figure in figures]
    return [save for save in saves if save]


def _amounts(text: str, holders: list[Holder]) -> Iterator[Mention]:
    held = [(part.dice, holder) for holder in holders if holder.damage for part in holder.damage.parts]
    for found in _AMOUNT.finditer(text):
        try:
            holder = _take(held, parse_dice(found[0]))
        except HordeError:
            holder = None
        end = text.index("damage", found.end()) + len("damage") if found[0].isdigit() else found.end()
        yield Mention("amount", (found.start(), end), holder)
    for found in _LONE_DIE.finditer(text):
        yield Mention("amount", found.span(1))


def _dcs(text: str, saves: list[Rider | SaveAction]) -> Iterator[Mention]:
    held: list[tuple[int, Holder]] = [(save.dc, save) for save in saves]
    for found in _DC.finditer(text):
        if text.endswith(_ESCAPE, 0, found.start()):
            yield Mention("dc", (found.start() - len(_ESCAPE), found.end()))
        else:
            yield Mention("dc", found.span(), _take(held, int(found[1])))


def _conditions(text: str, holders: list[Attack | Rider | SaveAction], dcs: list[Mention]) -> Iterator[Mention]:
    if "blind" in text:
        yield from (Mention("condition", found.span(1)) for found in _BLIND.finditer(text))
    for word in [word for word in CONDITION_BY_WORD if word in text]:
        if f'marked "{word}"' in text:
            continue
        own = [holder for holder in holders if holder.condition == CONDITION_BY_WORD[word]]
        first = text.index(word)
        if not own:
            yield Mention("condition", (first, first + len(word)))
        for holder in own:
            # What a failed save gives comes after its DC, unless that follows it in brackets.
            call = next((dc.span[0] for dc in dcs if dc.holder is holder), 0)
            start = first if text.endswith("(", 0, call) else max(first, text.find(word, call))
            yield Mention("condition", (start, start + len(word)), holder)


def _take(held: list[tuple[_Value, Holder]], value: _Value) -> Holder | None:
    """Each figure answers for one mention."""
    for place, (each, holder) in enumerate(held):
        if each == value:
            del held[place]
            return holder
    return None
