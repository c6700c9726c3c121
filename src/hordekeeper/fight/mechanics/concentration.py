"""Concentration."""

from hordekeeper.fight.actions.effects import end_unsustained_effects
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules.effects import CONCENTRATING


def _in_play(fight: Fight) -> bool:
    return any(one.has(CONCENTRATING) for one in fight.combatants)


RULE = Rule("Concentration", _in_play, after_change=lambda step, before: end_unsustained_effects(step))
