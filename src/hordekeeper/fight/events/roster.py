"""Events about combatants joining, changing and leaving."""

from collections.abc import Iterable
from typing import Literal

from hordekeeper.fight.events.base import AboutOne, AboutSeveral, Event
from hordekeeper.rules.vocabulary import Edition


class Joined(Event, frozen=True):
    who: tuple[int, ...]
    count: int
    block: str
    source: Edition | Literal["own", "homebrew"]
    hp: int
    hp_each: int
    ac: int | None

    def involves(self) -> Iterable[int]:
        return self.who


class CharacterAdded(AboutOne, frozen=True):
    fields: str


class FieldsSet(AboutOne, frozen=True):
    fields: str


class Renamed(AboutOne, frozen=True):
    old_name: str


class MaximumRaised(AboutOne, frozen=True):
    old_maximum: int


class Deleted(AboutSeveral, frozen=True):
    pass


class Hidden(AboutOne, frozen=True):
    pass


class Revealed(AboutOne, frozen=True):
    pass


class ShortRested(AboutSeveral, frozen=True):
    pass


class Rested(AboutSeveral, frozen=True):
    pass


class AddedAgain(AboutOne, frozen=True):
    count: int


class HordesMixed(Event, frozen=True):
    pass


class TraitIgnored(Event, frozen=True):
    trait: str


class NameGuessed(Event, frozen=True):
    typed: str


class Described(Event, frozen=True):
    """A line of flavour or a member's look: each list of phrases, and how often it was drawn on before."""

    who: int
    draws: tuple[tuple[str, int], ...]
    look: bool = False

    def involves(self) -> Iterable[int]:
        return (self.who,)


class StandBy(AboutOne, frozen=True):
    """They joined as bystanders."""
