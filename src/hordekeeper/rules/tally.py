"""One damage tally for the whole horde."""

from hordekeeper.rules.numbers import Whole, divide_up, least, only_if
from hordekeeper.rules.settings import Settings


def hit_points_each(true_hp: int, settings: Settings) -> int:
    """Go to the closer multiple of the step, or the lower of two, unless that is zero. Only a pooled horde rounds."""
    if settings.hp == "exact" or settings.pool == "off":
        return true_hp
    step = int(settings.hp)
    rounded = (true_hp + (step - 1) // 2) // step * step
    return rounded or true_hp


def lethal_tally(hp: int, settings: Settings) -> int:
    """The tally at which a monster falls."""
    return hp + 1 if settings.kill == "exceed" else hp


def pool(count: Whole, tally: Whole, damage: Whole | int, hp: int, settings: Settings) -> tuple[Whole, Whole]:
    """Add damage to the tally and keep the remainder, as an area does. Return the kills and the new tally."""
    total = tally + damage
    lethal = total - 1 if settings.kill == "exceed" else total
    # A change of setting can leave the tally above a monster's worth; only new damage turns that into kills.
    kills = only_if(damage > 0, least(lethal // hp, count))
    return kills, only_if(kills < count, total - kills * hp)


def strike(count: Whole, tally: Whole, damage: Whole | int, hp: int, settings: Settings) -> tuple[Whole, Whole]:
    """Land one hit. Return the kills and the new tally."""
    kills, tally = pool(count, tally, damage, hp, settings)
    if settings.leftover == "discard":
        tally = only_if(kills == 0, tally)
    return kills, tally


def strike_often(count: int, tally: int, damage: int, hits: int, hp: int, settings: Settings) -> tuple[int, int]:
    """What `hits` calls of `strike` would give, at the cost of one."""
    if settings.leftover == "carry" or not damage:
        return pool(count, tally, damage * hits, hp, settings)
    lethal = lethal_tally(hp, settings)
    to_first = max(1, divide_up(lethal - tally, damage))
    if hits < to_first:
        return strike(count, tally, damage * hits, hp, settings)
    # After the first kill the tally starts from zero, so the same cycle of hits repeats.
    cycle = divide_up(lethal, damage)
    cycles, spare = divmod(hits - to_first, cycle)
    first, _ = strike(count, tally, damage * to_first, hp, settings)
    each, _ = strike(count, 0, damage * cycle, hp, settings)
    kills = min(count, first + cycles * each)
    return kills, only_if(kills < count, spare * damage)
