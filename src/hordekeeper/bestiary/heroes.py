"""A typical member of each class at each level, from the model-made builds in `data/heroes.toml`."""

from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec import Struct, convert

from hordekeeper.bestiary.statblock import Attack, ExtraDamage, KnownSpell, Saves, Spellcasting
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import ABILITIES, Ability, DamageType

ClassName = Literal[
    "barbarian", "bard", "cleric", "druid", "fighter", "monk",
    "paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard",
]  # fmt: skip
CLASSES: tuple[ClassName, ...] = get_args(ClassName)

MAGIC_WEAPON_LEVELS = (7, 13, 19)
"""From these levels a typical hero has a +1, a +2 and a +3 weapon or wand."""

_Caster = Literal["full", "half", "pact"]
# For each spell level, the caster levels at which a full caster gains a slot of it.
_SLOT_GAINS = ((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,))
_PACT_SLOT_GAINS = (1, 2, 11, 17)
HIGHEST_PACT_SLOT = 5


class ClassFeatures(Struct, frozen=True):
    """The features that decide fights. Sneak Attack is part of the attack, and Turn Undead is among the spells."""

    rage_damage: int = 0
    action_surges: int = 0
    second_winds: int = 0
    smite: bool = False
    lay_on_hands: int = 0
    """The hit points in its pool."""
    aura: int = 0
    """The bonus to saves from Aura of Protection."""
    evasion: bool = False


class Hero(Struct, frozen=True):
    class_name: ClassName
    level: int
    hp: int
    ac: int
    initiative: int
    saves: Saves
    attack: Attack
    attacks: int
    spellcasting: Spellcasting | None
    features: ClassFeatures

    @property
    def dc(self) -> int | None:
        return self.spellcasting.dc if self.spellcasting else None


class _Build(Struct):
    """One class of the data file, at one level."""

    hit_die: int
    ability: Ability
    proficient: list[Ability]
    ac: int
    attack: str
    damage: str
    damage_type: DamageType
    reach: Literal["melee", "ranged"] = "melee"
    attacks: int = 1
    to_hit: int = 0
    cantrip: bool = False
    """A cantrip is magical, and does not add the ability modifier to its damage."""
    sneak_attack: bool = False
    first_hit: str = ""
    """Dice that the SRD's subclass adds once a turn."""
    radiant_strikes: bool = False
    caster: _Caster | None = None
    casting_ability: Ability | None = None
    spells: list[list[str]] = []
    turn_undead: int = 0
    rage_damage: int = 0
    action_surges: int = 0
    second_winds: int = 0
    smite: bool = False
    lay_on_hands: bool = False
    aura: bool = False
    evasion: bool = False


@cache
def hero(class_name: ClassName, level: int) -> Hero:
    """For levels 1 to 20."""
    figures = {key: _at_level(value, level) for key, value in _builds()[class_name].items()}
    build = convert(figures, _Build)
    modifiers: dict[Ability, int] = {ability: figures.get(ability, 0) for ability in ABILITIES}
    saves = modifiers | {ability: modifiers[ability] + proficiency(level) for ability in build.proficient}
    later_levels = (level - 1) * (build.hit_die // 2 + 1)
    return Hero(
        class_name,
        level,
        hp=build.hit_die + later_levels + level * modifiers["con"],
        ac=build.ac,
        initiative=modifiers["dex"],
        saves=convert(saves, Saves),
        attack=_attack(build, level, modifiers[build.ability]),
        attacks=build.attacks,
        spellcasting=_spellcasting(build, level, modifiers[build.casting_ability or build.ability]),
        features=ClassFeatures(
            build.rage_damage,
            build.action_surges,
            build.second_winds,
            build.smite,
            lay_on_hands=5 * level if build.lay_on_hands else 0,
            aura=modifiers["cha"] if build.aura else 0,
            evasion=build.evasion,
        ),
    )


def turnings_in_2014(level: int) -> int:
    """A cleric's uses of Turn Undead. The builds have those of 2024."""
    return _gained((2, 6, 18), level)


def proficiency(level: int) -> int:
    return 2 + (level - 1) // 4


@cache
def _builds() -> dict[str, dict[str, Any]]:
    import tomllib  # only a party with classes pays for this import

    return tomllib.loads((Path(__file__).parent / "data" / "heroes.toml").read_text("utf-8"))


def _at_level(value: Any, level: int) -> Any:
    if not isinstance(value, dict):
        return value
    return value[max((start for start in value if int(start) <= level), key=int)]


def _attack(build: _Build, level: int, modifier: int) -> Attack:
    magic, dice = _gained(MAGIC_WEAPON_LEVELS, level), Dice.parse(build.damage)
    parts = [Part(dice if build.cantrip else dice + Dice(modifier + magic), build.damage_type)]
    if build.radiant_strikes:
        parts.append(Part(Dice(0, ((1, 8),)), "radiant"))
    damage = Damage(tuple(parts), ("magic",) if build.cantrip or magic else ())
    extras = []
    added = {"Sneak Attack": f"{(level + 1) // 2}d6" if build.sneak_attack else "", "Subclass": build.first_hit}
    for source, more in added.items():
        if more:
            extra = Damage((Part(Dice.parse(more), build.damage_type),), damage.qualities)
            extras.append(ExtraDamage(extra, "ally", source, once_a_turn=True))
    bonus = proficiency(level) + modifier + magic + build.to_hit
    return Attack(build.attack, bonus, damage, build.reach, extras=tuple(extras))


def _spellcasting(build: _Build, level: int, modifier: int) -> Spellcasting | None:
    if build.caster is None:
        return None
    slots = _slots(build.caster, level)
    spells = [KnownSpell(name, slot=slot) for slot, names in enumerate(build.spells[: len(slots)], 1) for name in names]
    if build.turn_undead:
        spells.append(KnownSpell("Turn Undead", per_day=build.turn_undead))
    bonus = proficiency(level) + modifier
    return Spellcasting(tuple(spells), 8 + bonus, bonus, slots, level, modifier)


def _slots(caster: _Caster, level: int) -> tuple[int, ...]:
    caster_level = (level + 1) // 2 if caster == "half" else level
    slots = [_gained(gains, caster_level) for gains in _SLOT_GAINS if gains[0] <= caster_level]
    if caster != "pact":
        return tuple(slots)
    # A warlock's slots are all of one level, and each Mystic Arcanum counts as one slot above it.
    pact_level = min(len(slots), HIGHEST_PACT_SLOT)
    arcana = len(slots) - pact_level
    return (*[0] * (pact_level - 1), _gained(_PACT_SLOT_GAINS, level), *[1] * arcana)


def _gained(gains: tuple[int, ...], level: int) -> int:
    return len([gain for gain in gains if gain <= level])
