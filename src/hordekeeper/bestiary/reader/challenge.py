"""Challenge ratings."""

import re

RATINGS = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))

_DECIMALS = {".125": "1/8", ".13": "1/8", ".12": "1/8", ".25": "1/4", ".5": "1/2"}
_RATING = re.compile(r"([0-9]{0,3})(?: ?(/) ?([0-9]+)|[.,]([0-9]+))?")


def read_rating(text: str) -> str | None:
    """`0.25` and `1/4 (50 XP)` are both `1/4`."""
    found = _RATING.match(text)
    if not found:
        return None
    whole, slash, below, decimals = found.groups("")
    if decimals := decimals.rstrip("0"):
        return None if whole.strip("0") else _DECIMALS.get(f".{decimals}")
    rating = whole + slash + below
    return rating if rating in RATINGS else None


def proficiency(rating: str) -> int:
    """The proficiency bonus of a monster with this rating."""
    level = read_rating(rating) or ""
    return 2 + max(0, int(level) - 1) // 4 if level.isdigit() else 2
