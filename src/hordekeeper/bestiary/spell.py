"""A spell, or a feature that works like one."""

from typing import Literal

from msgspec import Struct

from hordekeeper.bestiary.statblock import Until
from hordekeeper.rules.areas import Shape, Size
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import Ability, Condition, DamageType

Trigger = Literal[
    "cast",
    "ends",
    "turn start",
    "turn end",
    "attacks",
    "casts",
    "is attacked",
    "is hit",
    "is targeted",
    "is affected",
    "is healed",
    "takes damage",
    "magic weapon",
    "falls",
    DamageType,
]
"""What happens to a spell or to its bearer. `is targeted` is by a harmful spell, `is affected` is gaining an effect,
`magic weapon` and a type are damage taken, and `falls` is the death of one of a group."""

TURN_UNDEAD = "Turn Undead"


class Prompt(Struct, frozen=True, omit_defaults=True):
    """The part of a spell that the fight does not apply, and when to name it."""

    at: tuple[Trigger, ...]
    text: str
    offers: tuple[tuple[str, str], ...] = ()
    """Each a label, and a command with slots such as `{who}`."""


class Lingering(Struct, frozen=True, omit_defaults=True):
    """How a spell acts as a zone."""

    when: Literal["start", "end"] = "start"
    """The point in the horde's turn at which it takes effect."""
    save: bool = True
    """Whether those later turns allow a save."""
    on_cast: bool = False
    """Whether it also takes effect, with a save, as it is cast."""


class Upcast(Struct, frozen=True, omit_defaults=True):
    """What each higher slot adds. A cantrip gains it at levels 5, 11 and 17."""

    dice: Dice | None = None
    """Added to the first part of the damage, or to the healing or other hit points."""
    targets: int = 0
    every: int = 1
    """The levels that it takes for each gain."""
    each_part: bool = False
    """Whether the dice are added to every part of the damage, as in the 2024 Flame Strike."""


class Spell(Struct, frozen=True, omit_defaults=True):
    name: str
    shape: Shape | None = None
    """None for a spell that picks its targets."""
    feet: int = 0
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
    """Whether its roll is the hit points that it affects, and not damage (2014 Sleep and Color Spray)."""
    classic_size: Size | None = None
    """Where the classic rules name another size than its shape gives."""
    is_spell: bool = True
    """False for Turn Undead, against which Magic Resistance is no help."""
    level: int | None = None
    """0 for a cantrip. None for what is no spell, and for spells that release 1.0.0 stored."""
    targets: int = 1
    """How many creatures it picks, or how many darts or rays it has. 0 is any number."""
    darts: bool = False
    """Whether several of those may go to one creature, each a hit of its own."""
    attack: Literal["melee", "ranged"] | None = None
    healing: Dice | None = None
    temp_hp: Dice | None = None
    adds_modifier: bool = False
    """Whether the caster's ability modifier is added to the roll."""
    effect: str | None = None
    """What it gives that is no condition, as an adjective: `blessed`, `hasted`."""
    save_ends: bool = False
    """Whether the save is repeated at the end of each of the target's turns."""
    damage_ends: bool = False
    """Whether any damage to a target ends it for that target."""
    repeated_save: Ability | None = None
    """The save that ends it, where it allows none at first."""
    most_hp: int | None = None
    """A power word works only on a creature with no more hit points than this. Any other takes the damage, if any."""
    kills: bool = False
    rounds: int | None = None
    """How long its condition or effect lasts, if that is ten minutes or less."""
    until: Until | None = None
    """When one round is up, if not at the end of the caster's next turn."""
    worsens_to: Condition | None = None
    """What follows when a second save fails, at the end of the target's next turn. A success ends the spell."""
    ends: tuple[str, ...] = ()
    """The conditions and effects that it cures."""
    ends_one: bool = False
    """Whether the caster must choose among those."""
    stabilizes: bool = False
    max_hp: Dice | None = None
    """Added to hit points and to their maximum."""
    upcast: Upcast | None = None
    casting_time: Literal["action", "bonus action", "reaction", "longer"] = "action"
    reminder: str = ""
    """One line on whatever it does beyond these figures."""
    prompt: Prompt | None = None
