"""Events about volleys."""

from collections.abc import Iterable

from hordekeeper.fight.events.base import Event, Toll
from hordekeeper.fight.model.volleys import AttackGroup


class Attacked(Event, frozen=True, rename={"groups": "salvos"}):
    attacker: int
    groups: tuple[AttackGroup, ...]
    harm: tuple[Toll, ...]
    amended: tuple[int, ...] = ()
    """The targets whose records an amendment changed."""
    joined: tuple[int, ...] = ()
    """The detachments that attacked with their horde."""
    member: int | None = None
    """The one of a group that attacked alone."""
    out_of_reach: int = 0

    def involves(self) -> Iterable[int]:
        return [self.attacker, *self.joined, *(toll.who for toll in self.harm)]

    def tolls(self) -> Iterable[Toll]:
        return self.harm


class DiceRolled(Event, frozen=True):
    dice: str
    total: int
    totals: tuple[int, ...]
    """Two with advantage or disadvantage."""

    only_looks = True
