"""One damage tally for the whole horde."""

from hordekeeper.rules.numbers import Whole, least
from hordekeeper.rules.settings import Settings


def hit_points_each(true_hp: int, settings: Settings) -> int:
    """Go to the closer multiple of the step, or the lower of two, unless that is zero. Only a pooled horde rounds."""
    if settings.hp == "exact" or settings.pool == "off":
        return true_hp
    step = int(settings.hp)
    return (true_hp + (step - 1) // 2) // step * step or true_hp


def lethal_tally(hp: int, settings: Settings) -> int:
    """The tally at which a monster falls."""
    return hp + (settings.kill == "exceed")


def pool(count: Whole, tally: Whole, damage: Whole | int, hp: int, settings: Settings) -> tuple[Whole, Whole]:
    """Add damage to the tally and keep the remainder, as an area does. Return the kills and the new tally."""
    total = tally + damage
    # A change of setting can leave the tally above a monster's worth; only new damage cashes it in.
    kills = least((total - (settings.kill == "exceed")) // hp * (damage > 0), count)
    return kills, (total - kills * hp) * (kills < count)


def strike(count: Whole, tally: Whole, damage: Whole | int, hp: int, settings: Settings) -> tuple[Whole, Whole]:
    """Land one hit. Return the kills and the new tally."""
    kills, tally = pool(count, tally, damage, hp, settings)
    return kills, tally * (kills == 0) if settings.leftover == "discard" else tally


def strike_often(count: int, tally: int, damage: int, hits: int, hp: int, settings: Settings) -> tuple[int, int]:
    """What `hits` calls of `strike` would give, at the cost of one."""
    if settings.leftover == "carry" or not damage:
        return pool(count, tally, damage * hits, hp, settings)
    lethal = lethal_tally(hp, settings)
    to_first = max(1, -((tally - lethal) // damage))
    if hits < to_first:
        return strike(count, tally, damage * hits, hp, settings)
    # After the first kill the tally starts from zero, so the same cycle of hits repeats.
    cycle = -(-lethal // damage)
    cycles, spare = divmod(hits - to_first, cycle)
    first, _ = strike(count, tally, damage * to_first, hp, settings)
    each, _ = strike(count, 0, damage * cycle, hp, settings)
    kills = min(count, first + cycles * each)
    return kills, spare * damage * (kills < count)
