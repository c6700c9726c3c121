"""Reinforcements. The engine says who comes in each round."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces import waves as engine
from hordekeeper.fight.step import Step
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.hit_points import Single
from hordekeeper.forecast.tactics.sides import headcount
from hordekeeper.rules.chance import Roller

ARRIVED, AWAITED = "arrived", "awaited"
"""With a combatant's id, they name the counters of how many have come, and of whether more will."""

_NO_DICE = Roller(0)


class Waves(Rule):
    plays = ("Waves",)

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self._who = sorted(set().union(*map(engine.awaited, batch.versions)))
        self._keys = [(version.waves, version.set_piece.entrances) for version in batch.versions]
        self._schedules = {key: _schedule(version) for key, version in zip(self._keys, batch.versions, strict=True)}
        self._note_awaited([engine.awaited(version) for version in batch.versions])

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return any(map(engine.RULE.in_play, batch.versions))

    def round_starts(self) -> None:
        due = {key: next(schedule) for key, schedule in self._schedules.items()}
        for who in self._who:
            if any(numbers := [due[key][0].get(who, 0) for key in self._keys]):
                self._join(who, numbers)
        self._note_awaited([due[key][1] for key in self._keys])

    def _join(self, who: int, numbers: list[int]) -> None:
        batch, unit = self.batch, self.batch.units[who]
        joining = batch.by_version(numbers) * batch.going
        if isinstance(unit.hit_points, Single):
            leaders = (version[who] for version in batch.versions)
            hp = batch.by_version([leader.hp for leader in leaders if isinstance(leader, Monster)])
            unit.hit_points.enter(hp * joining)
        else:
            room = members.largest(batch.fight.horde(who))
            if int(unit.hit_points.count.max()) + max(numbers) > room:
                joining = joining.clip(max=room - unit.hit_points.count)
            unit.hit_points.add(joining)
        batch.counters[ARRIVED, who] = batch.counter((ARRIVED, who)) + joining

    def _note_awaited(self, awaited: list[set[int]]) -> None:
        for who in self._who:
            self.batch.counters[AWAITED, who] = self.batch.by_version([int(who in each) for each in awaited])


def _schedule(fight: Fight) -> Iterator[tuple[dict[int, int], set[int]]]:
    """For each round that has yet to start: how many of each combatant arrive, and who is awaited after that."""
    awaited = (fight[who] for who in engine.awaited(fight))
    empty = {one.id: members.shrink(one, one.count)[0] if isinstance(one, Horde) else one for one in awaited}
    for number in count(fight.round + 1):
        step = Step(replace(fight, roster=empty, round=number), _NO_DICE)
        engine.arrive(step)
        fight = step.fight
        yield {one.id: headcount(one) for one in fight.combatants if one.standing}, engine.awaited(fight)
