"""What each condition, feature and trait does, as data for the fight to read."""

from msgspec import Struct

from hordekeeper.rules.dice import Dice
from hordekeeper.rules.numbers import Whole
from hordekeeper.rules.successes import RollMode
from hordekeeper.rules.vocabulary import DAMAGE_TYPES, WEAPON_TYPES, Ability, DamageType


class Modifier(Struct, frozen=True):
    melee: RollMode = "flat"
    """On the bearer's own melee attacks."""
    ranged: RollMode = "flat"
    melee_against: RollMode = "flat"
    """On melee attacks against the bearer."""
    ranged_against: RollMode = "flat"
    dex_saves: RollMode = "flat"
    spell_saves: RollMode = "flat"
    fails: tuple[Ability, ...] = ()
    """Saves that fail without a roll."""
    resists: tuple[DamageType, ...] = ()
    attack_bonus: int = 0
    damage_bonus: int = 0
    damage_dice: Dice | None = None
    save_bonus: int = 0
    ac_bonus: int = 0
    hits_blocked: int = 0
    """Taken from each volley under `quarter`, in place of its `ac_bonus`."""
    incapacitates: bool = False
    helpless: bool = False
    """Rolled melee hits on the bearer are critical."""
    ends_if_incapacitated: bool = False
    """Ends when the bearer drops or is incapacitated."""
    lasts_a_turn: bool = False
    """Ends at the start of the bearer's next turn."""
    fortitude: bool = False
    """A Constitution save can leave the bearer at 1 hit point."""


def _out_cold(*, helpless: bool = False, resists: tuple[DamageType, ...] = ()) -> Modifier:
    return Modifier(
        melee_against="advantage",
        ranged_against="advantage",
        fails=("str", "dex"),
        incapacitates=True,
        helpless=helpless,
        resists=resists,
    )


CONCENTRATING = "concentrating"
SHIELDED = "shielded"
_UP: RollMode = "advantage"
_DOWN: RollMode = "disadvantage"

MODIFIERS: dict[str, Modifier] = {
    "blinded": Modifier(melee=_DOWN, ranged=_DOWN, melee_against=_UP, ranged_against=_UP),
    "frightened": Modifier(melee=_DOWN, ranged=_DOWN),
    "incapacitated": Modifier(incapacitates=True),
    "invisible": Modifier(melee=_UP, ranged=_UP, melee_against=_DOWN, ranged_against=_DOWN),
    "paralyzed": _out_cold(helpless=True),
    "petrified": _out_cold(resists=DAMAGE_TYPES),
    "poisoned": Modifier(melee=_DOWN, ranged=_DOWN),
    "prone": Modifier(melee=_DOWN, ranged=_DOWN, melee_against=_UP, ranged_against=_DOWN),
    "restrained": Modifier(melee=_DOWN, ranged=_DOWN, melee_against=_UP, ranged_against=_UP, dex_saves=_DOWN),
    "stunned": _out_cold(),
    "unconscious": _out_cold(helpless=True),
    "raging": Modifier(resists=WEAPON_TYPES, ends_if_incapacitated=True),
    "dodging": Modifier(
        melee_against=_DOWN, ranged_against=_DOWN, dex_saves=_UP, ends_if_incapacitated=True, lasts_a_turn=True
    ),
    "reckless": Modifier(melee=_UP, melee_against=_UP, ranged_against=_UP, lasts_a_turn=True),
    CONCENTRATING: Modifier(ends_if_incapacitated=True),
    SHIELDED: Modifier(ac_bonus=5, hits_blocked=2, lasts_a_turn=True),
    "blessed": Modifier(attack_bonus=2, save_bonus=2),  # the average of its d4, rounded down
    "advantage": Modifier(melee=_UP, ranged=_UP),
    "disadvantage": Modifier(melee=_DOWN, ranged=_DOWN),
    "Pack Tactics": Modifier(melee=_UP),
    "Magic Resistance": Modifier(spell_saves=_UP),
    "Undead Fortitude": Modifier(fortitude=True),
}


def concentration_dc(damage: int) -> int:
    return max(10, damage // 2)


def fortitude_dc(damage: Whole) -> Whole:
    return 5 + damage
