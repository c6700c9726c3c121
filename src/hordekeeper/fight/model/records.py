"""The GM's options for a roll, and what a fight keeps of areas and saves."""

from msgspec import Struct

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model.effects import Effect, Ref, Timer
from hordekeeper.rules.defences import DamageTaken
from hordekeeper.rules.settings import Method, Rounding
from hordekeeper.rules.successes import RollMode


class RollOptions(Struct, frozen=True, omit_defaults=True, rename={"modes": "edges"}):
    """The GM's overrides for one batch of attacks or saves."""

    modes: tuple[RollMode, ...] = ()
    flat: bool = False
    """Leave out advantage from the stat block's traits."""
    rounding: Rounding | None = None
    method: Method | None = None
    pair: tuple[int, ...] = ()
    bonus: int = 0
    applies: tuple[str, ...] = ()
    """The words, such as `charge`, that apply extra damage or a rider."""

    def within(self, wider: "RollOptions") -> "RollOptions":
        """This target's options on top of the whole volley's. Its rounding stays its own."""
        return RollOptions(
            self.modes + wider.modes,
            self.flat or wider.flat,
            self.rounding,
            self.method or wider.method,
            self.pair or wider.pair,
            self.bonus + wider.bonus,
            self.applies + wider.applies,
        )


NO_OPTIONS = RollOptions()
THE_BEARER = 0
"""In an area's timer, this stands for each one whom the area affects."""


class Area(Struct, frozen=True, omit_defaults=True, rename={"options": "call"}):
    """A spell, a monster's action or a plain area, as the GM called it."""

    spell: Spell
    caught: int
    dc: int | None = None
    options: RollOptions = NO_OPTIONS
    heroic: bool = False
    destroys: bool = False
    caster: int | None = None
    caster_member: int | None = None
    timer: Timer | None = None
    """When its conditions end, in place of the spell's duration."""

    @property
    def caster_ref(self) -> Ref | None:
        return None if self.caster is None else Ref(self.caster, self.caster_member)

    @property
    def holder(self) -> Ref | None:
        """Whose concentration keeps it up."""
        return self.caster_ref if self.spell.concentration else None


class AreaTarget(Struct, frozen=True, omit_defaults=True):
    who: int
    caught: int | None = None
    """How many of a horde, where that differs from the area's count. For a spell with darts, how many darts."""
    saved: bool | None = None
    """For one creature. None has a monster roll and a character fail: the players roll their own dice."""
    member: int | None = None

    @property
    def ref(self) -> Ref:
        return Ref(self.who, self.member)


class Zone(Struct, frozen=True, omit_defaults=True):
    """An area that takes effect once in each turn of those whom it covers."""

    area: Area
    covers: tuple[AreaTarget, ...] = ()

    def involves(self) -> list[int]:
        return [*(target.who for target in self.covers), *filter(None, [self.area.caster])]

    def without(self, who: int) -> "Zone":
        return Zone(self.area, tuple(target for target in self.covers if target.who != who))

    def merged(self, part: int, whole: int) -> "Zone":
        """Once a detachment has rejoined its horde."""
        if all(target.who != part for target in self.covers):
            return self
        caught = sum(
            1 if target.member else target.caught or self.area.caught
            for target in self.covers
            if target.who in (part, whole)
        )
        return Zone(self.area, (*self.without(part).without(whole).covers, AreaTarget(whole, caught)))


class RiderHit(Struct, frozen=True, array_like=True):
    """An attack that hit a character and called for a save, so that `rider Ana failed` knows which."""

    target: int
    attacker: int
    attack: str


class TimedRemoval(Struct, frozen=True, array_like=True):
    """Members of a pooled horde whom a spell has removed until a round."""

    horde: int
    count: int
    spell: str
    round: int
    cast_by: int | None = None


class Held(Struct, frozen=True, omit_defaults=True):
    """All that one caster's concentration keeps up."""

    zones: tuple[Zone, ...] = ()
    effects: tuple[tuple[Ref, Effect], ...] = ()
    removed: tuple[tuple[int, int], ...] = ()
    """Each horde or monster that it keeps out of play, and how many of it."""


class FailedSave(Struct, frozen=True, omit_defaults=True):
    """A monster just before it failed a save, so that Legendary Resistance can put it back."""

    ref: Ref
    against: str
    hp: int
    temp_hp: int
    effects: tuple[Effect, ...]
    """Those that it has after a success."""
    spent: tuple[str, ...]
    on_save: DamageTaken | None = None
    held: Held = Held()
    by: int | None = None
    """Who was credited, if the failure killed it."""
