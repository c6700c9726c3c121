"""A monster from its challenge rating alone, by the Lazy GM's monster builder (see NOTICE)."""

from typing import NamedTuple

from hordekeeper.bestiary.statblock import Attack, Feature, StatBlock
from hordekeeper.errors import MalformedError
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice

_ATTACK = "Strike"


class _Figures(NamedTuple):
    ac_and_dc: int
    hp: int
    bonus: int
    attacks: int
    damage: str


_BY_RATING = {
    "0": _Figures(10, 3, 2, 1, "1d4"),
    "1/8": _Figures(11, 9, 3, 1, "1d6+1"),
    "1/4": _Figures(11, 13, 3, 1, "1d6+2"),
    "1/2": _Figures(12, 22, 4, 2, "1d4+2"),
    "1": _Figures(12, 33, 5, 2, "1d8+2"),
    "2": _Figures(13, 45, 5, 2, "2d6+2"),
    "3": _Figures(13, 65, 5, 2, "2d8+3"),
    "4": _Figures(14, 84, 6, 2, "3d8+1"),
    "5": _Figures(15, 95, 7, 3, "3d6+2"),
    "6": _Figures(15, 112, 7, 3, "3d6+4"),
    "7": _Figures(15, 130, 7, 3, "3d8+3"),
    "8": _Figures(15, 136, 7, 3, "3d10+2"),
    "9": _Figures(16, 145, 8, 3, "3d10+3"),
    "10": _Figures(17, 155, 9, 4, "3d8+3"),
    "11": _Figures(17, 165, 9, 4, "3d10+2"),
    "12": _Figures(17, 175, 9, 4, "3d10+3"),
    "13": _Figures(18, 184, 10, 4, "4d8+3"),
    "14": _Figures(19, 196, 11, 4, "4d10"),
    "15": _Figures(19, 210, 11, 5, "3d10+3"),
    "16": _Figures(19, 229, 11, 5, "4d8+3"),
    "17": _Figures(20, 246, 12, 5, "3d12+3"),
    "18": _Figures(21, 266, 13, 5, "4d10+1"),
    "19": _Figures(21, 285, 13, 5, "4d10+2"),
    "20": _Figures(21, 300, 13, 5, "4d12"),
    "21": _Figures(22, 325, 14, 5, "4d12+4"),
    "22": _Figures(23, 350, 15, 5, "4d12+8"),
    "23": _Figures(23, 375, 15, 5, "6d10+4"),
    "24": _Figures(23, 400, 15, 5, "6d10+8"),
    "25": _Figures(24, 430, 16, 5, "6d10+11"),
    "26": _Figures(25, 460, 17, 5, "6d10+15"),
    "27": _Figures(25, 490, 17, 5, "6d10+19"),
    "28": _Figures(25, 540, 17, 5, "6d10+22"),
    "29": _Figures(26, 600, 18, 5, "6d10+26"),
    "30": _Figures(27, 666, 19, 5, "6d10+29"),
}


def from_challenge(name: str, cr: str) -> StatBlock:
    """`cr` is as printed: `1/4`, `5`."""
    if cr not in _BY_RATING:
        raise MalformedError(f"“{cr}” is not a challenge rating. Give 0, 1/8, 1/4, 1/2, or 1 to 30.")
    figures = _BY_RATING[cr]
    damage = Damage((Part(Dice.parse(figures.damage)),))
    routine = ((_ATTACK, figures.attacks),) if figures.attacks > 1 else ()
    reminder = f"Use DC {figures.ac_and_dc} for its effects, and {figures.bonus:+} for what it is good at."
    actions = ("Multiattack", _ATTACK) if routine else (_ATTACK,)
    return StatBlock(
        name,
        figures.hp,
        ac=figures.ac_and_dc,
        cr=cr,
        attacks=(Attack(_ATTACK, figures.bonus, damage),),
        multiattack=routine,
        traits=("Improvised",),
        features=(Feature("Improvised", reminder=reminder), *(Feature(action, "action") for action in actions)),
    )
