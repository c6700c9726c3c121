"""Reinforcements that arrive with a round."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.actions.initiative import take_place
from hordekeeper.fight.actions.roster import NewMonsters
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import members
from hordekeeper.fight.model.checks import require_some
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Wave
from hordekeeper.fight.step import Step
from hordekeeper.rules import limits


class PlanWave(Struct, frozen=True):
    joins: Horde | NewMonsters
    """A horde in the fight, or a new kind, which waits unseen as an empty horde."""
    count: int
    round: int | None = None
    every: int | None = None
    times: int | None = None

    def play(self, step: Step) -> None:
        for number in (self.count, self.every, self.times):
            require_some(1 if number is None else number)
        now = step.fight.round
        due = max(1, now) + (self.every or 1) if self.round is None else self.round
        if due <= now:
            raise IllegalError(f"It is round {now} already. Name a later round, or say `reinforce {self.count}`.")
        if isinstance(horde := self.joins, NewMonsters):
            horde = replace(horde, hidden=True).add_horde(step, 0)
            take_place(step, horde.id)
            if step.fight.focus is None and not horde.ally:
                step.change(focus=horde.id)
        members.grow(members.shrink(horde, horde.count)[0], self.count)  # refuses a wave that could never fit
        unseen = horde.hidden and not horde.peak
        every = self.every or (1 if self.times else None)
        wave = Wave(horde.id, self.count, due, every, self.times, reveals=unseen)
        limits.PENDING.check(len(step.fight.waves) + 1)
        step.change(waves=(*step.fight.waves, wave))
        step.tell(events.WavePlanned(horde.id, self.count, wave.schedule))


class CancelWaves(Struct, frozen=True):
    def play(self, step: Step) -> None:
        if not step.fight.waves:
            raise IllegalError("No wave is on its way.")
        step.change(waves=())
        step.tell(events.WavesCancelled())


def arrive(step: Step) -> None:
    """Bring in the waves that are due. One that would pass a limit is cut short, as the round must begin."""
    later = []
    for wave in step.fight.waves:
        if wave.round > step.fight.round:
            later.append(wave)
            continue
        horde = step.fight.horde(wave.horde)
        count = min(wave.count, members.largest(horde) - horde.count - horde.removed)
        step.put(replace(members.grow(horde, count), hidden=horde.hidden and not wave.reveals))
        step.tell(events.WaveArrived(horde.id, count, horde.count + count))
        if wave.every and wave.times != 1:
            times = wave.times and wave.times - 1
            later.append(replace(wave, round=wave.round + wave.every, times=times, reveals=False))
    step.change(waves=tuple(later))


RULE = Rule("Waves", lambda fight: bool(fight.waves), round_starts=arrive)
