"""The headings under which a stat block's passages stand."""

TRAITS = "Traits"
ACTIONS = "Actions"
BONUS_ACTIONS = "Bonus Actions"
REACTIONS = "Reactions"
LEGENDARY = "Legendary Actions"
MYTHIC = "Mythic Actions"
LAIR = "Lair Actions"

SECTIONS = (TRAITS, ACTIONS, BONUS_ACTIONS, REACTIONS, LEGENDARY, MYTHIC, LAIR)
