"""Events about areas, zones and saves."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from hordekeeper.fight.events.base import AboutOne, AboutSeveral, Event, Toll
from hordekeeper.fight.model.records import Area, AreaTarget, Zone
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
    evasion: bool = False
    assumed: bool = False
    """Whether a character was taken to fail, as the GM did not say."""


class AreaResolved(Event, frozen=True, tag="blasted", rename={"results": "catches"}):
    area: Area
    hit: Hit | None
    results: tuple[AreaResult, ...]

    def involves(self) -> Iterable[int]:
        return [*(toll.who for toll in self.tolls()), *filter(None, [self.area.caster])]

    def tolls(self) -> Iterable[Toll]:
        return (result.toll for result in self.results)


class SavesAssumed(AboutSeveral, frozen=True):
    """Characters who were taken to fail, and whose saves can still be amended."""

    spell: str


class SpellCast(Event, frozen=True):
    """A casting that no area's result tells of."""

    spell: str
    caster: int | None = None
    members: tuple[int, ...] = ()
    working: tuple[str, ...] = ()

    def involves(self) -> Iterable[int]:
        return filter(None, [self.caster])


class SpellReminder(Event, frozen=True):
    spell: str
    text: str


class ZoneCreated(Event, frozen=True, tag="zoned"):
    area: Area
    when: Literal["start", "end"]
    changed: bool = False
    covers: tuple[AreaTarget, ...] = ()
    horde: int | None = None
    """Release 1.0.0 stored one horde here in place of `covers`."""

    @property
    def zone(self) -> Zone:
        return Zone(self.area, (AreaTarget(self.horde),) if self.horde else self.covers)

    def involves(self) -> Iterable[int]:
        return self.zone.involves()


class CanBeKept(Event, frozen=True):
    name: str


class CasterUnknown(AboutSeveral, frozen=True):
    """`who` could have cast it."""

    name: str


class ZoneSaveDue(Event, frozen=True):
    zone: Zone
    who: int

    def involves(self) -> Iterable[int]:
        return self.zone.involves()


class OutsideZone(Event, frozen=True):
    """`count` of `who` attacked the zone's caster in melee."""

    zone: Zone
    who: int
    count: int

    def involves(self) -> Iterable[int]:
        return (self.who, *self.zone.involves())


class ZoneEnded(AboutSeveral, frozen=True):
    name: str


class ZoneLacksDc(Event, frozen=True):
    name: str


class CouldLinger(Event, frozen=True):
    """Only release 1.0.0 told this."""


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
    members: tuple[int, ...] = ()

    only_looks = True

    def involves(self) -> Iterable[int]:
        return (self.who,)
