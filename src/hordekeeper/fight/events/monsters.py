"""Events about a monster's traits and limited uses."""

from hordekeeper.fight.events.base import AboutOne


class LegendaryActionDue(AboutOne, frozen=True):
    uses: int


class LairActionDue(AboutOne, frozen=True):
    pass


class Recharged(AboutOne, frozen=True):
    roll: int
    action: str


class NotRecharged(AboutOne, frozen=True):
    roll: int
    action: str
