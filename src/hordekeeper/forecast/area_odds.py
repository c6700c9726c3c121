"""Exact odds of the kills from an area, on a horde that is unhurt."""

from collections import defaultdict
from functools import reduce

import numpy as np
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight.hooks import survival_save
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.resolving.save_profile import Portion, SaveProfile, save_profile
from hordekeeper.fight.spells.profile import disables, hurts
from hordekeeper.forecast import limits
from hordekeeper.forecast.exact.damage import DamageRolls, parts
from hordekeeper.forecast.exact.distribution import Distribution, Ints, mixture
from hordekeeper.forecast.odds import STANDARD, Odds, Outcomes, horde_of, successes, with_mode
from hordekeeper.forecast.tactics.preparation import REAL_DICE
from hordekeeper.language.wording.words import capital, counted
from hordekeeper.rules.areas import lethal_damage, settle_area
from hordekeeper.rules.settings import Method, Settings
from hordekeeper.rules.successes import WHOLE, needed_to_save, true_rate
from hordekeeper.rules.tally import hit_points_each

_METHODS: tuple[Method, ...] = ("quarter", "twice", "odds", "mob", "dice")
_NO_DAMAGE = DamageRolls(np.ones(1), np.zeros(1, np.int64), np.zeros(1, np.int64))
_NOBODY = Outcomes(np.zeros(1, np.int64), np.ones(1))


def area_odds(area: Area, block: StatBlock, *, settings: Settings = STANDARD) -> Odds:
    """How many of those caught are slain or removed. The shortcuts pool the damage, and real dice track each one."""
    spell, horde = area.spell, horde_of(block, limits.CAUGHT.check(area.caught))
    if spell.hit_point_pool or not (spell.damage or spell.removes):
        raise IllegalError(f"Odds are for areas that deal damage or remove those who fail a save, unlike {spell.name}.")
    save = _save(area, horde, settings)
    if save and save.needed is None:
        raise MissingFigureError(f"What is the DC of the save against {spell.name}?")
    rolls = _NO_DAMAGE
    if spell.damage and hurts(spell, horde):
        rolls = reduce(_together, parts(spell.damage, horde.defences))
    if save:  # from here on, `full` is what a failure takes and `halved` what a success does
        rolls = DamageRolls(rolls.chances, _portion(rolls, save.on_fail), _portion(rolls, save.on_save))
    pooled = {method: _pooled(area, horde, rolls, replace(settings, rolls=method)) for method in _METHODS}
    deals = f" for {spell.damage}" if spell.damage else ""
    saves = f"saving on a roll of {save.needed} or more{with_mode(save.mode)}" if save else "with no save"
    about = f"{capital(spell.name)}{deals} catches {counted(area.caught, 'monster')} of {block.hp:,} hp, {saves}"
    real = _tracked(area, horde, rolls, save)
    return Odds(real, pooled, "kills", about, removes=spell.removes, slays=bool(spell.damage))


def _save(area: Area, horde: Horde, settings: Settings) -> SaveProfile | None:
    if not area.spell.save or area.heroic:
        return None
    return save_profile(horde, area.spell.save, area.dc, settings, area.options, area.spell)


def _removes(area: Area, horde: Horde) -> bool:
    return area.spell.removes and disables(area.spell, horde)


def _portion(rolls: DamageRolls, portion: Portion) -> Ints:
    return {"full": rolls.full, "half": rolls.halved, "none": np.zeros_like(rolls.full)}[portion]


def _together(first: DamageRolls, second: DamageRolls) -> DamageRolls:
    limits.TOTALS.check(len(first.chances) * len(second.chances))
    dealt = np.stack([np.add.outer(first.full, second.full).ravel(), np.add.outer(first.halved, second.halved).ravel()])
    (full, halved), places = np.unique(dealt, axis=1, return_inverse=True)
    chances = np.bincount(places.ravel(), np.outer(first.chances, second.chances).ravel())
    return DamageRolls(chances.astype(float), full, halved)


def _pooled(area: Area, horde: Horde, rolls: DamageRolls, settings: Settings) -> Outcomes:
    saves = _NOBODY
    if save := _save(area, horde, settings):
        saves = successes(save.method, area.caught, save.mode, save.needed, save.rate, settings)
    caught, hp = np.full_like(rolls.full, area.caught), hit_points_each(horde.block.hp, settings)
    chances = np.zeros(area.caught + 1)
    for saved, chance in saves.cases:
        groups = (caught - saved, rolls.full), (np.full_like(caught, saved), rolls.halved)
        out, _ = settle_area(caught, np.zeros_like(caught), *groups, hp, settings)
        if _removes(area, horde):
            out = np.maximum(out, caught - saved)
        chances += np.bincount(out.astype(np.intp), rolls.chances * chance, len(chances))
    return Outcomes(np.arange(len(chances)), chances)


def _tracked(area: Area, horde: Horde, rolls: DamageRolls, save: SaveProfile | None) -> Distribution:
    """Once the damage is rolled, each monster falls by itself and with the same chance."""
    saves = true_rate(save.needed, save.mode) / WHOLE if save and save.needed else 0
    survival = survival_save(horde, area.spell.damage.average) if area.spell.damage else None

    def falls(dealt: int, *, failed: bool) -> float:
        if failed and _removes(area, horde):
            return 1
        if dealt < lethal_damage(horde.block.hp, REAL_DICE, failed=failed):
            return 0
        return 1 if survival is None else 1 - true_rate(needed_to_save(survival.needed(dealt), 0), "flat") / WHOLE

    cases: defaultdict[float, float] = defaultdict(float)
    for chance, full, halved in zip(*(column.tolist() for column in rolls), strict=True):
        cases[min(1, (1 - saves) * falls(full, failed=True) + saves * falls(halved, failed=False))] += chance
    fallen = ((Distribution(0, np.array([1 - each, each])).times(area.caught), odds) for each, odds in cases.items())
    return Distribution.of(*mixture(fallen))
