"""The dice, DCs, conditions and areas of an action that its figures do not hold.

The text is searched afresh, with no regard to its grammar, so a wording that the reader misses shows up here.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from hordekeeper.bestiary.reader.damage import parse_dice
from hordekeeper.bestiary.reader.phrases import CONDITION_BY_WORD
from hordekeeper.bestiary.statblock import Attack, Rider, SaveAction
from hordekeeper.errors import HordeError
from hordekeeper.rules.dice import Dice

_Figure = TypeVar("_Figure", int, Dice)
_Span = tuple[int, int]

# Each pattern opens with a plain character, which lets the search skip quickly through prose.
_AMOUNT = re.compile(
    r"[0-9](?<![\w/][0-9])[0-9]{0,3}(?:d(?!20\b)[0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}(?:d[0-9]{1,4})?)*\b"
    r"|(?= (?:(?!or\b|and\b)[a-z]+ )?damage(?! or more)))"
)
_LONE_DIE = re.compile(r" (d(?!20)[0-9]{1,3})\b")
_DC = re.compile(r"dc(?<![a-z]dc)(?<!spell save dc):? ?([0-9]{1,3})\b")
_HALF = re.compile(r"half (?:as much|(?:the )?damage)")
_AREA = re.compile(r"([0-9]{1,4})[- ]f(?:oo|ee|)t\.?[- ](?:cone|line|cube|radius|sphere|emanation)")
_REPEATED_SAVE = re.compile(r"re(?:peats? (?:the|this|its) sav(?:e|ing throw)|-save)")
_ONCE_A_TURN = re.compile(r"once (?:per|a|on each) turn")
_ESCAPE = "escape "


def unused_in(text: str, figures: Sequence[Attack | SaveAction]) -> tuple[str, ...]:
    """In the text's own words and order, each once."""
    attacks = [figure for figure in figures if isinstance(figure, Attack)]
    saves: list[Rider | SaveAction] = [figure for figure in figures if isinstance(figure, SaveAction)]
    saves += [attack.rider for attack in attacks if attack.rider]
    damages = [figure.damage for figure in (*attacks, *saves)]
    damages += [extra.damage for attack in attacks for extra in attack.extras]
    lower = text.lower()
    spans = [
        *_amounts(lower, [part.dice for damage in damages if damage for part in damage.parts]),
        *_dcs(lower, [save.dc for save in saves]),
        *_conditions(lower, {figure.condition for figure in (*attacks, *saves)}),
    ]
    areas = [figure.distance for figure in figures if isinstance(figure, SaveAction) and figure.size]
    if saves:
        spans += [found.span() for found in _AREA.finditer(lower) if not _is_among(found[1], areas)]
    if any(attack.rider for attack in attacks):
        spans += [found.span() for found in _ONCE_A_TURN.finditer(lower)]
    if any(save.condition for save in saves) and not any(save.save_ends for save in saves):
        spans += [found.span() for found in _REPEATED_SAVE.finditer(lower)]
    if not any(save.half for save in saves):
        spans += [found.span() for found in _HALF.finditer(lower)]
    return tuple(dict.fromkeys(text[start:end] for start, end in sorted(spans)))


def _amounts(text: str, read: list[Dice]) -> Iterator[_Span]:
    for found in _AMOUNT.finditer(text):
        try:
            is_used = _take(read, parse_dice(found[0]))
        except HordeError:
            is_used = False
        if not is_used:
            is_flat = found[0].isdigit()
            yield found.start(), text.index("damage", found.end()) + len("damage") if is_flat else found.end()
    yield from (found.span(1) for found in _LONE_DIE.finditer(text))


def _dcs(text: str, read: list[int]) -> Iterator[_Span]:
    for found in _DC.finditer(text):
        if text.endswith(_ESCAPE, 0, found.start()):
            yield found.start() - len(_ESCAPE), found.end()
        elif not _take(read, int(found[1])):
            yield found.span()


def _conditions(text: str, read: set[str | None]) -> Iterator[_Span]:
    for word, condition in CONDITION_BY_WORD.items():
        if word in text and condition not in read:
            start = text.index(word)
            yield start, start + len(word)


def _is_among(feet: str, areas: list[str]) -> bool:
    return any(area.startswith(f"{feet}-") for area in areas)


def _take(read: list[_Figure], figure: _Figure) -> bool:
    """Whether the figure is among those read. Each answers for one mention."""
    if figure not in read:
        return False
    read.remove(figure)
    return True
