"""A healer getting the fallen back up."""

from typing import NamedTuple

import numpy as np

from hordekeeper.forecast.exact.distribution import Mask
from hordekeeper.forecast.simulator import uses
from hordekeeper.forecast.simulator.batch import Batch
from hordekeeper.forecast.simulator.hit_points import Single
from hordekeeper.forecast.simulator.rules import dying
from hordekeeper.forecast.simulator.units import Unit
from hordekeeper.forecast.simulator.weapons import roll_damage
from hordekeeper.forecast.tactics.options import Healing
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.defences import Defences


class Spent(NamedTuple):
    """The fights in which healing took the action, and those in which it took the turn's one spell."""

    action: Mask
    spell: Mask


def heal(batch: Batch, healer: Unit, among: Mask) -> Spent:
    """Heal the first character who is dying. What works only on the healer is used at half hit points."""
    spent = Spent(batch.nowhere(), batch.nowhere())
    ways = batch.tactics.repertoires[healer.id].healing
    for_others = [way for way in ways if not way.on_self]
    waiting = among
    for target, is_dying in dying.those_dying(batch) if for_others else ():
        needy = waiting & is_dying
        for way in for_others:
            if not np.count_nonzero(needy):
                break
            healed = _try(batch, healer, way, target, needy, spent)
            needy, waiting = needy ^ healed, waiting ^ healed
    hit_points = healer.hit_points
    for way in ways:
        if way.on_self and isinstance(hit_points, Single):
            _try(batch, healer, way, healer, among & (hit_points.hp <= hit_points.most // 2), spent)
    return spent


def _try(batch: Batch, healer: Unit, way: Healing, target: Unit, among: Mask, spent: Spent) -> Mask:
    """Return the fights in which it could."""
    among = uses.affordable(batch, healer, way.costs, among)
    if np.count_nonzero(among):
        uses.pay(batch, healer, way.costs, among)
        dying.heal(
            batch, target, batch.dice.roll(roll_damage(batch.dice, Damage((Part(way.dice),)), Defences())) * among
        )
        if way.takes_action:
            np.logical_or(spent.action, among, out=spent.action)
        if way.is_spell:
            np.logical_or(spent.spell, among, out=spent.spell)
    return among
