"""Every rule that acts through hooks. They start a turn in this order, and end it in the reverse."""

from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.mechanics import (
    concentration,
    dying,
    extra_damage,
    reminders,
    repeated_saves,
    timers,
    undead_fortitude,
    zones,
)
from hordekeeper.fight.monsters import (
    legendary_actions,
    legendary_resistance,
    prompts,
    recharge,
    regeneration,
    riders,
    spending,
)
from hordekeeper.fight.set_pieces import SET_PIECES

RULES: list[Rule] = [
    spending.RULE,
    legendary_actions.RULE,
    timers.RULE,
    repeated_saves.RULE,
    concentration.RULE,
    dying.RULE,
    regeneration.RULE,
    recharge.RULE,
    riders.RULE,
    zones.RULE,
    extra_damage.RULE,
    undead_fortitude.RULE,
    prompts.RULE,
    legendary_resistance.RULE,
    reminders.RULE,
    *SET_PIECES,
]
