"""The round counts that are worth telling apart, and the fight with a horde at one of them."""

from msgspec.structs import replace

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces.waves import awaited
from hordekeeper.forecast.tactics.staging import stay_individuals
from hordekeeper.language.text import quoted
from hordekeeper.rules.limits import HORDE

_LEADING_DIGITS = (10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90)

ROUND_COUNTS = [*range(1, 10), *(digits * 10**power for power in range(5) for digits in _LEADING_DIGITS), HORDE.most]
"""Past ten, each is a tenth to a quarter more than the last. The forecast can be trusted no more finely than that."""


def detached(fight: Fight, horde: Horde) -> int:
    return fight.strength(horde.id) - horde.count


def possible_counts(fight: Fight, horde: Horde) -> list[int]:
    """The round counts that a horde can come to, with its detachments as they are."""
    apart = detached(fight, horde)
    return [count for count in ROUND_COUNTS if 0 < count - apart <= members.largest(horde) - horde.removed]


def most_individuals(fight: Fight, horde: Horde) -> int | None:
    """The last count before the horde rules take over, if they do. The fight is often easier just past it."""
    for count in reversed([count for count in possible_counts(fight, horde) if count <= members.FEW]):
        if _needs_split(fight, horde, count) or stay_individuals(
            fight, with_count(fight, horde, count).horde(horde.id)
        ):
            return count
    return None


def unhurt(horde: Horde) -> Horde:
    return members.grow(replace(members.shrink(horde, horde.count)[0], removed_groups=()), horde.count)


def with_count(fight: Fight, horde: Horde, total: int) -> Fight:
    """What `count_command` gives. The total counts the horde's detachments."""
    count = total - detached(fight, horde)
    if count > horde.count:
        changed = members.grow(horde, count - horde.count)
    else:
        changed = members.shrink(horde, horde.count - count)[0]
    if _needs_split(fight, horde, total):
        changed = members.with_rules(changed, members.INDIVIDUALS)
        changed = members.conform(changed, fight.settings_of(changed))
    return fight.put(changed)


def count_command(fight: Fight, horde: Horde, total: int) -> str:
    name = quoted(horde.name)
    command = f"set {name} count {total - detached(fight, horde)}"
    return f"{command}; split {name}" if _needs_split(fight, horde, total) else command


def _needs_split(fight: Fight, horde: Horde, total: int) -> bool:
    """So few are run as individuals, as `add` would have them, unless the GM asked for them to be pooled.

    A horde that waves will join stays one.
    """
    if horde.id in awaited(fight):
        return False
    return total <= members.FEW and horde.members is None and "pool" not in dict(horde.rules)
