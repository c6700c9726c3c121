"""What all events share."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from msgspec import Struct, field

from hordekeeper.rules.defences import DamageTaken, Defences
from hordekeeper.rules.vocabulary import DamageType


class Pool(Struct, frozen=True, array_like=True):
    """A pooled horde's tally before and after."""

    hp_each: int
    before: int
    after: int


class Toll(
    Struct,
    frozen=True,
    omit_defaults=True,
    rename={"taken": "blows", "survived": "endured", "skipped_defences": "unmet"},
):
    """What damage did to one combatant."""

    who: int
    left: int | None
    """A horde's count, or a creature's hit points where they are known."""
    damage: int = 0
    hits: int = 0
    taken: tuple[tuple[DamageTaken, int], ...] = ()
    """The first few runs of equal hits."""
    slain: int = 0
    removed: int = 0
    pool: Pool | None = None
    to_next_kill: int = 0
    absorbed: int = 0
    """By temporary hit points."""
    dropped: bool = False
    death_failures: int = 0
    """A downed character's failures so far, if this damage added any."""
    concentration: Mapping[int, int] = field(default_factory=dict)
    """How many saves at each DC."""
    survived: int = 0
    """Killing hits after which a save left the target at 1 hit point."""
    skipped_defences: Defences | None = None
    """The target's defences, where damage with no type went past them."""
    types: tuple[DamageType, ...] = ()
    """The types of the damage that got through."""
    member: int | None = None
    """The one of a group that was picked."""
    member_hp: int | None = None
    """What that one has left, if it lives."""
    wounded: int | None = None
    """Where none was picked: the one who took the last hit, if it lives."""
    struck: tuple[tuple[int, int, int], ...] = ()
    """For members who bear effects or regenerate: the number of each, the damage of a hit, and how many such hits."""
    death_ward: bool = False
    """Whether Death Ward turned a drop to 0 hit points."""


class Event(Struct, frozen=True, omit_defaults=True, tag_field="event", tag=str.lower):
    """Its class name is its stored tag. To rename a released event, pin the old one with `tag=`."""

    only_looks: ClassVar[bool] = False
    """Whether it leaves the redo, and the last volley, as they were."""

    def involves(self) -> Iterable[int]:
        """The ids of the combatants that it names."""
        return ()

    def tolls(self) -> Iterable[Toll]:
        return ()


class AboutOne(Event, frozen=True):
    who: int

    def involves(self) -> Iterable[int]:
        return (self.who,)


class AboutTwo(AboutOne, frozen=True):
    other: int

    def involves(self) -> Iterable[int]:
        return (self.who, self.other)


class AboutSeveral(Event, frozen=True):
    who: tuple[int, ...]

    def involves(self) -> Iterable[int]:
        return self.who
