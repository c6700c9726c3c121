"""A fight played to its end many times over, a batch of fights at a time."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from math import ceil
from random import Random

import numpy as np
from msgspec.structs import replace

from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import limits
from hordekeeper.forecast.results import Outlook, Summary
from hordekeeper.forecast.simulator.hooks import Hooks
from hordekeeper.forecast.simulator.initiative import Initiative
from hordekeeper.forecast.simulator.rulebook import RULES
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.bounds import batch_size, int_type
from hordekeeper.forecast.simulator.totals import Totals
from hordekeeper.forecast.simulator.turns import Turns
from hordekeeper.forecast.tactics.targeting import Tactics

# Dropping the fights that have ended takes a copy of every array, so it waits until this share of them have.
_WORTH_DROPPING = 0.3


def simulate(tactics: Tactics, fight: Fight, fights: int, seed: int, done: Callable[[int], None]) -> Outlook:
    """Play a fight that `preparation` has made ready. `done` hears how many fights' worth of work is over."""
    return _play(tactics, [fight], fights, seed, limits.STEPS, done).outlook()


def compare(
    fight: Fight, versions: Sequence[Fight], fights: int, seed: int, *, morale: bool, rough: bool = False
) -> list[Summary]:
    """Play versions of a fight side by side, which costs little more than playing one as many times in all.

    They share the fight's tactics, unless they have other settings or the party would take their foes in another
    order. A `rough` comparison overlooks that order.
    """
    shared = [Tactics.of(fight, morale=morale)]
    groups: dict[Tactics, list[int]] = {}
    owns = [Tactics.of(version, morale=morale) for version in versions]
    for place, own in enumerate(owns):
        tactics = next((each for each in shared if _suits(each, own, rough=rough)), own)
        if tactics is own:
            shared.append(own)
        groups.setdefault(tactics, []).append(place)
    summaries: dict[int, Summary] = {}
    for tactics, places in groups.items():
        totals = _play(tactics, [versions[place] for place in places], fights, seed, limits.STEPS_IN_A_SEARCH)
        for place, summary in zip(places, totals.summaries(), strict=True):
            summaries[place] = replace(summary, is_borrowed=rough or not tactics.is_like(owns[place]))
    return [summaries[place] for place in range(len(versions))]


def play_alone(fight: Fight, fights: int, seed: int, *, morale: bool) -> Summary:
    """With its own tactics, as a forecast of it would be played."""
    (summary,) = _play(Tactics.of(fight, morale=morale), [fight], fights, seed, limits.STEPS_IN_A_SEARCH).summaries()
    return summary


def _suits(shared: Tactics, own: Tactics, *, rough: bool) -> bool:
    if _settings(shared.fight) != _settings(own.fight):
        return False
    order = own.priorities
    if rough:
        return set(order) <= set(shared.priorities)
    return [who for who in shared.priorities if who in order] == order


def _settings(fight: Fight) -> Hashable:
    return tuple((horde.id, fight.settings_of(horde)) for horde in fight.hordes)


def _play(
    tactics: Tactics,
    versions: Sequence[Fight],
    fights: int,
    seed: int,
    steps: int,
    done: Callable[[int], None] | None = None,
) -> Totals:
    versions, seeds = [tactics.staging.staged(version) for version in versions], Random(seed)
    totals, integers = Totals(tactics.fight, len(versions)), int_type(tactics, versions)
    batches = ceil(fights / max(1, batch_size(tactics) // len(versions)))
    for number in range(batches):
        played = fights * (number + 1) // batches
        batch = Batch(tactics, versions, played - fights * number // batches, seeds.getrandbits(64), integers)
        for left in _play_batch(batch, totals, steps):
            if done:
                done(played - left)
        batch.release()
    return totals


def _play_batch(batch: Batch, totals: Totals, steps: int) -> Iterator[int]:
    """After each round, say how many fights' worth of work is left."""
    batch.hooks = Hooks(rule(batch) for rule in RULES if rule.in_play(batch))
    initiative, turns = Initiative(batch), Turns(batch)
    totals.add_round(batch, 0)
    going = batch.size
    for number in range(1, limits.ROUNDS + 1):
        turns.play_round(initiative, under_way=number == 1 and batch.fight.round > 0)
        before, going = going, int(np.count_nonzero(batch.going))
        totals.count_ended(number, before - going)
        used = max(number / limits.ROUNDS, batch.steps / steps)
        if used >= 1 or not going:
            totals.add_ends(batch, number, np.arange(batch.size))
            yield 0
            return
        if going <= batch.size * (1 - _WORTH_DROPPING):
            totals.add_ends(batch, number, np.flatnonzero(~batch.going))
            batch.keep(np.flatnonzero(batch.going))
        totals.add_round(batch, number)
        yield ceil(going * (1 - used))
        batch.round += 1
