"""The order of turns, where the monsters roll for it afresh in every fight."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from hordekeeper.fight.actions.initiative import rank, rollers
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.batch import Batch

# Between two combatants who have numbers come the foes who beat the allies, the allies, and the other foes.
_EARLY, _ALLIED, _LATE, _SEATED = range(4)
_PLACES = 4


class Initiative:
    """Whoever rolls has a turn at each place where it can land, in the fights in which it does.

    Monsters of one side who land at the same place act in the order of their bonuses. It hardly matters to a fight,
    and it keeps a round from having a turn for every order in which they could come.
    """

    def __init__(self, batch: Batch) -> None:
        rolling = sorted(rollers(batch.fight), key=lambda one: (-one.block.initiative, one.id))
        seated = [who for who in batch.fight.turns.order if who not in {one.id for one in rolling}]
        turns = [(_PLACES * seat + _SEATED, 0, who) for seat, who in enumerate(seated)]
        rolls = {one.id: batch.dice.d20() for one in rolling}
        ally = next((one for one in rolling if one.ally), None)
        for order, one in enumerate(rolling):
            places = _PLACES * _seats_ahead(batch, one, seated).take(rolls[one.id])
            if one.ally:
                places += _ALLIED
            elif ally:
                places += _LATE * ~_beats(one, rolls[one.id], ally, rolls[ally.id])
            used = np.flatnonzero(np.bincount(places)).tolist()
            turns += [(place, order, one.id) for place in used]
            if len(used) > 1:
                batch.counters[self, one.id] = places.astype(np.int16)
        self._turns = [(who, place) for place, _, who in sorted(turns)]

    def turns(self, batch: Batch) -> Iterator[tuple[int, Mask]]:
        """Whose turn comes next, and in which fights."""
        for who, place in self._turns:
            places = batch.counters.get((self, who))
            yield who, batch.going if places is None else batch.going & (places == place)


def _seats_ahead(batch: Batch, one: Horde | Monster, seated: list[int]) -> Ints:
    """For each roll of the d20, how many of those who need not roll act before it."""
    others = [rank(batch.fight[who]) for who in seated]
    ahead = []
    for roll in range(21):
        own = rank(replace(one, initiative=roll + one.block.initiative))
        ahead.append(next((seat for seat, other in enumerate(others) if other > own), len(others)))
    return np.array(ahead)


def _beats(one: Horde | Monster, roll: Ints, other: Horde | Monster, other_roll: Ints) -> Mask:
    """A tie goes to whoever joined first."""
    lead = other.block.initiative - one.block.initiative
    return roll - other_roll >= lead if one.id < other.id else roll - other_roll > lead
