"""How many monsters an area catches, and which of them die outright."""

from typing import Literal

from hordekeeper.rules.numbers import Whole, least
from hordekeeper.rules.settings import RuleSet, Settings
from hordekeeper.rules.tally import pool

Size = Literal["tiny", "small", "medium", "large", "huge", "short line", "long line"]
Shape = Literal["radius", "cube", "cone", "line", "wall"]

CAUGHT: dict[Size, int] = {
    "tiny": 2,
    "small": 4,
    "medium": 8,
    "large": 16,
    "huge": 32,
    "short line": 6,
    "long line": 8,
}
_UP_TO_FEET: dict[Shape, dict[int, Size]] = {
    "radius": {5: "tiny", 15: "small", 20: "large"},
    "cube": {5: "tiny", 10: "small", 20: "medium", 40: "large"},
    "cone": {10: "small", 15: "medium", 30: "large"},
    "line": {60: "short line"},
    "wall": {},
}


def size_of(shape: Shape, feet: int) -> Size:
    """Spheres, cylinders and emanations go by their radius, and squares count as cubes."""
    largest: Size = "long line" if shape in ("line", "wall") else "huge"
    return next((size for most, size in _UP_TO_FEET[shape].items() if feet <= most), largest)


def caught_by(shape: Shape, feet: int, classic_size: Size | None, rule_set: RuleSet) -> int:
    """How many an area catches. The classic rules name some spells' sizes outright."""
    if rule_set == "classic" and classic_size:
        return CAUGHT[classic_size]
    return CAUGHT[size_of(shape, feet)]


def lethal_damage(hp: Whole, settings: Settings, *, failed: bool) -> Whole:
    """The least damage from an area that kills a monster outright."""
    if not failed or settings.area == "damage":
        return hp
    return least(hp, 1) if settings.area == "fail" else -(-hp * 4 // 5)


def settle_area(
    count: Whole,
    tally: Whole,
    failed: tuple[Whole, Whole | int],
    saved: tuple[Whole, Whole | int],
    hp: int,
    settings: Settings,
) -> tuple[Whole, Whole]:
    """Settle an area on a pooled horde, given each group's number and the damage that each of it takes.

    Return the kills and the new tally. Outright kills waste their excess and leave the tally alone.
    """
    outright = pooled = count * 0
    for (number, damage), has_failed in ((failed, True), (saved, False)):
        dead = number * (damage >= lethal_damage(hp, settings, failed=has_failed))
        outright, pooled = outright + dead, pooled + (number - dead) * damage
    kills, tally = pool(count - outright, tally, pooled, hp, settings)
    return outright + kills, tally
