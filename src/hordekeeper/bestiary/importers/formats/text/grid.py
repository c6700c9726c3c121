"""The grid of ability scores, whether it runs across or down, in one part or torn into several."""

import re
from itertools import groupby

from hordekeeper.bestiary.reader.phrases import ABILITY, ability_named, modifier
from hordekeeper.rules.vocabulary import ABILITIES, Ability

_USUAL_GRID = re.compile(
    r"[\s;]++".join(ABILITIES) + r"\s++([0-9]{1,2}) ?\(([+-]?[0-9]{1,2})\)" * len(ABILITIES), re.IGNORECASE
)
_TOKEN = re.compile(
    rf"(?<![a-z])(?P<ability>{ABILITY})(?![a-z])|(?P<box>\( ?)?(?P<sign>\+|-{{1,2}})? ?(?P<number>[0-9]{{1,3}})"
)
# Small capitals come out of a PDF as "S tr" or "W IS".
_SPLIT_NAME = re.compile(r"\b(?:s tr|d ex|c on|i nt|w is|c ha)\b")
# A bonus that has lost its plus sign, as the 0 of "Wis 10 +0 0" has.
_UNSIGNED_SAVE = re.compile(rf"\b({ABILITY}\s+[0-9]+\s+[+-]*[0-9]+\s+)(?=[0-9]+\s*(?:[a-z;]|$))")
_UNSIGNED_ZERO = re.compile(rf"\b({ABILITY}\s+1[01]\s+)(?=0\b)")

Figures = dict[Ability, int]


def read_grid(text: str, doubts: list[str]) -> tuple[Figures, Figures]:
    """The scores, and the saves where the grid has them. Each score goes to the first ability that waits."""
    if usual := _usual_grid(text):
        return usual, {}
    text = _SPLIT_NAME.sub(lambda name: name[0].replace(" ", ""), text.lower())
    text = _UNSIGNED_SAVE.sub(r"\1+", _UNSIGNED_ZERO.sub(r"\1+", text))
    waiting: list[Ability] = []
    scores: Figures = {}
    saves: Figures = {}
    unsettled: Figures = {}
    for are_bonuses, tokens in groupby(_TOKEN.finditer(text), lambda token: bool(token["sign"] or token["box"])):
        if are_bonuses:
            bonuses = [int(token["number"]) * (-1 if "-" in token[0] else 1) for token in tokens]
            saves |= _saves_among(bonuses, unsettled, doubts)
            continue
        for token in tokens:
            if ability := ability_named(token["ability"] or ""):
                if ability not in waiting and ability not in scores:
                    waiting.append(ability)
            # Where a name was misread, the usual order tells whose score this is.
            elif unscored := waiting or [each for each in ABILITIES if each not in scores]:
                owner = unscored.pop(0)
                scores[owner] = unsettled[owner] = int(token["number"])
    return scores, saves


def _usual_grid(text: str) -> Figures:
    """Most grids are a row of names over a row such as "16 (+3)", which is much quicker to read whole."""
    if not (found := _USUAL_GRID.fullmatch(text)):
        return {}
    numbers = list(map(int, found.groups()))
    scores, modifiers = numbers[::2], numbers[1::2]
    return dict(zip(ABILITIES, scores, strict=True)) if list(map(modifier, scores)) == modifiers else {}


def _saves_among(bonuses: list[int], unsettled: Figures, doubts: list[str]) -> Figures:
    """Settle a run of bonuses on the scores before it: modifiers alone, or modifiers and saves."""
    owners = list(unsettled)[-1:] if len(bonuses) <= 2 else list(unsettled)
    scores = [unsettled.pop(owner) for owner in owners]
    modifiers = [modifier(score) for score in scores]
    if bonuses[: len(owners)] == modifiers and len(bonuses) in (len(owners), 2 * len(owners)):
        return dict(zip(owners, bonuses[len(owners) :], strict=False))
    if bonuses[::2] != modifiers:
        doubts.append(
            f"Ability Scores: the modifiers do not fit the scores ({', '.join(map(str, scores))}), so check the saves."
        )
    return dict(zip(owners, bonuses[1::2], strict=False)) if len(bonuses) == 2 * len(owners) else {}
