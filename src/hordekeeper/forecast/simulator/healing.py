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
    if any(not way.on_self for way in ways):
        waiting = among
        for target, is_dying in dying.those_dying(batch):
            for way in (way for way in ways if not way.on_self):
                waiting = waiting ^ _try(batch, healer, way, target, waiting & is_dying, spent)
    hit_points = healer.hit_points
    for way in ways:
        if way.on_self and isinstance(hit_points, Single):
            _try(batch, healer, way, healer, among & (hit_points.hp <= hit_points.most // 2), spent)
    return spent


def _try(batch: Batch, healer: Unit, way: Healing, target: Unit, among: Mask, spent: Spent) -> Mask:
    """Return the fights in which it could."""
    if not np.count_nonzero(among):
        return among
    among = uses.affordable(batch, healer, way.costs, among)
    if np.count_nonzero(among):
        uses.pay(batch, healer, way.costs, among)
        dying.heal(
            batch, target, batch.dice.roll(roll_damage(batch.dice, Damage((Part(way.dice),)), Defences())) * among
        )
        if way.takes_action:
            spent.action[among] = True
        if way.is_spell:
            spent.spell[among] = True
    return among
