"""Events about effects beginning and ending."""

from collections.abc import Iterable

from hordekeeper.fight.events.base import AboutOne, Event
from hordekeeper.fight.model.effects import Timer


class Affected(Event, frozen=True):
    who: int
    effect: str
    timer: Timer | None = None

    def involves(self) -> Iterable[int]:
        return (self.who, self.timer.who) if self.timer else (self.who,)


class EffectEnded(AboutOne, frozen=True):
    effect: str


class ImmunityOverruled(AboutOne, frozen=True):
    condition: str
