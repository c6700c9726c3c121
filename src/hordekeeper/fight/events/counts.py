"""Events about a horde's numbers, and monsters leaving or returning to play."""

from hordekeeper.fight.events.base import AboutOne, AboutTwo


class Reinforced(AboutOne, frozen=True):
    count: int
    total: int


class Killed(AboutOne, frozen=True):
    count: int
    left: int


class Removed(AboutOne, frozen=True):
    count: int
    left: int


class Returned(AboutOne, frozen=True):
    count: int
    total: int


class MonsterKilled(AboutOne, frozen=True):
    pass


class MonsterRemoved(AboutOne, frozen=True):
    pass


class MonsterReturned(AboutOne, frozen=True):
    pass


class SplitUp(AboutOne, frozen=True):
    count: int
    hp_each: int
    weakest: int


class Detached(AboutTwo, frozen=True):
    count: int
    left: int


class Merged(AboutTwo, frozen=True):
    total: int


class RemovalRanOut(AboutOne, frozen=True):
    count: int
    spell: str


class FewLeft(AboutOne, frozen=True):
    pass


class OthersStand(AboutOne, frozen=True):
    pass
