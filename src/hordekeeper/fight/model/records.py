"""The GM's options for a roll, and the areas that a fight keeps."""

from msgspec import Struct

from hordekeeper.bestiary.spell import Spell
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


class Area(Struct, frozen=True, omit_defaults=True, rename={"options": "call"}):
    """A spell, or a plain area, as the GM called it."""

    spell: Spell
    caught: int
    dc: int | None = None
    options: RollOptions = RollOptions()
    heroic: bool = False
    destroys: bool = False
    caster: int | None = None


class Zone(Struct, frozen=True):
    """An area that takes effect once in each of a horde's turns."""

    area: Area
    horde: int
