"""What each condition, feature and trait does. The grammar, the rolls and the screen's controls all read this."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.rules.dice import Dice
from hordekeeper.rules.successes import RollMode
from hordekeeper.rules.vocabulary import DAMAGE_TYPES, WEAPON_TYPES, Ability, Condition, DamageType, Edition


class Modifier(Struct, frozen=True):
    melee: RollMode = "flat"
    """On the bearer's own melee attacks."""
    ranged: RollMode = "flat"
    melee_against: RollMode = "flat"
    """On melee attacks against the bearer."""
    ranged_against: RollMode = "flat"
    hinders: tuple[str, ...] = ()
    """Creatures of these types attack the bearer with disadvantage."""
    saves: RollMode = "flat"
    dex_saves: RollMode = "flat"
    wis_saves: RollMode = "flat"
    spell_saves: RollMode = "flat"
    turning_saves: RollMode = "flat"
    """Against Turn Undead."""
    guards_against: tuple[Condition, ...] = ()
    """Saves against these have advantage."""
    fails: tuple[Ability, ...] = ()
    """Saves that fail without a roll."""
    evasion: bool = False
    resists: tuple[DamageType, ...] = ()
    attack_bonus: int = 0
    damage_bonus: int = 0
    damage_dice: Dice | None = None
    save_bonus: int = 0
    dex_save_bonus: int = 0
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


NO_MODIFIER = Modifier()


class EffectKind(Struct, frozen=True):
    name: str
    """An adjective, as it follows "is"."""
    group: Literal["condition", "feature", "other"]
    modifier: Modifier = NO_MODIFIER
    verb: str | None = None
    """The command that gives it. Without one, that is `effect NAME on`, or a spell."""
    ends_quietly: bool = False
    """Whether running out is too routine to mention."""
    prevents: tuple[Condition, ...] = ()
    """No spell, action or hit gives the bearer these. If it `hinders` some creatures, that holds only of theirs."""


AIDED = "aided"
CONCENTRATING = "concentrating"
DEATH_WARDED = "death-warded"
REGENERATING = "regenerating"
SHIELDED = "shielded"
ENERGY_TYPES: tuple[DamageType, ...] = ("acid", "cold", "fire", "lightning", "thunder")

_UP: RollMode = "advantage"
_DOWN: RollMode = "disadvantage"
_CLUMSY = Modifier(melee=_DOWN, ranged=_DOWN)
_EXPOSED = Modifier(melee_against=_UP, ranged_against=_UP)
_CLUMSY_AND_EXPOSED = replace(_EXPOSED, melee=_DOWN, ranged=_DOWN)
_ELUSIVE = Modifier(melee_against=_DOWN, ranged_against=_DOWN)
_STUNNED = replace(_EXPOSED, fails=("str", "dex"), incapacitates=True)
_OTHERWORLDLY = ("aberration", "celestial", "elemental", "fey", "fiend", "undead")


def protected_from(kind: str) -> str:
    return f"protected from {kind}"


def _condition(name: Condition, modifier: Modifier = NO_MODIFIER) -> EffectKind:
    return EffectKind(name, "condition", modifier, verb=name)


