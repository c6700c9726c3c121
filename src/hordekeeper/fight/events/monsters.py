"""Events about a monster's traits and actions, and about anyone's limited uses."""

from typing import NamedTuple

from hordekeeper.fight.events.base import AboutOne, AboutTwo


class Option(NamedTuple):
    name: str
    text: str


class TurnOptions(AboutOne, frozen=True):
    options: tuple[Option, ...]


class FeatureUsed(AboutOne, frozen=True):
    feature: str
    text: str = ""
    unused: tuple[str, ...] = ()
    """The figures in an imported monster's text that were not applied."""
    members: tuple[int, ...] = ()


class FeatureReminder(AboutOne, frozen=True):
    feature: str
    text: str
    unused: tuple[str, ...] = ()
    usable: bool = False
    """Whether `use` would count it or resolve it."""
    spells: tuple[str, ...] = ()
    """Those that it can cast."""


class UseSpent(AboutOne, frozen=True):
    name: str
    unspent: int
    most: int
    recharge: int | None = None
    members: tuple[int, ...] = ()


class NoUseLeft(AboutOne, frozen=True):
    name: str
    members: tuple[int, ...] = ()


class ActedIncapacitated(AboutOne, frozen=True):
    name: str
    condition: str
    members: tuple[int, ...] = ()


class UsesSet(AboutOne, frozen=True):
    name: str
    unspent: int
    most: int
    members: tuple[int, ...] = ()


class UsesShown(AboutOne, frozen=True):
    counts: tuple[tuple[str, int, int], ...]
    """Each name, with how many are left of how many."""
    members: tuple[int, ...] = ()

    only_looks = True


class Recharged(AboutOne, frozen=True):
    roll: int
    action: str
    members: tuple[int, ...] = ()


class NotRecharged(AboutOne, frozen=True):
    roll: int
    action: str
    members: tuple[int, ...] = ()


class LegendaryActionDue(AboutOne, frozen=True):
    uses: int
    options: tuple[Option, ...] = ()
    members: tuple[int, ...] = ()


class LairActionDue(AboutOne, frozen=True):
    options: tuple[Option, ...] = ()


class ResistanceOffered(AboutOne, frozen=True):
    unspent: int
    members: tuple[int, ...] = ()

    only_looks = True


class ResistanceUsed(AboutOne, frozen=True):
    against: str | None
    """None where the fight holds no failed save to amend."""
    unspent: int
    members: tuple[int, ...] = ()


class Regenerated(AboutOne, frozen=True):
    amount: int
    hp: int
    rose: bool = False
    members: tuple[int, ...] = ()


class TallyEased(AboutOne, frozen=True):
    amount: int
    to_next_kill: int


class RegenerationStopped(AboutOne, frozen=True):
    members: tuple[int, ...] = ()


class WillRise(AboutOne, frozen=True):
    stopped_by: tuple[str, ...]
    members: tuple[int, ...] = ()


class RiderDue(AboutTwo, frozen=True):
    """`who` must save against an attack of `other`."""

    attack: str
    harms_on_save: bool


class RiderAnswered(AboutOne, frozen=True):
    attack: str
    saved: bool
    members: tuple[int, ...] = ()


class ConditionNotTracked(AboutOne, frozen=True):
    count: int
    condition: str
