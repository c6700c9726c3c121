"""The Lazy Encounter Benchmark, from Michael E. Shea's Lazy GM's Resource Document (CC BY 4.0)."""

from fractions import Fraction

from msgspec import Struct

from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.state import Fight

_HALF_FROM_LEVEL = 5


class LazyBenchmark(Struct, frozen=True):
    cr: float
    """A fight may be deadly when its total CR exceeds this."""
    count: int
    """The smallest horde that does, with the other foes that stand."""


def lazy_benchmark(fight: Fight, horde: Horde) -> LazyBenchmark | None:
    """None unless every character has a level and every foe a CR, and the horde's is above 0."""
    levels = [one.level for one in fight.characters if one.standing]
    others = [one for one in fight.foes if not isinstance(one, Character) and one.id != horde.id]
    if not levels or None in levels or any(one.block.cr is None for one in others) or not _cr(horde):
        return None
    most = sum(Fraction(level, 2 if level >= _HALF_FROM_LEVEL else 4) for level in levels if level)
    spare = most - sum(_cr(one) * (one.count if isinstance(one, Horde) else 1) for one in others)
    return LazyBenchmark(float(most), max(1, spare // _cr(horde) + 1))


def _cr(one: Horde | Monster) -> Fraction:
    return Fraction(one.block.cr or 0)
