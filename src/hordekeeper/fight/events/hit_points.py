"""Events about damage, healing and dying."""

from collections.abc import Iterable

from hordekeeper.fight.events.base import AboutOne, Event, Toll


class Damaged(Event, frozen=True, tag="struck"):
    toll: Toll
    rolled: tuple[str, ...] = ()
    halved: bool = False

    def involves(self) -> Iterable[int]:
        return (self.toll.who,)

    def tolls(self) -> Iterable[Toll]:
        return (self.toll,)


class Healed(AboutOne, frozen=True):
    amount: int
    hp: int
    max_hp: int


class HordeHealed(AboutOne, frozen=True):
    amount: int
    to_next_kill: int


class MemberHealed(AboutOne, frozen=True):
    member: int
    amount: int
    hp: int


class TempHpGiven(AboutOne, frozen=True):
    temp_hp: int


class MaximumChanged(AboutOne, frozen=True):
    hp: int
    max_hp: int


class MaximumUnchanged(AboutOne, frozen=True):
    amount: int


class DrainDue(AboutOne, frozen=True):
    source: str
    max_hp: int
    lowered: int
    save: bool = False
    """Whether it hangs on a save that a hit calls for."""


class DeathSaveDue(AboutOne, frozen=True):
    pass


class DeathSaveMade(AboutOne, frozen=True):
    successes: int
    failures: int


class Stabilised(AboutOne, frozen=True):
    pass


class Died(AboutOne, frozen=True):
    pass


class Revived(AboutOne, frozen=True):
    pass
