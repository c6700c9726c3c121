"""A healer getting the fallen back up."""

from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.actions.weapons import roll_damage
from hordekeeper.forecast.simulator.rules import dying
from hordekeeper.forecast.simulator.state import uses
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.hit_points import Single
from hordekeeper.forecast.simulator.state.units import Unit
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
    ways, hit_points = batch.tactics.repertoires[healer.id].healing, healer.hit_points
    if (for_others := [way for way in ways if not way.on_self]) and any(dying.those_dying(batch)):
        can_pay = reduce(or_, (uses.affordable(batch, healer, way.costs, among) for way in for_others))
        if np.count_nonzero(can_pay) and (patients := _first_dying(batch, can_pay)):
            amount = _roll(batch, healer, for_others, reduce(or_, (where for _, where in patients)), spent)
            for patient, where in patients:
                dying.heal(batch, patient, amount * where)
    if (for_self := [way for way in ways if way.on_self]) and isinstance(hit_points, Single):
        hurt = among & (hit_points.hp <= hit_points.most // 2)
        if np.count_nonzero(hurt):
            hit_points.heal(_roll(batch, healer, for_self, hurt, spent))
    return spent


def _first_dying(batch: Batch, among: Mask) -> list[tuple[Unit, Mask]]:
    patients = []
    for unit, is_dying in dying.those_dying(batch):
        if np.count_nonzero(here := among & is_dying):
            patients.append((unit, here))
            if not np.count_nonzero(among := among ^ here):
                break
    return patients


def _roll(batch: Batch, healer: Unit, ways: list[Healing], among: Mask, spent: Spent) -> Ints:
    """The hit points from the first way that it can pay for."""
    amount = batch.filled(0)
    for way in ways:
        paying = uses.affordable(batch, healer, way.costs, among)
        if not np.count_nonzero(paying):
            continue
        uses.pay(batch, healer, way.costs, paying)
        amount += batch.dice.roll(roll_damage(batch.dice, Damage((Part(way.dice),)), Defences())) * paying
        if way.takes_action:
            np.logical_or(spent.action, paying, out=spent.action)
        if way.is_spell:
            np.logical_or(spent.spell, paying, out=spent.spell)
        if not np.count_nonzero(among := among ^ paying):
            break
    return amount
