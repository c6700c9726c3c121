"""Events about areas, zones and saves."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from hordekeeper.fight.events.base import AboutOne, AboutSeveral, Event, Toll
from hordekeeper.fight.model.records import Area
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import DamageTaken
from hordekeeper.rules.successes import D20Rolls
from hordekeeper.rules.vocabulary import Ability


class AreaResult(Struct, frozen=True, omit_defaults=True, rename={"rolls": "tries"}):
    """What an area did to one combatant."""

    toll: Toll
    caught: int
    saved: int
    rolls: D20Rolls | None = None
    reasons: tuple[str, ...] = ()
    on_fail: DamageTaken | None = None
    on_save: DamageTaken | None = None
    lethal: tuple[int, int] | None = None
    """For a pooled horde: the damage that kills outright on a failure, and on a success."""
    spared: str | None = None
    """Why the area's condition does not touch them."""


class AreaResolved(Event, frozen=True, tag="blasted", rename={"results": "catches"}):
    area: Area
    hit: Hit | None
    results: tuple[AreaResult, ...]

    def involves(self) -> Iterable[int]:
        return [*(toll.who for toll in self.tolls()), *filter(None, [self.area.caster])]

    def tolls(self) -> Iterable[Toll]:
        return (result.toll for result in self.results)


class ZoneCreated(Event, frozen=True, tag="zoned"):
    area: Area
    horde: int
    when: Literal["start", "end"]
    changed: bool = False

    def involves(self) -> Iterable[int]:
        return [self.horde, *filter(None, [self.area.caster])]


class ZoneEnded(AboutSeveral, frozen=True):
    name: str


class ZoneLacksDc(Event, frozen=True):
    name: str


class CouldLinger(Event, frozen=True):
    pass


class DestroyNeedsLevel(AboutOne, frozen=True):
    level: int
    cr: str


class DestroyImpossible(AboutOne, frozen=True):
    cr: str


class Saved(Event, frozen=True, rename={"rolls": "tries"}):
    who: int
    ability: Ability
    dc: int | None
    rolls: D20Rolls
    saved: int
    reasons: tuple[str, ...] = ()

    only_looks = True

    def involves(self) -> Iterable[int]:
        return (self.who,)
