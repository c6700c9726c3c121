"""Exact odds of the kills from an area, on a horde that is unhurt."""

from collections import defaultdict
from functools import reduce

import numpy as np
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import limits
from hordekeeper.forecast.areas import Save, disables, hurts
from hordekeeper.forecast.blows import DamageRolls, parts
from hordekeeper.forecast.distribution import Distribution, mixture
from hordekeeper.forecast.landing import fortitude
from hordekeeper.forecast.odds import STANDARD, Odds, Outcomes, horde_of, successes, with_mode
from hordekeeper.forecast.preparation import REAL_DICE
from hordekeeper.language.wording.words import capital, counted
from hordekeeper.rules.areas import lethal_damage, settle_area
from hordekeeper.rules.effects import fortitude_dc
from hordekeeper.rules.settings import Method, Settings
from hordekeeper.rules.successes import WHOLE, needed_to_save, true_rate
from hordekeeper.rules.tally import hit_points_each

_NO_DAMAGE = DamageRolls(np.ones(1), np.zeros(1, np.int64), np.zeros(1, np.int64))


def area_odds(area: Area, block: StatBlock, *, settings: Settings = STANDARD) -> Odds:
    """How many of those caught are slain or removed. The shortcuts pool the damage, and real dice track each one."""
    spell, horde = area.spell, horde_of(block, limits.CAUGHT.check(area.caught))
    if spell.hit_point_pool or not (spell.damage or spell.removes):
        raise IllegalError(f"Odds are for areas that deal damage or remove those who fail a save, unlike {spell.name}.")
    save = Save.against(area, horde, settings)
    if save and save.needed is None:
        raise MissingFigureError(f"What is the DC of the save against {spell.name}?")
    rolls = (
        reduce(_together, parts(spell.damage, horde.defences)) if spell.damage and hurts(spell, horde) else _NO_DAMAGE
    )
    rolls = rolls._replace(halved=rolls.halved * spell.half)
    methods: tuple[Method, ...] = ("quarter", "twice", "odds", "mob", "dice")
    pooled = {method: _pooled(area, horde, rolls, replace(settings, rolls=method)) for method in methods}
    deals = f" for {spell.damage}" if spell.damage else ""
    saves = f"saving on a roll of {save.needed} or more{with_mode(save.mode)}" if save else "with no save"
    about = f"{capital(spell.name)}{deals} catches {counted(area.caught, 'monster')} of {block.hp:,} hp, {saves}"
    return Odds(_tracked(area, horde, rolls, save), pooled, "kills", about)


def _together(first: DamageRolls, second: DamageRolls) -> DamageRolls:
    limits.TOTALS.check(len(first.chances) * len(second.chances))
    dealt = np.stack([np.add.outer(first.full, second.full).ravel(), np.add.outer(first.halved, second.halved).ravel()])
    (full, halved), places = np.unique(dealt, axis=1, return_inverse=True)
    chances = np.bincount(places.ravel(), np.outer(first.chances, second.chances).ravel())
    return DamageRolls(chances.astype(float), full, halved)


def _pooled(area: Area, horde: Horde, rolls: DamageRolls, settings: Settings) -> Outcomes:
    save, chances = Save.against(area, horde, settings), np.zeros(area.caught + 1)
    saves = successes(save.method, area.caught, *save[1:], settings) if save else Outcomes(np.zeros(1, int), np.ones(1))
    caught, hp = np.full(len(rolls.chances), area.caught), hit_points_each(horde.block.hp, settings)
    for saved, chance in zip(saves.totals.tolist(), saves.chances.tolist(), strict=True):
        groups = (caught - saved, rolls.full), (caught * 0 + saved, rolls.halved)
        kills, _ = settle_area(caught, caught * 0, *groups, hp, settings)
        out = np.maximum(kills, (caught - saved) * disables(area.spell, horde))
        chances += np.bincount(out, rolls.chances * chance, len(chances))
    return Outcomes(np.arange(len(chances)), chances)


def _tracked(area: Area, horde: Horde, rolls: DamageRolls, save: Save | None) -> Distribution:
    """Once the damage is rolled, each monster falls by itself and with the same chance."""
    saves = true_rate(save.needed, save.mode) / WHOLE if save and save.needed else 0
    bonus = fortitude(Fight(settings=REAL_DICE), horde, area.spell.damage) if area.spell.damage else None

    def falls(dealt: int, *, failed: bool) -> float:
        if failed and disables(area.spell, horde):
            return 1
        if dealt < lethal_damage(horde.block.hp, REAL_DICE, failed=failed):
            return 0
        return 1 if bonus is None else 1 - true_rate(needed_to_save(fortitude_dc(dealt), bonus), "flat") / WHOLE

    cases: defaultdict[float, float] = defaultdict(float)
    for chance, full, halved in zip(*(column.tolist() for column in rolls), strict=True):
        cases[min(1, (1 - saves) * falls(full, failed=True) + saves * falls(halved, failed=False))] += chance
    fallen = ((Distribution(0, np.array([1 - each, each])).times(area.caught), odds) for each, odds in cases.items())
    return Distribution.of(*mixture(fallen))
