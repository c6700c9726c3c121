"""Reinforcements that arrive with a round: more of a horde, or a leader."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.actions.roster import NewMonsters, add_combatant, delete_combatant
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import members, naming
from hordekeeper.fight.model.checks import require_some
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.fight.model.set_pieces import Entrance
from hordekeeper.fight.model.state import Fight, Wave
from hordekeeper.fight.set_pieces.crossing_off import change_set_piece, strike
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns.initiative import take_place
from hordekeeper.rules import limits

Arrival = Wave | Entrance


def arrivals(fight: Fight) -> list[Arrival]:
    """All that is on its way, the soonest first. The GM numbers them in this order."""
    coming: list[Arrival] = [*fight.waves, *fight.set_piece.entrances]
    return sorted(coming, key=lambda arrival: arrival.round)


def who_arrives(arrival: Arrival) -> int:
    return arrival.horde if isinstance(arrival, Wave) else arrival.who


def awaited(fight: Fight) -> set[int]:
    """The hordes of which more are to come, and the leaders who have yet to arrive."""
    return {wave.horde for wave in fight.waves} | {entrance.who for entrance in fight.set_piece.entrances}


def _keep(step: Step, coming: list[Arrival]) -> None:
    limits.PENDING.check(len(coming))
    step.change(waves=tuple(wave for wave in coming if isinstance(wave, Wave)))
    change_set_piece(step, entrances=tuple(entrance for entrance in coming if isinstance(entrance, Entrance)))


def _due(fight: Fight, wanted: int | None, advice: str, every: int | None = None) -> int:
    due = max(1, fight.round) + (every or 1) if wanted is None else require_some(wanted)
    if due <= fight.round:
        raise IllegalError(f"It is round {fight.round} already. Name a later round, or say `{advice}`.")
    return due


class PlanWave(Struct, frozen=True):
    joins: Horde | NewMonsters
    """A horde in the fight, or a new kind, which waits unseen as an empty horde."""
    count: int
    round: int | None = None
    every: int | None = None
    times: int | None = None
    hidden: bool = False
    """Whether a horde that the players have yet to see stays hidden once it is there."""

    def play(self, step: Step) -> None:
        for number in (self.count, self.every, self.times):
            require_some(1 if number is None else number)
        due = _due(step.fight, self.round, f"reinforce {self.count}", self.every)
        if isinstance(self.joins, NewMonsters):
            horde, reveals = self._add_empty_horde(step, self.joins), True
        else:
            horde = self.joins
            reveals = any(wave.reveals for wave in step.fight.waves if wave.horde == horde.id)
        if self.hidden and not horde.hidden:
            raise IllegalError(f"The players can see {horde.name}, and so any who join them. Name another monster.")
        members.grow(members.shrink(horde, horde.count)[0], self.count)  # refuses a wave that could never fit
        every = self.every or (1 if self.times else None)
        wave = Wave(horde.id, self.count, due, every, self.times, reveals=reveals and not self.hidden)
        _keep(step, [*arrivals(step.fight), wave])
        step.tell(events.WavePlanned(horde.id, self.count, wave.schedule))

    def _add_empty_horde(self, step: Step, kind: NewMonsters) -> Horde:
        horde = replace(kind, hidden=True).add_horde(step, 0)
        take_place(step, horde.id)
        if step.fight.focus is None and not horde.ally:
            step.change(focus=horde.id)
        return horde


class PlanEntrance(Struct, frozen=True):
    joins: Monster | NewMonsters
    """A hidden leader in the fight, or a new kind."""
    count: int = 1
    round: int | None = None
    hidden: bool = False

    def play(self, step: Step) -> None:
        due = _due(
            step.fight, self.round, f"{'reveal' if isinstance(self.joins, Monster) else 'add'} {self.joins.name}"
        )
        leaders = [self.joins] if isinstance(self.joins, Monster) else self._add(step, self.joins)
        for leader in leaders:
            step.put(replace(step.fight.roster[leader.id], removed=True))
            earlier = [arrival for arrival in step.fight.set_piece.entrances if arrival.who == leader.id]
            added = isinstance(self.joins, NewMonsters) or any(arrival.added for arrival in earlier)
            others = [arrival for arrival in arrivals(step.fight) if arrival not in earlier]
            _keep(step, [*others, Entrance(leader.id, due, not self.hidden, added)])
            step.tell(events.WavePlanned(leader.id, 1, f"in round {due}"))

    def _add(self, step: Step, kind: NewMonsters) -> list[Monster]:
        limits.COMBATANTS.check(len(step.fight.roster) + require_some(self.count))
        leaders = []
        for name in naming.monster_names(step.fight, naming.checked(kind.name), self.count):
            leader = Monster(id=step.fight.next_id, name=name, block=kind.block, hp=kind.block.hp, hidden=True)
            leader = replace(leader, ally=kind.ally, bystander=kind.bystander, initiative=kind.initiative)
            leaders.append(add_combatant(step, leader))
            take_place(step, leader.id)
        return leaders


class CancelWaves(Struct, frozen=True):
    who: int | None = None
    """Only this horde's or this leader's."""
    number: int | None = None
    """Only the one with this number."""

    def play(self, step: Step) -> None:
        coming = arrivals(step.fight)
        theirs = [arrival for arrival in coming if self.who in (None, who_arrives(arrival))]
        if not theirs:
            whose = f" of {step.fight[self.who].name}" if self.who else ""
            raise IllegalError(f"No wave{whose} is on its way.")
        cancelled, _ = strike(theirs, self.number, "wave")
        for arrival in cancelled:
            coming.remove(arrival)
        _keep(step, coming)
        if self.who is None and self.number is None:
            step.tell(events.WavesCancelled())
        else:
            for arrival in cancelled:
                step.tell(_cancellation(arrival))
        for arrival in cancelled:
            _stand_down(step, arrival)


def _cancellation(arrival: Arrival) -> events.WaveCancelled:
    if isinstance(arrival, Wave):
        return events.WaveCancelled(arrival.horde, arrival.count, arrival.schedule)
    return events.WaveCancelled(arrival.who, 1, f"in round {arrival.round}")


def _stand_down(step: Step, arrival: Arrival) -> None:
    """Those who were in the roster only to wait for it leave. A leader who was there before is back in play."""
    one = step.fight.roster.get(who_arrives(arrival))
    if not one or one.id in awaited(step.fight):
        return
    if isinstance(arrival, Entrance):
        step.put(replace(one, removed=False))
        if arrival.added:
            delete_combatant(step, one.id)
    elif not step.fight.horde(one.id).peak:
        delete_combatant(step, one.id)


def stay_hidden(step: Step, who: int) -> None:
    """What arrives of this horde or leader no longer shows it to the players."""
    coming = arrivals(step.fight)
    _keep(step, [replace(arrival, reveals=False) if who_arrives(arrival) == who else arrival for arrival in coming])


def bring_on(step: Step, who: int) -> None:
    """A leader who waits for a round is in play at once."""
    if any(entrance.who == who for entrance in step.fight.set_piece.entrances):
        step.put(replace(step.fight[who], removed=False))


def arrive(step: Step) -> None:
    """Bring in all that is due."""
    later: list[Arrival] = []
    for arrival in arrivals(step.fight):
        if arrival.round > step.fight.round:
            later.append(arrival)
        elif isinstance(arrival, Entrance):
            leader = step.fight[arrival.who]
            step.put(replace(leader, removed=False, hidden=leader.hidden and not arrival.reveals))
            step.tell(events.LeaderArrived(leader.id))
        else:
            _reinforce(step, arrival)
            if arrival.every and arrival.times != 1:
                times = arrival.times and arrival.times - 1
                later.append(replace(arrival, round=arrival.round + arrival.every, times=times, reveals=False))
    _keep(step, later)


def _reinforce(step: Step, wave: Wave) -> None:
    """A wave that would pass a limit is cut short, as the round must begin."""
    horde = step.fight.horde(wave.horde)
    count = min(wave.count, members.largest(horde) - horde.count - horde.removed)
    step.put(replace(members.grow(horde, count), hidden=horde.hidden and not wave.reveals))
    step.tell(events.WaveArrived(horde.id, count, horde.count + count))
    if count < wave.count:
        step.tell(events.WaveCutShort(horde.id, wave.count - count))


def _come_early(step: Step, before: Fight) -> None:
    """A leader whom the GM has returned to play, or killed, has no entrance left to make."""
    entrances = step.fight.set_piece.entrances
    waiting = {one.id for one in step.fight.monsters if one.removed and one.hp} if entrances else set()
    if any(entrance.who not in waiting for entrance in entrances):
        change_set_piece(step, entrances=tuple(entrance for entrance in entrances if entrance.who in waiting))


def _forget(step: Step, who: int, heir: int | None) -> None:
    coming = []
    for arrival in arrivals(step.fight):
        if who_arrives(arrival) != who:
            coming.append(arrival)
        elif heir is not None:
            coming.append(replace(arrival, horde=heir))
    _keep(step, coming)


RULE = Rule(
    "Waves", lambda fight: bool(awaited(fight)), round_starts=arrive, after_change=_come_early, before_leaving=_forget
)
