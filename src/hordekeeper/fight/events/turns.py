"""Events about initiative, turns and rounds."""

from hordekeeper.fight.events.base import AboutOne, AboutTwo, Event


class InitiativeSet(AboutOne, frozen=True):
    initiative: int


class InitiativeRolled(AboutOne, frozen=True):
    initiative: int
    roll: int
    bonus: int


class Reordered(AboutTwo, frozen=True):
    side: str


class RoundStarted(Event, frozen=True):
    round: int


class TurnStarted(AboutOne, frozen=True):
    pass


class Idled(AboutOne, frozen=True):
    pass


class RoundEndMoved(Event, frozen=True):
    """The command belongs to a round that had just ended. What follows replaces that ending."""

    round: int
