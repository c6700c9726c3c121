"""All that one command did."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Union

from msgspec import Struct, field

from hordekeeper.fight.events import (
    areas,
    attacks,
    counts,
    effects,
    hit_points,
    monsters,
    roster,
    set_pieces,
    settings,
    turns,
)
from hordekeeper.fight.events.base import Event

EVENT_TYPES: list[type[Event]] = [
    kind
    for module in (areas, attacks, counts, effects, hit_points, monsters, roster, set_pieces, settings, turns)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
]

if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = Union[*EVENT_TYPES]  # the decoder needs every kind spelled out


class Participant(Struct, frozen=True, omit_defaults=True):
    """A combatant as it was called at the time, so that an old outcome still reads true."""

    name: str
    noun: str | None = None
    """Set for a horde."""
    character: bool = False
    hidden: bool = False
    ally: bool = False


Participants = Mapping[int, Participant]


class Outcome(Struct, frozen=True, omit_defaults=True, rename={"participants": "cast"}):
    events: tuple[AnyEvent, ...] = ()
    participants: Participants = field(default_factory=dict)
    supersedes: int | None = None
    """From this index on, the events of the last outcome that did more than look are void, as after an amendment."""

    @property
    def only_looks(self) -> bool:
        return bool(self.events) and all(event.only_looks for event in self.events)

    def concentration_saves(self, who: int, most: int = 100) -> list[int]:
        """The DCs of the saves that this command called for."""
        dcs: list[int] = []
        tolls = [toll for event in self.events for toll in event.tolls() if toll.who == who]
        for toll in tolls:
            for dc, saves in toll.concentration.items():
                dcs += [dc] * min(saves, most - len(dcs))
        return dcs
