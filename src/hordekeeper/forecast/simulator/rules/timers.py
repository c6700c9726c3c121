"""Effects that run out by themselves."""

from collections.abc import Iterator

from hordekeeper.fight.model.effects import Effect, Timer
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.hooks import Rule
from hordekeeper.forecast.simulator.state.batch import THE_ROUND, Batch
from hordekeeper.forecast.simulator.state.units import Unit


class Timers(Rule):
    """Turns are counted as they start, so "the end of its next turn" is never the end of this one."""

    plays = ("Effects on a timer",)

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return batch.tactics.has_passing_effects

    def turn_starts(self, unit: Unit, among: Mask) -> None:
        self._count(unit.id, among)

    def turn_ends(self, unit: Unit, among: Mask) -> None:
        self._expire(unit.id, among)

    def round_ends(self) -> None:
        self._count(THE_ROUND, self.batch.going)
        self._expire(THE_ROUND, self.batch.going)

    def _count(self, who: int, among: Mask) -> None:
        for bearer, effect, timer, left in self._timed_on(who):
            counted = left - (among & (left > 1))
            if timer.when == "start":
                bearer.set_effect(effect, counted - (among & (counted == 1)))
            else:
                bearer.effects[effect] = counted

    def _expire(self, who: int, among: Mask) -> None:
        for bearer, effect, timer, left in self._timed_on(who):
            if timer.when == "end":
                bearer.end_effect(effect, among & (left == 1))

    def _timed_on(self, who: int) -> Iterator[tuple[Unit, Effect, Timer, Ints]]:
        if who not in self.batch.timed:
            return
        for bearer in [bearer for bearer in self.batch.units.values() if bearer.effects]:
            for effect, left in list(bearer.effects.items()):
                if effect.timer and effect.timer.who == who:
                    yield bearer, effect, effect.timer, left
