"""The field of tokens that thins as a horde falls."""

from functools import lru_cache
from math import ceil, sqrt
from random import Random

from msgspec import Struct

from hordekeeper.rules.numbers import round_step
from hordekeeper.rules.vocabulary import CREATURE_TYPES

_PITCH = 20


class Crowd(Struct, frozen=True, cache_hash=True):
    shape: str
    width: int
    height: int
    each: int
    """How many monsters one token stands for."""
    tokens: tuple[tuple[int, int, str], ...]
    """Where each stands, and whether it is `standing`, `removed` or `slain`."""


def shape_of(creature_type: str | None, *, ally: bool, bystander: bool = False) -> str:
    """One of the drawings in `templates/tokens.html`. People differ by side, and all else by type."""
    known = next((name for name in CREATURE_TYPES if name in (creature_type or "")), None)
    if known not in (None, "humanoid"):
        return known
    if bystander:
        return "person" if known else "tower"
    if ally:
        return "shield"
    return known or "unknown"


@lru_cache(maxsize=256)
def crowd(shape: str, standing: int, removed: int, slain: int, most: int, aspect: float) -> Crowd:
    total = standing + removed + slain
    each = round_step(total, most)
    size = max(1, ceil(total / each))
    up, away = ceil(standing / each), ceil(removed / each)
    columns = ceil(sqrt(max(size, 24) * aspect))
    rows = max(ceil(size / columns), round(columns / aspect))
    states = ["standing"] * up + ["removed"] * away + ["slain"] * size
    tokens = tuple((x, y, states[rank]) for x, y, rank in _places(size, columns, rows))
    return Crowd(shape, columns * _PITCH + _PITCH // 2 + 4, rows * _PITCH + 4, each, tokens)


@lru_cache(maxsize=64)
def _places(size: int, columns: int, rows: int) -> list[tuple[int, int, int]]:
    """Ragged ranks, centred. The order of falling is scattered but fixed, so the fallen stay fallen."""
    scatter = Random(size)
    filled = ceil(size / columns)
    across = ceil(size / filled)
    places = []
    for place, rank in enumerate(scatter.sample(range(size), size)):
        row, column = divmod(place, across)
        x = (2 * column + row % 2 + columns - across) * _PITCH // 2 + scatter.randrange(4)
        places.append((x, (2 * row + rows - filled) * _PITCH // 2 + scatter.randrange(4), rank))
    return places
