"""Whom an area catches, in groups that are alike and so can save together."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Combatant, Horde, Member
from hordekeeper.fight.model.effects import Effect, Ref
from hordekeeper.fight.model.records import Area, AreaTarget
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.profile import is_untouched


class Caught(NamedTuple):
    one: Combatant
    """With all the effects that bear on these."""
    number: int
    members: tuple[Member, ...] = ()
    """In a horde that is not pooled: the most wounded first."""
    singly: bool = False
    """Whether it is one member, who is told of by its number."""
    saved: bool | None = None

    @property
    def ref(self) -> Ref:
        return Ref(self.one.id, self.members[0].number if self.singly else None)

    @property
    def hp(self) -> int | None:
        """Of one of them."""
        if self.members:
            return self.members[0].hp
        return self.one.block.hp if isinstance(self.one, Horde) else self.one.hp


def caught_in(fight: Fight, area: Area, targets: Sequence[AreaTarget]) -> list[Caught]:
    groups = []
    for target in targets:
        one = fight[target.who]
        if not isinstance(one, Horde):
            groups.append(Caught(one, 1, saved=target.saved))
        elif one.members is None:
            groups.append(Caught(one, min(one.count, target.caught or area.caught)))
        else:
            groups += _members(fight, area, one, target, targets)
    return groups


def picked(horde: Horde, target: AreaTarget, most: int, targets: Sequence[AreaTarget] = ()) -> list[Member]:
    """The member named; else the most wounded of those whom no other target names."""
    if target.member:
        return members.pick(horde, target.member)
    named = {other.member for other in targets if other.who == horde.id}
    return [member for member in members.weakest_first(horde) if member.number not in named][: target.caught or most]


def _members(fight: Fight, area: Area, horde: Horde, target: AreaTarget, targets: Sequence[AreaTarget]) -> list[Caught]:
    chosen = picked(horde, target, area.caught, targets)
    rolls_dice = (area.options.method or fight.settings_of(horde).rolls) == "dice"
    if target.member or (rolls_dice and len(chosen) <= members.FEW and not is_untouched(area.spell, horde)):
        chosen.sort(key=lambda member: member.number)
        return [Caught(horde.alone(member), 1, (member,), singly=True, saved=target.saved) for member in chosen]
    alike: dict[tuple[Effect, ...], list[Member]] = {}
    for member in chosen:
        alike.setdefault(tuple(Effect(held.name, bonus=held.bonus) for held in member.effects), []).append(member)
    return [
        Caught(replace(horde, effects=horde.effects + effects), len(group), tuple(group))
        for effects, group in alike.items()
    ]


def fall_asleep(fight: Fight, area: Area, targets: Sequence[AreaTarget], pool: int) -> list[Caught]:
    """Share a roll out over hit points, the weakest creatures first, as the 2014 Sleep does."""
    groups = caught_in(fight, replace(area, caught=pool or 1, options=replace(area.options, method="odds")), targets)
    queue: list[tuple[int, int, int]] = []
    for place, group in enumerate(groups):
        if group.hp and not is_untouched(area.spell, group.one):
            queue += [(member.hp, place, 1) for member in group.members] or [(group.hp, place, group.number)]
    asleep = [0] * len(groups)
    for hp, place, count in sorted(queue):
        taken = min(count, pool // hp)
        asleep[place] += taken
        pool -= taken * hp
    return [group._replace(number=count) for group, count in zip(groups, asleep, strict=True)]
