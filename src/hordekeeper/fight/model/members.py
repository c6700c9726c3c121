"""Members joining and leaving a horde, pooled or not. Each function returns a new horde."""

from collections.abc import Iterable
from itertools import count as count_from

from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight.model.combatants import Horde, Member, RemovedGroup
from hordekeeper.rules import limits
from hordekeeper.rules.settings import Settings


def weakest_first(horde: Horde) -> list[Member]:
    return sorted(horde.members or (), key=lambda member: (member.hp, member.number))


def with_members(horde: Horde, members: Iterable[Member]) -> Horde:
    living = tuple(sorted(members, key=lambda member: member.number))
    return replace(horde, members=living, count=len(living))


def largest(horde: Horde) -> int:
    """The most that it can hold, counting the removed."""
    return (limits.HORDE if horde.members is None else limits.UNPOOLED).most


def grow(horde: Horde, number: int, hurt: tuple[Member, ...] = ()) -> Horde:
    """Add members. Those in `hurt` are among them, and bring their wounds."""
    total = limits.HORDE.check(horde.count + horde.removed + number) - horde.removed
    horde = replace(horde, peak=max(horde.peak, total))
    full = horde.block.hp
    if horde.members is None:
        return replace(horde, count=total, tally=horde.tally + sum(max(0, full - one.hp) for one in hurt))
    limits.UNPOOLED.check(total + horde.removed)
    taken = {one.number for group in (horde.members, *(away.hurt for away in horde.removed_groups)) for one in group}
    fresh = count_from(max(taken | {one.number for one in hurt}, default=0) + 1)
    known = [Member(next(fresh) if one.number in taken else one.number, min(one.hp, full)) for one in hurt]
    new = [Member(next(fresh), full) for _ in range(number - len(hurt))]
    return with_members(horde, [*horde.members, *known, *new])


def shrink(horde: Horde, number: int) -> tuple[Horde, tuple[Member, ...]]:
    """Take members out, the most wounded first, and say who they were."""
    if horde.members is None:
        return replace(horde, count=horde.count - number, tally=horde.tally * (number < horde.count)), ()
    ranked = weakest_first(horde)
    return with_members(horde, ranked[number:]), tuple(ranked[:number])


def slay(horde: Horde, number: int) -> Horde:
    return replace(shrink(horde, number)[0], slain=horde.slain + number)


def remove(horde: Horde, number: int, caster: int | None = None) -> Horde:
    """Remove members from play. Those whom one caster holds form one group."""
    if not number:
        return horde
    horde, hurt = shrink(horde, number)
    earlier = next((group for group in horde.removed_groups if group.caster == caster), RemovedGroup(0))
    others = (group for group in horde.removed_groups if group.caster != caster)
    return replace(horde, removed_groups=(*others, RemovedGroup(earlier.count + number, caster, earlier.hurt + hurt)))


def bring_back(horde: Horde, group: RemovedGroup, number: int) -> Horde:
    """Return some of one absent group to play."""
    rest = RemovedGroup(group.count - number, group.caster, group.hurt[number:])
    removed_groups = (rest if other.caster == group.caster else other for other in horde.removed_groups)
    return grow(
        replace(horde, removed_groups=tuple(one for one in removed_groups if one.count)), number, group.hurt[:number]
    )


def conform(horde: Horde, settings: Settings) -> Horde:
    """Pool a horde or split it, as its settings require. Neither kills anything."""
    if settings.pool == "on" and horde.members is not None:
        return grow(replace(horde, members=None, count=0), horde.count, horde.members)
    if settings.pool == "off" and horde.members is None:
        wounded = (Member(1, max(1, horde.block.hp - horde.tally)),) if horde.tally else ()
        return grow(replace(horde, members=(), count=0, tally=0), horde.count, wounded)
    return horde


def pick(horde: Horde, number: int | None) -> list[Member]:
    """The member with that number, or else all of them, the most wounded first."""
    picked = [member for member in weakest_first(horde) if number in (None, member.number)]
    if not picked:
        raise IllegalError(f"{horde.name} have no living member #{number}.")
    return picked
