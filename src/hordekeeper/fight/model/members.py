"""Members joining and leaving a horde, pooled or not. Each function returns a new horde."""

from collections.abc import Iterable, Mapping
from itertools import count as count_from

from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight.model.combatants import Horde, Member, RemovedGroup
from hordekeeper.rules import limits
from hordekeeper.rules.settings import Settings

FEW = 8
"""Up to this many are run as individuals."""

INDIVIDUALS = {"pool": "off", "rolls": "dice"}


def usual_rules(*, ally: bool) -> dict[str, str]:
    """A player's minions deserve their real chance to hit."""
    return {"rolls": "odds"} if ally else {}


def with_rules(horde: Horde, rules: Mapping[str, str]) -> Horde:
    return replace(horde, rules=tuple({**dict(horde.rules), **rules}.items()))


def pool_the_few(horde: Horde) -> Horde:
    """Make a horde of those who were individuals only for being few. Their wounds join the tally."""
    chosen = {name: value for name, value in horde.rules if INDIVIDUALS.get(name) != value}
    rules = usual_rules(ally=horde.ally) | chosen
    return _pooled(replace(horde, starts_few=False, rules=tuple(rules.items())))


def _pooled(horde: Horde) -> Horde:
    return grow(replace(horde, members=None, count=0), horde.count, horde.members or ())


def weakest_first(horde: Horde) -> list[Member]:
    return sorted(horde.members or (), key=lambda member: (member.hp, member.number))


def with_members(horde: Horde, members: Iterable[Member]) -> Horde:
    living = tuple(sorted(members, key=lambda member: member.number))
    return replace(horde, members=living, count=len(living))


def with_member(horde: Horde, changed: Member) -> Horde:
    return with_members(horde, (changed if one.number == changed.number else one for one in horde.members or ()))


def largest(horde: Horde) -> int:
    """The most that it can hold, counting the removed."""
    return limits.HORDE.most if horde.members is None or horde.starts_few else limits.UNPOOLED.most


def grow(horde: Horde, number: int, hurt: tuple[Member, ...] = ()) -> Horde:
    """Add members. Those in `hurt` are among them, and bring their wounds."""
    total = limits.HORDE.check(horde.count + horde.removed + number) - horde.removed
    if horde.starts_few and total > FEW:
        horde = pool_the_few(horde)
    horde = replace(horde, peak=max(horde.peak, total))
    full = horde.block.hp
    if horde.members is None:
        return replace(horde, count=total, tally=horde.tally + sum(max(0, full - one.hp) for one in hurt))
    limits.UNPOOLED.check(total + horde.removed)
    taken = {one.number for group in (horde.members, *(away.hurt for away in horde.removed_groups)) for one in group}
    fresh = count_from(max(taken | {one.number for one in hurt}, default=0) + 1)
    known = [
        replace(one, number=next(fresh) if one.number in taken else one.number, hp=min(one.hp, full)) for one in hurt
    ]
    new = [Member(next(fresh), full) for _ in range(number - len(hurt))]
    return with_members(horde, [*horde.members, *known, *new])


def shrink(horde: Horde, number: int, member: int | None = None) -> tuple[Horde, tuple[Member, ...]]:
    """Take members out, the most wounded first unless one is named, and say who they were."""
    if horde.members is None:
        left = horde.count - number
        return replace(horde, count=left, tally=horde.tally if left else 0), ()
    leaving = pick(horde, member)[:number] if number else []
    numbers = {one.number for one in leaving}
    return with_members(horde, (one for one in horde.members if one.number not in numbers)), tuple(leaving)


def slay(horde: Horde, number: int, member: int | None = None) -> Horde:
    return replace(shrink(horde, number, member)[0], slain=horde.slain + number)


def remove(horde: Horde, number: int, caster: int | None = None, member: int | None = None) -> Horde:
    """Remove members from play. Those whom one caster holds form one group."""
    if not number:
        return horde
    horde, hurt = shrink(horde, number, member)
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
        return _pooled(horde)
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
