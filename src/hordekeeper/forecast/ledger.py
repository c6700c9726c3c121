"""Running totals over any number of fights, in memory that does not grow with them."""

import numpy as np

from hordekeeper.fight.model.combatants import Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import limits
from hordekeeper.forecast.bodies import Lone, Mask
from hordekeeper.forecast.distribution import Wholes
from hordekeeper.forecast.field import Field
from hordekeeper.forecast.results import Fate, Outlook, margin_of_error


def party_of(fight: Fight) -> list[Combatant]:
    """Those whose fall loses the fight: the standing characters, or where none were entered, the allies."""
    side: list[Combatant] = [*fight.characters] or [one for one in fight.combatants if one.ally]
    return [one for one in side if one.standing]


class Ledger:
    def __init__(self, fight: Fight) -> None:
        self.party, self.foes = party_of(fight), [one.id for one in fight.combatants if not one.ally]
        self._fights = self._won = self._clean = self._someone_dropped = self._unfinished = self._rounds = 0
        self._last_round = 0
        self._cut_off: int | None = None
        self._drops, self._hp_left = np.zeros((2, len(self.party)))
        # By round, the foes standing, the party's hit points and the number of fights.
        self._going, self._stopped = np.zeros((2, limits.ROUNDS + 1, 3))

    def enter_round(self, field: Field, number: int) -> None:
        """Enter the fights that go on after a round."""
        foes = sum(field.bodies[who].count.sum(dtype=float) for who in self.foes)
        self._going[number] += foes, sum(_hp(field, one).sum(dtype=float) for one in self.party), field.size

    def enter_ends(self, field: Field, number: int, fights: Wholes, won: Mask | None) -> None:
        """Enter fights that stop after a round. Without `won`, they are cut off."""
        hp = np.stack([_hp(field, one).take(fights) for one in self.party])
        down, left = hp == 0, hp.sum(axis=1, dtype=float)
        someone_down = down.any(axis=0)
        self._fights += len(fights)
        self._drops += down.sum(axis=1)
        self._hp_left += left
        self._someone_dropped += int(np.count_nonzero(someone_down))
        foes = sum(field.bodies[who].count.take(fights).sum(dtype=float) for who in self.foes)
        self._stopped[number] += foes, left.sum(), 0
        self._last_round = max(self._last_round, number)
        if won is None:
            self._unfinished += len(fights)
            self._cut_off = min(number, self._cut_off or number)
        else:
            self._rounds += number * len(fights)
            self._won += int(np.count_nonzero(won))
            self._clean += int(np.count_nonzero(won & ~someone_down))

    def outlook(self) -> Outlook:
        fights, ended = self._fights, self._fights - self._unfinished
        foes, hp, going = ((self._going + self._stopped.cumsum(axis=0))[: self._last_round + 1] / fights).T.tolist()
        fates = zip(self.party, (self._drops / fights).tolist(), (self._hp_left / fights).tolist(), strict=True)
        return Outlook(
            win=self._won / fights,
            margin=margin_of_error(self._won / fights, fights),
            lose=(ended - self._won) / fights,
            unfinished=self._unfinished / fights,
            cut_off=self._cut_off,
            someone_drops=self._someone_dropped / fights,
            clean_win=self._clean / fights,
            rounds=self._rounds / ended if ended else None,
            hp_left=hp[-1],
            hp_now=round(hp[0]),
            party=tuple(Fate(one.name, drops, left) for one, drops, left in fates),
            foes_by_round=tuple(foes),
            hp_by_round=tuple(hp),
            fighting_by_round=tuple(going),
        )


def _hp(field: Field, one: Combatant) -> Wholes:
    body = field.bodies[one.id]
    if isinstance(one, Horde):
        return body.count.astype(np.int64) * one.block.hp
    assert isinstance(body, Lone)
    return body.hp.clip(max=one.hp or 0) if one.temp_hp else body.hp
