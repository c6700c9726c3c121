"""Figures for a character of whom only the level is known.

They are a model-made estimate of a middling adventurer, worked out from the 5e rules and not surveyed from play.
"""

from typing import NamedTuple

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice


class Typical(NamedTuple):
    hp: int
    ac: int
    dc: int
    attack: Attack
    attacks: int


def typical(level: int) -> Typical:
    proficiency = 2 + (level - 1) // 4
    ability = 3 + (level >= 4) + (level >= 8)
    # A d8 weapon, and a d6 more with each tier for what a class adds: a smite, a sneak attack, a stronger cantrip.
    extra = 1 + (level >= 11) + (level >= 17)
    damage = Damage((Part(Dice(ability, ((1, 8), (extra, 6)))),))
    return Typical(
        hp=3 + 7 * level,  # a d8 hit die and +2 Constitution
        ac=15 + (level >= 5) + (level >= 11) + (level >= 17),
        dc=8 + proficiency + ability,
        attack=Attack("Attack", proficiency + ability, damage),
        attacks=1 + (level >= 5),
    )
