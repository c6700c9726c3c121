"""Events about goals, waves, scheduled commands, notes, morale and the party."""

from collections.abc import Iterable

from hordekeeper.fight.events.areas import Saved
from hordekeeper.fight.events.base import AboutOne, AboutSeveral, Event
from hordekeeper.fight.model.set_pieces import Goal


class GoalSet(Event, frozen=True):
    goal: Goal
    alternative: bool = False
    """Whether there is another goal to win by."""

    def involves(self) -> Iterable[int]:
        return self.goal.who


class GoalDropped(Event, frozen=True):
    goal: Goal

    def involves(self) -> Iterable[int]:
        return self.goal.who


class GoalDecided(Event, frozen=True):
    """The moment at which a goal wins or loses the fight."""

    goal: Goal

    def involves(self) -> Iterable[int]:
        return self.goal.who


class GoalRemains(Event, frozen=True):
    """No foe is left, but the fight is to be won by a goal."""


class NoFoesLeft(Event, frozen=True):
    pass


class PartyDown(Event, frozen=True):
    pass


class WavePlanned(AboutOne, frozen=True):
    count: int
    schedule: str


class WaveArrived(AboutOne, frozen=True):
    count: int
    total: int


class WaveCutShort(AboutOne, frozen=True):
    count: int
    """How many had no room."""


class LeaderArrived(AboutOne, frozen=True):
    pass


class WaveCancelled(AboutOne, frozen=True):
    count: int
    schedule: str


class WavesCancelled(Event, frozen=True):
    pass


class Scheduled(Event, frozen=True):
    round: int
    command: str


class EventCancelled(Event, frozen=True):
    round: int
    command: str


class EventFailed(Event, frozen=True):
    command: str
    reason: str


class Noted(Event, frozen=True):
    text: str


class NotesDropped(Event, frozen=True):
    count: int


class AtHalfStrength(AboutOne, frozen=True):
    pass


class LeaderFell(AboutOne, frozen=True):
    pass


class MoraleChecked(AboutOne, frozen=True):
    count: int
    """How many fled."""
    left: int
    saves: Saved
    members: tuple[int, ...] = ()


class Fearless(AboutOne, frozen=True):
    pass


class CannotFlee(AboutOne, frozen=True):
    members: tuple[int, ...] = ()


class PartyTaken(AboutSeveral, frozen=True):
    name: str | None = None
    wounds: tuple[tuple[int, int, int], ...] = ()
    """Each wounded character, with their hit points and their maximum."""
    replaced: tuple[str, ...] = ()
    """The names of the fight's characters who are not in the party."""
    kept: tuple[tuple[int, str], ...] = ()
    """Each lasting effect that a character has from this fight alone."""
