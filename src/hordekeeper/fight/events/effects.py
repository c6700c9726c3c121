"""Events about effects beginning and ending, and the saves that end them."""

from collections.abc import Iterable, Mapping

from msgspec import field

from hordekeeper.fight.events.base import AboutOne, AboutTwo, Event
from hordekeeper.fight.model.effects import Save, Timer
from hordekeeper.rules.successes import D20Rolls


class Affected(Event, frozen=True):
    who: int
    effect: str
    timer: Timer | None = None
    members: tuple[int, ...] = ()
    """Here and in other events: the members of `who` that it concerns, if not the whole."""
    save_ends: Save | None = None

    def involves(self) -> Iterable[int]:
        return (self.who, self.timer.who) if self.timer else (self.who,)


class EffectEnded(AboutOne, frozen=True):
    effect: str
    members: tuple[int, ...] = ()


class ImmunityOverruled(AboutOne, frozen=True):
    condition: str


class SaveRolled(AboutOne, frozen=True):
    """Saves that a monster made by itself: against an effect, against a hit's rider, or to keep concentrating."""

    against: str
    save: Save
    rolls: D20Rolls
    saved: int
    reasons: tuple[str, ...] = ()
    members: tuple[int, ...] = ()


class RepeatedSaveDue(AboutOne, frozen=True):
    effect: str
    save: Save
    members: tuple[int, ...] = ()


class ConcentrationSaveDue(AboutOne, frozen=True):
    spell: str


class Rejoined(AboutTwo, frozen=True):
    count: int


class EffectKept(AboutOne, frozen=True):
    effect: str
    members: tuple[int, ...] = ()

    only_looks = True


class SpellNotApplied(AboutOne, frozen=True):
    spell: str
    text: str
    offers: tuple[tuple[str, str], ...] = ()
    figures: Mapping[str, str] = field(default_factory=dict)
    """What fills the slots in the offers' commands."""
    members: tuple[int, ...] = ()


class SpellStopped(AboutOne, frozen=True):
    """A spell on `who` kept something from it."""

    spell: str
    what: str
    members: tuple[int, ...] = ()


class ShieldDue(AboutOne, frozen=True):
    members: tuple[int, ...] = ()


class NothingToEnd(AboutOne, frozen=True):
    spell: str
    members: tuple[int, ...] = ()


class EndingDue(AboutOne, frozen=True):
    """The GM is to say which effect a spell ends."""

    spell: str
    effects: tuple[str, ...]
    members: tuple[int, ...] = ()


class Countered(Event, frozen=True):
    spell: str
    caster: int | None = None

    def involves(self) -> Iterable[int]:
        return (self.caster,) if self.caster else ()


class CounterspellFailed(Event, frozen=True):
    pass


class CounterspellChecked(AboutOne, frozen=True):
    dc: int
    rolled: int
    bonus: int


class CounterspellResistible(AboutOne, frozen=True):
    members: tuple[int, ...] = ()
