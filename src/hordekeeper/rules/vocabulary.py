"""The game's closed lists of words."""

from typing import Literal, get_args

Edition = Literal["2014", "2024"]
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
Quality = Literal["magic", "silver", "adamantine", "critical"]
Condition = Literal[
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
]  # fmt: skip

EDITIONS: tuple[Edition, ...] = get_args(Edition)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
WEAPON_TYPES: tuple[DamageType, ...] = ("bludgeoning", "piercing", "slashing")
QUALITIES: tuple[Quality, ...] = get_args(Quality)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
CREATURE_TYPES = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey",
    "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip
ABILITIES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
