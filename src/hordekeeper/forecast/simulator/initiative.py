"""The order of turns, where the monsters roll for it afresh in every fight."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.fight.turns.initiative import rank, rollers
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.state.batch import Batch

# Between two combatants who have numbers come the foes who beat the allies, the allies, and the other foes.
_EARLY, _ALLIED, _LATE, _SEATED = range(4)
_PLACES = 4


class Initiative:
    """Whoever rolls has a turn at each place where it can land, in the fights in which it does.

    Monsters who land at the same place act in a fixed order, which keeps a round from having a turn for every order
    in which they could come. Where allies fight alone, which side strikes first is rolled.
    """

    def __init__(self, batch: Batch) -> None:
        rolling = sorted(rollers(batch.fight), key=among_monsters)
        seated = [who for who in batch.fight.turns.order if who not in {one.id for one in rolling}]
        turns = [(_PLACES * seat + _SEATED, 0, who) for seat, who in enumerate(seated)]
        ally = None if batch.fight.characters else next((one for one in rolling if one.ally), None)
        allys_roll = batch.dice.d20() if ally else None
        ranks = [rank(batch.fight[who]) for who in seated]
        for order, one in enumerate(rolling):
            ahead = [_seats_ahead(one, roll, ranks) for roll in range(1, 21)]
            if ally is None and ahead[0] == ahead[-1]:
                turns.append((_PLACES * ahead[0], order, one.id))
                continue
            roll = allys_roll if allys_roll is not None and one is ally else batch.dice.d20()
            places = _PLACES * np.array(ahead, np.int16).take(roll - 1)
            if ally and allys_roll is not None:
                places += _ALLIED if one.ally else _LATE * ~_beats(one, roll, ally, allys_roll)
            turns += [(place, order, one.id) for place in np.flatnonzero(np.bincount(places)).tolist()]
            batch.counters[self, one.id] = places
        self._turns = [(who, place) for place, _, who in sorted(turns)]

    def turns(self, batch: Batch) -> Iterator[tuple[int, Mask]]:
        """Whose turn comes next, and in which fights."""
        for who, place in self._turns:
            places = batch.counters.get((self, who))
            yield who, batch.going if places is None else batch.going & (places == place)


def among_monsters(one: Horde | Monster) -> tuple[int, bool, str]:
    """By bonus, then leaders first. The order in which they were added decides nothing."""
    return -one.block.initiative, isinstance(one, Horde), one.name


def _seats_ahead(one: Horde | Monster, roll: int, ranks: Sequence[Any]) -> int:
    """How many of those who need not roll act before it."""
    own = rank(replace(one, initiative=roll + one.block.initiative))
    return next((seat for seat, other in enumerate(ranks) if other > own), len(ranks))


def _beats(one: Horde | Monster, roll: Ints, other: Horde | Monster, other_roll: Ints) -> Mask:
    """A tie goes to whoever joined first."""
    lead = other.block.initiative - one.block.initiative
    return roll - other_roll >= lead if one.id < other.id else roll - other_roll > lead
