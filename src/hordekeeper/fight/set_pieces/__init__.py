"""Rules that give a fight a goal, a clock or a rout, one a file."""

from hordekeeper.fight.set_pieces import goals, losses, morale, schedule, waves

SET_PIECES = [losses.RULE, waves.RULE, schedule.RULE, morale.RULE, goals.RULE]
