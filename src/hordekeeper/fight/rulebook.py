"""Every rule that acts through hooks. They start a turn in this order, and end it in the reverse."""

from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.mechanics import (
    concentration,
    death_ward,
    dying,
    extra_damage,
    hit_point_maximum,
    reminders,
    repeated_saves,
    spell_attacks,
    spell_prompts,
    timed_removals,
    timers,
    turn_undead,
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
    turn_undead.RULE,
    dying.RULE,
    death_ward.RULE,
    regeneration.RULE,
    recharge.RULE,
    riders.RULE,
    spell_attacks.RULE,
    zones.RULE,
    extra_damage.RULE,
    undead_fortitude.RULE,
    prompts.RULE,
    spell_prompts.RULE,
    hit_point_maximum.RULE,
    legendary_resistance.RULE,
    timed_removals.RULE,
    reminders.RULE,
    *SET_PIECES,
]
