"""A volley's hits landing on one target."""

from collections.abc import Iterator

import numpy as np

from hordekeeper.forecast import limits
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.actions.weapons import Aim, roll_damage, roll_extra
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit


def land_hits(batch: Batch, aim: Aim, hits: Ints, first: Ints, *, rolled: bool) -> None:
    """Land a volley's hits. So many of them are some attacker's `first`, and add its once-a-turn damage."""
    once, dice = aim.profile.once_a_turn, batch.dice
    if not aim.sums:
        for made, among in enumerate(_one_at_a_time(aim.target, hits)):
            _land_one(batch, aim, among, first > made if once else among, rolled=rolled)
        return
    if rolled:
        amount = dice.total(aim.decks.hit_damage, hits)
        if once:
            amount += dice.total(roll_damage(dice, once, aim.profile.defences), first)
    else:
        amount = hits * aim.average
        if once:
            amount += first * aim.average_extra
    aim.deal(amount, hits)


def _land_one(batch: Batch, aim: Aim, among: Mask, first: Mask, *, rolled: bool) -> None:
    once = aim.profile.once_a_turn
    if rolled:
        decks, cut = aim.decks, batch.dice.cut()
        amount = decks.hit_damage[cut] * among
        if once:
            amount += roll_extra(batch.dice, once, aim.profile.defences, decks.hit_outcome[cut]) * (first & among)
        survives = aim.survives(amount, lambda: decks.hit_outcome[cut])
    else:
        amount = batch.only(among, aim.average)
        if once:
            amount += batch.only(first & among, aim.average_extra)
        survives = aim.survives(amount)
    aim.deal(amount, among, survives)


def _one_at_a_time(target: Unit, hits: Ints) -> Iterator[Mask]:
    most = int(hits.max())
    limits.ROUND_STEPS.check(min(most, int(target.hit_points.count.max())))  # refuse now what is sure to pass it
    for made in range(most):
        among = (hits > made) & target.standing
        if not np.count_nonzero(among):
            return
        yield among
