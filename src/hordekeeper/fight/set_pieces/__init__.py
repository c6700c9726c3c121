"""Rules that give a fight a goal, a clock or a rout, one a file."""

from hordekeeper.fight.set_pieces import goals, morale, waves

SET_PIECES = [waves.RULE, morale.RULE, goals.RULE]
