"""When a fight is won or lost."""

import numpy as np

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.set_pieces import Goal
from hordekeeper.fight.set_pieces import goals as engine
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.set_pieces.waves import ARRIVED, AWAITED
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.removal import kept_out
from hordekeeper.forecast.tactics.sides import party_of


class LastStanding(Rule):
    """The whole party down loses. With no goal to win by, the last foe does, and none is left under a spell."""

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self._party = [one.id for one in party_of(batch.fight)]
        self._foes = [one.id for one in batch.fight.combatants if not one.ally]

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return True

    def round_ends(self) -> None:
        batch = self.batch
        batch.finish(~batch.any_standing(self._party), won=False)
        if batch.set_aside and np.count_nonzero(cleared := batch.going & ~batch.any_standing(self._foes)):
            for held in batch.set_aside.values():
                held.end(cleared)
        if not engine.has_goal_to_win_by(batch.fight):
            batch.finish(~(batch.any_standing(self._foes) | _awaited(batch, self._foes)), won=True)


class Goals(Rule):
    plays = ("Goals",)

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self._party = [one.id for one in party_of(batch.fight)]

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return any(map(engine.RULE.in_play, batch.tactics.stages))

    def fight_over(self) -> None:
        """A loss counts before a win that comes with it, and a party that is down wins nothing."""
        batch, goals = self.batch, self.batch.fight.set_piece.goals
        for goal in (goal for goal in goals if goal.kind == "protect"):
            batch.finish(self._alive(goal) < (goal.number or 0), won=False)
        for goal in (goal for goal in goals if goal.kind == "defeat"):
            batch.finish(self._is_beaten(goal) & batch.any_standing(self._party), won=True)

    def round_ends(self) -> None:
        batch = self.batch
        if any(goal.kind == "hold" and batch.round >= (goal.number or 0) for goal in batch.fight.set_piece.goals):
            batch.finish(batch.any_standing(self._party), won=True)

    def _named(self, goal: Goal) -> list[int]:
        return list(dict.fromkeys(one.id for who in goal.who for one in self.batch.fight.with_detachments(who)))

    def _alive(self, goal: Goal) -> Ints:
        """Those who stand, and those whom a spell holds only for a while."""
        alive = self.batch.widened(self.batch.filled(0))
        for who in self._named(goal):
            alive += self.batch.units[who].hit_points.count + kept_out(self.batch, who)
        return alive

    def _is_beaten(self, goal: Goal) -> Mask:
        batch, named, alive = self.batch, self._named(goal), self._alive(goal)
        if not goal.number:
            return (alive < 1) & ~_awaited(batch, named)
        # All who have been in the fight, less those who are alive, are beaten.
        before = []
        for version in batch.versions:
            waiting = [who for who in named if not isinstance(version[who], Horde) and (AWAITED, who) in batch.counters]
            before.append(engine.headcount(version, goal).total - len(waiting))
        beaten = batch.by_version(before, wide=True) - alive + sum(batch.counter((ARRIVED, who)) for who in named)
        is_beaten: Mask = beaten >= goal.number
        return is_beaten


def _awaited(batch: Batch, combatants: list[int]) -> Mask:
    awaited = batch.nowhere()
    for who in combatants:
        if (AWAITED, who) in batch.counters:
            awaited |= batch.counters[AWAITED, who] > 0
    return awaited
