"""The arithmetic done beforehand: hits by the number of attackers, and saves by the size of an area."""

from itertools import accumulate
from typing import NamedTuple

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.resolving.targeting import Routine
from hordekeeper.rules.areas import CAUGHT, Size
from hordekeeper.rules.settings import Method, Settings
from hordekeeper.rules.successes import (
    RollMode,
    needed_to_hit,
    needed_to_save,
    quarter_rate,
    round_share,
    save_method,
    shortcut_share,
)

AREA_EXAMPLES: dict[Size, str] = {
    "tiny": "5-ft radius",
    "small": "shatter",
    "medium": "thunderwave",
    "large": "fireball",
    "huge": "circle of death",
    "short line": "up to 60 ft",
    "long line": "lightning bolt",
}
_ATTACKERS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 30, 50, 100)
_HANDFUL = 8
_DIGITS = 90
"""That fit across the page."""
_MODES: dict[str, RollMode] = {"Plain": "flat", "Advantage": "advantage", "Disadvantage": "disadvantage"}


class Case(NamedTuple):
    """One way in which the horde's rolls can go: a row of a table."""

    label: str
    mode: RollMode = "flat"
    against: int | None = None
    """The AC or the DC."""
    pair: tuple[int, ...] = ()


def cases(method: Method, figure: str, usual: range) -> list[Case]:
    if method == "quarter":
        return [Case(label, mode) for label, mode in _MODES.items()]
    if method == "twice":
        # Against 10, a 21 succeeds and a 0 fails whatever the bonus.
        return [Case("One roll succeeds", against=10, pair=(21, 0)), Case("Both succeed", against=10, pair=(21, 21))]
    return [Case(f"{figure} {against}", against=against) for against in usual]


def attackers(horde: int, routine: Routine) -> list[int]:
    """As many columns as the figures leave room for. The last is the whole horde, unless that is only a handful."""
    last, each = max(_HANDFUL, horde), sum(times * max(1, attack.average) for attack, times in routine)
    fewer = [number for number in _ATTACKERS if number < last]
    widths = accumulate(len(f" {number * each:,}") for number in (last, *fewer))
    return [*fewer[: sum(width <= _DIGITS for width in widths) - 1], last]


def hits(horde: Horde, routine: Routine, settings: Settings, numbers: list[int]) -> dict[str, list[tuple[int, int]]]:
    """For each case and number of attackers, the hits and their damage. For `dice` those are the averages."""

    def volley(case: Case, number: int) -> tuple[int, int]:
        rate, landed, damage = quarter_rate(case.mode, settings, attack=True), 0, 0
        for attack, times in routine:
            needed = None if case.against is None else needed_to_hit(case.against, attack.bonus)
            share = shortcut_share(settings.rolls, number * times, case.mode, needed, rate, case.pair)
            own = round_share(share, settings.rounding, ally=horde.ally)
            landed, damage = landed + own, damage + own * attack.average
        return landed, damage

    rows = cases(settings.rolls, "AC", range(12, 21, 2))
    return {case.label: [volley(case, number) for number in numbers] for case in rows}


def saves(horde: Horde, settings: Settings) -> dict[str, list[int]]:
    """For each case and size of area, how many make a Dexterity save."""
    method = save_method(settings.rolls)

    def saved(case: Case, caught: int) -> int:
        needed = None if case.against is None else needed_to_save(case.against, horde.block.saves["dex"])
        share = shortcut_share(
            method, caught, case.mode, needed, quarter_rate(case.mode, settings, attack=False), case.pair
        )
        return round_share(share, settings.rounding, ally=horde.ally)

    rows = cases(method, "Dex, DC", range(13, 18, 2))
    return {case.label: [saved(case, caught) for caught in CAUGHT.values()] for case in rows}
