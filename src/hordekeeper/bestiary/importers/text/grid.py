"""The grid of ability scores, whether it runs across, down, or in two or three parts."""

import re

from hordekeeper.bestiary.reader.phrases import ABILITY, ability_named
from hordekeeper.rules.vocabulary import ABILITIES, Ability

_TOKEN = re.compile(
    rf"(?<![a-z])(?P<ability>{ABILITY})(?![a-z])|(?P<box>\( ?)?(?P<sign>\+|-{{1,2}})? ?(?P<number>[0-9]{{1,3}})"
)
# Small capitals come out of a PDF as "S tr" or "W IS".
_SPLIT_NAME = re.compile(r"\b(?:s tr|d ex|c on|i nt|w is|c ha)\b")


def read_grid(text: str) -> tuple[dict[Ability, int], dict[Ability, int]]:
    """The scores, and the saves where the grid has them. Each score goes to the first ability that waits."""
    waiting: list[Ability] = []
    scores: dict[Ability, int] = {}
    bonuses: dict[Ability, list[int]] = {}
    boxed = False
    for token in _TOKEN.finditer(_SPLIT_NAME.sub(lambda name: name[0].replace(" ", ""), text.lower())):
        if ability := ability_named(token["ability"] or ""):
            waiting += [] if ability in waiting or ability in scores else [ability]
            continue
        number = -int(token["number"]) if "-" in (token["sign"] or "") else int(token["number"])
        boxed = boxed or bool(token["box"])
        is_bonus = token["sign"] or token["box"] or not (waiting or boxed or not scores)
        if is_bonus and scores:
            bonuses[next(reversed(scores))].append(number)
        elif not is_bonus and (unscored := waiting or [each for each in ABILITIES if each not in scores]):
            owner = unscored.pop(0)  # where a name was misread, the usual order tells whose score this is
            scores[owner], bonuses[owner] = number, []
    rows = next(reversed(bonuses.values()), [])
    if len(rows) == 2 * len(ABILITIES):  # a row of modifiers and a row of saves, under the row of scores
        return scores, dict(zip(scores, rows[len(ABILITIES) :], strict=False))
    return scores, {ability: pair[1] for ability, pair in bonuses.items() if len(pair) == 2}
