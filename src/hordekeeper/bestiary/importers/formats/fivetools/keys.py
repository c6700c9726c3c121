"""5etools' key for each of the figures and sections that other formats name otherwise."""

from hordekeeper.bestiary.sections import ACTIONS, BONUS_ACTIONS, LAIR, LEGENDARY, MYTHIC, REACTIONS, TRAITS

LISTS = {
    TRAITS: "trait",
    ACTIONS: "action",
    BONUS_ACTIONS: "bonus",
    REACTIONS: "reaction",
    LEGENDARY: "legendary",
    MYTHIC: "mythic",
    LAIR: "lair",
}
KEYS = {
    "saves": "save",
    "skills": "skill",
    "immunities": "immune",
    "resistances": "resist",
    "vulnerabilities": "vulnerable",
    "condition_immunities": "conditionImmune",
    **LISTS,
}
