"""Every rule that acts through hooks. They start a turn in this order, and end it in the reverse."""

from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.mechanics import (
    concentration,
    dying,
    extra_damage,
    legendary,
    recharge,
    reminders,
    timers,
    undead_fortitude,
    zones,
)
from hordekeeper.fight.set_pieces import SET_PIECES

RULES: list[Rule] = [
    legendary.RULE,
    timers.RULE,
    concentration.RULE,
    dying.RULE,
    recharge.RULE,
    zones.RULE,
    extra_damage.RULE,
    undead_fortitude.RULE,
    reminders.RULE,
    *SET_PIECES,
]
