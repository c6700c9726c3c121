"""What a forecast finds. Chances and shares run from 0 to 1."""

from collections.abc import Callable
from math import sqrt
from typing import Literal

from msgspec import Struct

Way = Literal["table", "dice"]
"""By the fight's own settings, or with every die rolled and every monster tracked."""

Progress = Callable[[int, int], None]
"""Told how much of the work is done, and of how much. It may raise an error to abandon the work."""


class Fate(Struct, frozen=True):
    """How one of the party fares."""

    name: str
    drops: float
    hp_left: float


class Summary(Struct, frozen=True):
    """The gist of an `Outlook`, for comparing many versions of a fight."""

    win: float
    margin: float
    clean_win: float
    unfinished: float
    is_borrowed: bool = False
    """Whether it was played by the tactics of another version, which may not be its own."""


class Outlook(Struct, frozen=True):
    """Many fights played one way. Figures that are not chances are means."""

    win: float
    margin: float
    """The true chance to win is this near `win`, 19 times in 20."""
    lose: float
    unfinished: float
    """Cut off, and counted neither as won nor as lost."""
    cut_off: int | None
    """After how many rounds, if any fight was."""
    someone_drops: float
    clean_win: float
    """Won with nobody dropping."""
    rounds: float | None
    """Of the fights that ended, counting the round that is under way."""
    hp_left: float
    """The party's, of the `hp_now` that it has."""
    hp_now: int
    party: tuple[Fate, ...]
    foes_by_round: tuple[float, ...]
    """Those standing now, and after each round. A fight that has ended keeps its last figure."""
    hp_by_round: tuple[float, ...]
    fighting_by_round: tuple[float, ...]
    """The share of the fights that go on."""


class Forecast(Struct, frozen=True):
    fights: int
    seed: int
    """Gives the same forecast again."""
    table: Outlook | None
    dice: Outlook | None
    tactics: tuple[str, ...]
    left_out: tuple[str, ...]
    morale: bool = False
    """Whether hordes checked morale whenever the table would offer to."""
    warning: str = ""
    """Where the chance by the table's rules owes much to the horde rules, the sentences that say so."""

    @property
    def outlooks(self) -> dict[Way, Outlook]:
        both: dict[Way, Outlook | None] = {"table": self.table, "dice": self.dice}
        return {way: outlook for way, outlook in both.items() if outlook}


def margin_of_error(share: float, fights: int) -> float:
    """The longer arm of Wilson's 95% interval, which is not zero even when every fight ends alike."""
    z = 1.96
    middle = (share + z**2 / (2 * fights)) / (1 + z**2 / fights)
    arm = z * sqrt(share * (1 - share) / fights + (z / (2 * fights)) ** 2) / (1 + z**2 / fights)
    return arm + abs(middle - share)
