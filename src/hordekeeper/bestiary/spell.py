"""An area spell, or a feature that works like one."""

from typing import Literal

from msgspec import Struct

from hordekeeper.rules.areas import Shape, Size
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.vocabulary import Ability, Condition


class Lingering(Struct, frozen=True, omit_defaults=True):
    """How a spell acts as a zone."""

    when: Literal["start", "end"] = "start"
    """The point in the horde's turn at which it bites."""
    save: bool = True
    """Whether those later bites allow a save."""
    on_cast: bool = False
    """Whether it also bites, with a save, as it is cast."""


class Spell(Struct, frozen=True, omit_defaults=True):
    name: str
    shape: Shape
    feet: int
    save: Ability | None = None
    damage: Damage | None = None
    """At its lowest level."""
    half: bool = False
    """Whether a success takes half the damage, and not none."""
    condition: Condition | None = None
    """What those who fail suffer."""
    removes: bool = False
    """Whether those who fail are out of the fight."""
    spares: tuple[Condition, ...] = ()
    """A creature immune to any of these is untouched by the condition and is not removed."""
    spares_types: tuple[str, ...] = ()
    only_types: tuple[str, ...] = ()
    concentration: bool = False
    lingers: Lingering | None = None
    hit_point_pool: bool = False
    """Whether its roll is the hit points that it puts to sleep, and not damage (2014 Sleep)."""
    classic_size: Size | None = None
    """Where the classic rules name another size than its shape gives."""
    is_spell: bool = True
    """False for Turn Undead, against which Magic Resistance is no help."""
