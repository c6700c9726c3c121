"""What keeps a forecast's time and memory in bounds, however large the fight."""

from hordekeeper.rules.limits import Limit

ROUNDS = 200
"""A fight that lasts longer is cut off."""
STEPS = 100_000
"""So is one that has taken this many steps. A step is about the work of landing one hit in every fight at once."""
STEPS_IN_A_SEARCH = 20_000
"""In sizing, and in trying changes."""
USES = 2_000
"""Of one spell or feature: more than a fight can spend before it is cut off."""

FIGHTS = Limit(10_000_000, "fights in a forecast")
ROUND_STEPS = Limit(20_000, "hits or turns that a forecast settles one at a time in a round")
CAUGHT = Limit(500, "monsters with their own hit points in one area of a forecast")
HIT = Limit(1_000_000_000, "damage from one hit in a forecast")
TOTALS = Limit(2_000_000, "different totals in exact odds")
MIXED_ROLLS = Limit(100_000, "ways to roll a hit of several weapon types against `reduce`")
