"""The order of turns, where the monsters roll for it afresh in every fight."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from hordekeeper.fight.actions.initiative import rollers
from hordekeeper.fight.model.combatants import Character, Combatant, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast.bodies import Mask
from hordekeeper.forecast.distribution import Wholes
from hordekeeper.forecast.field import Field

_BEFORE_ALL = -(1 << 62)


class Order:
    """A round sweeps down one list of combatants as often as it must, and each acts in one sweep of each fight.

    Where nobody rolls, one sweep is the round. Where a horde beats its leader in some fights and not in others, the
    round is horde, leader, horde.
    """

    def __init__(self, fight: Fight, field: Field) -> None:
        rolling = {one.id: one for one in rollers(fight)}
        seated = [who for who in fight.turns.order if who not in rolling]
        self._sweeps = [(who, 0) for who in (*seated, *rolling)]
        if len(rolling) + any(fight[who].initiative is not None for who in seated) * bool(rolling) < 2:
            return
        # The GM may have reordered a tie, so nobody ranks ahead of those seated before it.
        fixed = (_rank(fight, fight[who], np.full(field.size, fight[who].initiative or 0)) for who in seated)
        ranks: dict[int, Wholes] = dict(zip(seated, accumulate(fixed, np.maximum), strict=True))
        for who, one in rolling.items():
            ranks[who] = _rank(fight, one, field.luck.d20(field.size).astype(np.int64) + one.block.initiative)
        listed = sorted(ranks, key=lambda who: ranks[who][0] if who in seated else ranks[who].mean())
        order = np.column_stack([ranks.pop(who) for who in listed]).argsort(axis=1, kind="stable")
        leaders = np.array([isinstance(fight[who], Monster) and not fight[who].ally for who in listed])
        order = _tidied(order, leaders)
        sweeps = np.zeros(order.shape, np.int16)
        np.put_along_axis(sweeps, order[:, 1:], (np.diff(order) < 0).cumsum(axis=1, dtype=np.int16), axis=1)
        turns = []
        for place, who in enumerate(listed):
            used = np.flatnonzero(np.bincount(sweeps[:, place])).tolist()
            turns += [(sweep, place, who) for sweep in used]
            if len(used) > 1:
                field.counters[self, who] = sweeps[:, place].copy()
        self._sweeps = [(who, sweep) for sweep, _, who in sorted(turns)]

    def turns(self, field: Field) -> Iterator[tuple[int, Mask]]:
        """Whose turn comes next, and in which fights."""
        everywhere = np.ones(field.size, np.bool_)
        for who, sweep in self._sweeps:
            own = field.counters.get((self, who))
            yield who, everywhere if own is None else own == sweep


def _tidied(order: Wholes, leaders: Mask) -> Wholes:
    """Hostile leaders with nobody else between them act as listed. It hardly matters to a fight, and saves sweeps."""
    leading = leaders[order]
    runs = np.zeros_like(order)
    runs[:, 1:] = (~(leading[:, 1:] & leading[:, :-1])).cumsum(axis=1)
    return np.sort(runs * len(leaders) + order, axis=1) % len(leaders)


def _rank(fight: Fight, one: Combatant, initiative: Wholes) -> Wholes:
    """The lowest acts first: characters without a number, then by number, with ties to characters and the earlier."""
    monster = not isinstance(one, Character)
    if not monster and one.initiative is None:
        return np.full_like(initiative, _BEFORE_ALL)
    return (monster - 2 * initiative) * fight.next_id + one.id
