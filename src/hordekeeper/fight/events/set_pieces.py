"""Events about waves, morale and the end of the fight."""

from hordekeeper.fight.events.base import AboutOne, AboutSeveral, Event


class WavePlanned(AboutOne, frozen=True):
    count: int
    schedule: str


class WaveArrived(AboutOne, frozen=True):
    count: int
    total: int


class WavesCancelled(Event, frozen=True):
    pass


class AtHalfStrength(AboutOne, frozen=True):
    pass


class LeaderFell(AboutOne, frozen=True):
    pass


class NoFoesLeft(Event, frozen=True):
    pass


class PartyDown(Event, frozen=True):
    pass


class PartyTaken(AboutSeveral, frozen=True):
    name: str | None = None
    wounds: tuple[tuple[int, int, int], ...] = ()
    """Each wounded character, with their hit points and their maximum."""
