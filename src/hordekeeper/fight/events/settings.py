"""Events about the rules in force and the other choices that hold for a whole fight."""

from collections.abc import Iterable

from hordekeeper.fight.events.base import AboutOne, AboutSeveral, Event


class EditionSet(Event, frozen=True):
    edition: str


class RuleSetChosen(Event, frozen=True):
    name: str


class RuleChanged(Event, frozen=True):
    setting: str


class HordeRuleChanged(AboutOne, frozen=True):
    setting: str


class HordeKeepsRule(AboutOne, frozen=True):
    setting: str


class Focused(AboutOne, frozen=True):
    only_looks = True


class FrontSet(AboutSeveral, frozen=True):
    pass


class FrontEnded(Event, frozen=True):
    pass


class ReachSet(Event, frozen=True):
    reach: int


class ReachEnded(Event, frozen=True):
    pass


class CountShown(Event, frozen=True):
    how: str


class FlavourSet(Event, frozen=True):
    value: str


class OwnFrontSet(AboutSeveral, frozen=True):
    attacker: int

    def involves(self) -> Iterable[int]:
        return (*self.who, self.attacker)


class OwnFrontEnded(AboutOne, frozen=True):
    pass