# A d4 counts as its average, rounded down.
_KINDS = (
    EffectKind("raging", "feature", Modifier(resists=WEAPON_TYPES, ends_if_incapacitated=True), "rage"),
    EffectKind(
        "dodging", "feature", replace(_ELUSIVE, dex_saves=_UP, ends_if_incapacitated=True, lasts_a_turn=True), "dodge"
    ),
    EffectKind(CONCENTRATING, "feature", Modifier(ends_if_incapacitated=True), "concentrate"),
    EffectKind("reckless", "feature", replace(_EXPOSED, melee=_UP, lasts_a_turn=True), "reckless"),
    EffectKind("blessed", "feature", Modifier(attack_bonus=2, save_bonus=2), "bless"),
    _condition("prone", replace(_CLUMSY, melee_against=_UP, ranged_against=_DOWN)),
    _condition("blinded", _CLUMSY_AND_EXPOSED),
    _condition("charmed"),
    _condition("deafened"),
    _condition("exhaustion"),
    _condition("frightened", _CLUMSY),
    _condition("grappled"),
    _condition("incapacitated", Modifier(incapacitates=True)),
    _condition("invisible", replace(_ELUSIVE, melee=_UP, ranged=_UP)),
    _condition("paralyzed", replace(_STUNNED, helpless=True)),
    _condition("petrified", replace(_STUNNED, resists=DAMAGE_TYPES)),
    _condition("poisoned", _CLUMSY),
    _condition("restrained", replace(_CLUMSY_AND_EXPOSED, dex_saves=_DOWN)),
    _condition("stunned", _STUNNED),
    _condition("unconscious", replace(_STUNNED, helpless=True)),
    EffectKind("advantage", "other", Modifier(melee=_UP, ranged=_UP)),
    EffectKind("disadvantage", "other", _CLUMSY),
    EffectKind(SHIELDED, "other", Modifier(ac_bonus=5, hits_blocked=2, lasts_a_turn=True), ends_quietly=True),
    EffectKind(REGENERATING, "other"),
    EffectKind("baned", "other", Modifier(attack_bonus=-2, save_bonus=-2)),
    EffectKind("banished", "other", Modifier(incapacitates=True)),
    EffectKind("blurred", "other", _ELUSIVE),
    EffectKind("bonded", "other", Modifier(ac_bonus=1, save_bonus=1, resists=DAMAGE_TYPES)),
    EffectKind("dancing", "other", replace(_CLUMSY_AND_EXPOSED, dex_saves=_DOWN)),
    EffectKind("forewarned", "other", replace(_ELUSIVE, melee=_UP, ranged=_UP, saves=_UP)),
    EffectKind("gaseous", "other", Modifier(resists=WEAPON_TYPES)),
    EffectKind("hallowed", "other", replace(_ELUSIVE, saves=_UP)),
    EffectKind("hasted", "other", Modifier(ac_bonus=2, dex_saves=_UP)),
    EffectKind("haunted", "other", _CLUMSY),
    EffectKind("heroic", "other", prevents=("frightened",)),
    EffectKind("hopeful", "other", Modifier(wis_saves=_UP)),
    EffectKind("mind-blanked", "other", prevents=("charmed",)),
    EffectKind("outlined", "other", _EXPOSED),
    *(EffectKind(protected_from(kind), "other", Modifier(resists=(kind,))) for kind in ENERGY_TYPES),
    EffectKind(protected_from("necrotic"), "other", Modifier(resists=("necrotic",))),
    EffectKind(protected_from("poison"), "other", Modifier(resists=("poison",), guards_against=("poisoned",))),
    EffectKind(
        protected_from("evil and good"), "other", Modifier(hinders=_OTHERWORLDLY), prevents=("charmed", "frightened")
    ),
    EffectKind("shielded by faith", "other", Modifier(ac_bonus=2)),
    EffectKind("slowed", "other", Modifier(ac_bonus=-2, dex_save_bonus=-2)),
    EffectKind("stoneskinned", "other", Modifier(resists=WEAPON_TYPES)),
)
EFFECTS: dict[str, EffectKind] = {kind.name: kind for kind in _KINDS}
"""An effect of any other name is only a label."""

EVASION = "Evasion"
TRAITS: dict[str, Modifier] = {
    EVASION: Modifier(evasion=True),
    "Pack Tactics": Modifier(melee=_UP),
    "Magic Resistance": Modifier(spell_saves=_UP),
    "Turn Resistance": Modifier(turning_saves=_UP),
    "Turning Defiance": Modifier(turning_saves=_UP),
    "Brave": Modifier(guards_against=("frightened",)),
    "Dark Devotion": Modifier(guards_against=("charmed", "frightened")),
    "Fey Ancestry": Modifier(guards_against=("charmed",)),
}
"""The traits that change a roll."""


def modifier_of(effect: str) -> Modifier:
    return EFFECTS[effect].modifier if effect in EFFECTS else NO_MODIFIER


def concentration_dc(damage: int, edition: Edition) -> int:
    dc = max(10, damage // 2)
    return min(dc, 30) if edition == "2024" else dc
