"""Running totals over any number of fights, in memory that does not grow with them."""

import numpy as np

from hordekeeper.fight.model.combatants import Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import limits
from hordekeeper.forecast.exact.distribution import Ints
from hordekeeper.forecast.results import Fate, Outlook, Summary, margin_of_error
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.hit_points import Single
from hordekeeper.forecast.tactics.sides import party_of

HAS_DROPPED = "has dropped"
"""With a combatant's id, names the counter that a rule sets when it gets that one back up."""


class Totals:
    def __init__(self, fight: Fight, versions: int) -> None:
        self._party = party_of(fight)
        self._standing = [one for one in self._party if one.standing]
        self._foes = [one.id for one in fight.combatants if not one.ally]
        self._fights, self._won, self._clean, self._unfinished = np.zeros((4, versions), np.int64)
        self._someone_dropped = self._rounds = self._last_round = 0
        self._cut_off: int | None = None
        self._drops, self._hp_left = np.zeros((2, len(self._standing)))
        # By round: the foes standing, the party's hit points, and the fights that go on.
        self._in_batch, self._dropped = np.zeros((2, limits.ROUNDS + 1, 3))

    def count_ended(self, number: int, fights: int) -> None:
        """So many fights were won or lost in this round."""
        self._rounds += number * fights
        self._last_round = max(self._last_round, number)

    def add_round(self, batch: Batch, number: int) -> None:
        """Add the fights that are in the batch after so many rounds."""
        foes = sum(_sum(batch.units[who].hit_points.count) for who in self._foes)
        hp = sum(_sum(_hp(batch, one)) for one in self._party)
        self._in_batch[number] += foes, hp, np.count_nonzero(batch.going)

    def add_ends(self, batch: Batch, number: int, fights: Ints) -> None:
        """Add fights that leave the batch after a round. Any that are still going are cut off."""
        hp = {one.id: _hp(batch, one).take(fights) for one in self._party}
        left = {who: _sum(each) for who, each in hp.items()}
        foes = sum(_sum(batch.units[who].hit_points.count.take(fights)) for who in self._foes)
        self._dropped[number] += foes, sum(left.values()), 0
        someone_dropped = np.zeros(len(fights), np.bool_)
        for place, one in enumerate(self._standing):
            dropped = hp[one.id] == 0
            if (HAS_DROPPED, one.id) in batch.counters:
                dropped |= batch.counters[HAS_DROPPED, one.id].take(fights) > 0
            self._drops[place] += np.count_nonzero(dropped)
            self._hp_left[place] += left[one.id]
            someone_dropped |= dropped
        self._someone_dropped += int(np.count_nonzero(someone_dropped))
        won, going = batch.won.take(fights), batch.going.take(fights)
        if going.any():
            self._cut_off = min(number, self._cut_off or number)
        # The copies of one version are side by side.
        starts = batch.version.take(fights).searchsorted(np.arange(len(self._fights) + 1))
        for version, copies in enumerate(map(slice, starts[:-1], starts[1:])):
            self._fights[version] += len(won[copies])
            self._won[version] += np.count_nonzero(won[copies])
            self._clean[version] += np.count_nonzero(won[copies] & ~someone_dropped[copies])
            self._unfinished[version] += np.count_nonzero(going[copies])

    def summaries(self) -> list[Summary]:
        """Of each version."""
        columns = (self._fights, self._won, self._clean, self._unfinished)
        return [
            Summary(won / fights, margin_of_error(won / fights, fights), clean / fights, unfinished / fights)
            for fights, won, clean, unfinished in zip(*(column.tolist() for column in columns), strict=True)
        ]

    def outlook(self) -> Outlook:
        """Of a fight that was played in one version."""
        (summary,), fights = self.summaries(), int(self._fights[0])
        ended = fights - int(self._unfinished[0])
        by_round = (self._in_batch + self._dropped.cumsum(axis=0))[: self._last_round + 1] / fights
        foes, hp, going = by_round.T.tolist()
        fates = zip(self._standing, (self._drops / fights).tolist(), (self._hp_left / fights).tolist(), strict=True)
        return Outlook(
            win=summary.win,
            margin=summary.margin,
            lose=(ended - int(self._won[0])) / fights,
            unfinished=summary.unfinished,
            cut_off=self._cut_off,
            someone_drops=self._someone_dropped / fights,
            clean_win=summary.clean_win,
            rounds=self._rounds / ended if ended else None,
            hp_left=hp[-1],
            hp_now=round(hp[0]),
            party=tuple(Fate(one.name, drops, left) for one, drops, left in fates),
            foes_by_round=tuple(foes),
            hp_by_round=tuple(hp),
            fighting_by_round=tuple(going),
        )


def _sum(numbers: Ints) -> float:
    """A batch of the narrowest integers cannot overflow 32 bits, which add up soonest."""
    return float(np.add.reduce(numbers, dtype=np.int32 if numbers.dtype == np.int16 else float))


def _hp(batch: Batch, one: Combatant) -> Ints:
    hit_points = batch.units[one.id].hit_points
    if isinstance(one, Horde):
        return hit_points.count.astype(np.int64) * one.block.hp
    assert isinstance(hit_points, Single)
    return hit_points.hp.clip(max=one.hp or 0) if one.temp_hp else hit_points.hp
