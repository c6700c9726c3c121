"""The dice, DCs and conditions of an action that its figures do not hold.

The text is searched afresh, with no regard to its grammar, so a wording that the reader misses shows up here.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from hordekeeper.bestiary.reader.damage import parse_dice, with_dice_mended
from hordekeeper.bestiary.reader.phrases import CONDITION, condition_named
from hordekeeper.bestiary.statblock import Attack, Rider, SaveAction
from hordekeeper.errors import HordeError
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.dice import Dice

_Figure = TypeVar("_Figure", int, Dice)

_FIGURE = re.compile(
    r"\b(?!d20)(?:(?P<dice>[0-9]{0,4}d[0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}(?:d[0-9]{1,4})?)*)\b"
    r"|(?P<spell>spell save )?(?P<escape>escape )?dc:? ?(?P<dc>[0-9]{1,3})\b"
    rf"|(?P<condition>{CONDITION})\b|(?P<half>half (?:as much|(?:the )?damage))"
    r"|(?P<flat>[0-9]{1,4}) (?:(?!or\b)[a-z]+ )?damage(?! or more))"
)


def unused_in(text: str, figures: Iterable[Attack | SaveAction]) -> tuple[str, ...]:
    """In the text's own words, each once."""
    saves: list[Rider | SaveAction] = []
    amounts: Counter[Dice] = Counter()
    conditions = set()
    for figure in figures:
        conditions.add(figure.condition)
        if isinstance(figure, SaveAction):
            saves.append(figure)
            continue
        saves += [figure.rider] if figure.rider else []
        amounts.update(_dice_of(figure.damage))
        for extra in figure.extras:
            amounts.update(_dice_of(extra.damage))
    for save in saves:
        conditions.add(save.condition)
        amounts.update(_dice_of(save.damage))
    dcs = Counter(save.dc for save in saves)
    text = with_dice_mended(text)
    unused = []
    for found in _FIGURE.finditer(text.lower()):
        if found["dc"]:
            is_used = bool(found["spell"]) or (not found["escape"] and _take(dcs, int(found["dc"])))
        elif found["condition"]:
            is_used = condition_named(found["condition"]) in conditions
        elif found["half"]:
            is_used = any(save.half for save in saves)
        else:
            is_used = _take_dice(amounts, found["dice"] or found["flat"])
        if not is_used:
            unused.append(text[found.start() : found.end()])
    return tuple(dict.fromkeys(unused))


def _dice_of(damage: Damage | None) -> list[Dice]:
    return [part.dice for part in damage.parts] if damage else []


def _take(left: Counter[_Figure], figure: _Figure) -> bool:
    """Whether the figure is among those read. Each answers for one mention."""
    left[figure] -= 1
    return left[figure] >= 0


def _take_dice(left: Counter[Dice], text: str) -> bool:
    try:
        return _take(left, parse_dice(text))
    except HordeError:
        return False
