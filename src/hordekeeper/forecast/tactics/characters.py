"""Filling in what the GM has not typed for a character."""

from itertools import cycle

from msgspec.structs import replace

from hordekeeper.bestiary.heroes import ClassName, Hero, hero
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.effects import BONUS, Bonus, Effect
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import limits
from hordekeeper.rules.defences import Defence
from hordekeeper.rules.effects import modifier_of

USUAL_PARTY: tuple[ClassName, ...] = ("fighter", "cleric", "wizard", "rogue")
_RAGING = "raging"


def dealt_classes(fight: Fight) -> dict[int, ClassName]:
    """A class for each character who has a level, but no class and no attack. One who `casts` is a wizard."""
    in_turn = cycle(USUAL_PARTY)
    blank = [one for one in fight.characters if one.level and not one.class_name and not one.attack]
    return {one.id: "wizard" if one.casts else next(in_turn) for one in blank}


def filled(one: Character, dealt: ClassName | None) -> Character:
    casts = tuple(replace(casting, times=min(casting.times, limits.USES)) for casting in one.casts)
    one = replace(one, class_name=one.class_name or dealt, casts=casts)
    if one.hero:
        return _as_hero(one, one.hero)
    return _as_average(one, one.level) if one.level else one


def average_save(level: int) -> int:
    """Over the six abilities of the usual party."""
    saves = [hero(class_name, level).saves for class_name in USUAL_PARTY]
    return round(sum(one.str_ + one.dex + one.con + one.int_ + one.wis + one.cha for one in saves) / (6 * len(saves)))


def _as_hero(one: Character, typical: Hero) -> Character:
    one = _with_figures(one, typical.hp, typical.ac, typical.dc)
    rage = typical.features.rage_damage
    if one.attack is None:
        attack = replace(typical.attack, damage=typical.attack.damage.plus(rage))
        one = replace(one, attack=attack, attacks=typical.attacks)
    if rage:  # a barbarian rages again whenever it ends, so it is as good as a resistance
        resistant = (*one.own_defences.resistant, Defence(modifier_of(_RAGING).resists, source=_RAGING))
        one = replace(one, own_defences=replace(one.own_defences, resistant=resistant))
    return one


def _as_average(one: Character, level: int) -> Character:
    """With an attack of its own and no class, it gains no spell and no feature."""
    usual = [hero(class_name, level) for class_name in USUAL_PARTY]
    hp, ac = (sum(figures) // len(usual) for figures in zip(*((each.hp, each.ac) for each in usual), strict=True))
    one = _with_figures(one, hp, ac, hero("wizard", level).dc)
    return replace(one, effects=(*one.effects, Effect(BONUS, bonus=Bonus(save=average_save(level)))))


def _with_figures(one: Character, hp: int, ac: int, dc: int | None) -> Character:
    return replace(
        one,
        hp=hp if one.hp is None else one.hp,
        max_hp=one.max_hp or hp,
        ac=ac if one.ac is None else one.ac,
        dc=dc if one.dc is None else one.dc,
    )
