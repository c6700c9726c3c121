"""When a fight is won or lost."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.mechanics import timed_removals
from hordekeeper.fight.model.checks import require_some
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.set_pieces import Goal, Result
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces.crossing_off import GOALS, change_set_piece, strike
from hordekeeper.fight.set_pieces.waves import awaited
from hordekeeper.fight.step import Step


class Headcount(NamedTuple):
    """Of those whom a goal names."""

    alive: int
    away: int
    """Alive, but out of play."""
    beaten: int
    """Slain, or gone for good. A spell holds its victims only for a while."""
    total: int


def headcount(fight: Fight, goal: Goal) -> Headcount:
    counts = [_headcount(fight, one) for one in _named(fight, goal)]
    return Headcount(*map(sum, zip(Headcount(0, 0, 0, 0), *counts, strict=True)))


def _named(fight: Fight, goal: Goal) -> Iterator[Combatant]:
    ids = dict.fromkeys(one.id for who in goal.who for one in fight.with_detachments(who))
    return (fight[who] for who in ids)


def _headcount(fight: Fight, one: Combatant) -> Headcount:
    if isinstance(one, Horde):
        alive = one.count + one.removed
        fled = timed_removals.gone_for_good(fight, one)
        return Headcount(alive, one.removed, one.slain + fled, alive + one.slain)
    if one.hp == 0 and not _may_rise(one):
        return Headcount(alive=0, away=0, beaten=1, total=1)
    if not isinstance(one, Character) and one.removed and not one.held_by and one.id not in awaited(fight):
        return Headcount(alive=1, away=1, beaten=1, total=1)
    return Headcount(alive=1, away=0, beaten=0, total=1)


def _may_rise(one: Combatant) -> bool:
    return not isinstance(one, Character) and one.may_rise


def is_decisive(fight: Fight, goal: Goal) -> bool:
    """Whether the goal, as things stand, wins or loses the fight."""
    if goal.kind == "hold":
        return fight.round > (goal.number or 0)
    count = headcount(fight, goal)
    if goal.kind == "protect":
        return count.alive < (goal.number or 0)
    if goal.number:
        return count.beaten >= goal.number
    return count.beaten == count.total and awaited(fight).isdisjoint(goal.who)


def outcome(fight: Fight) -> Result | None:
    if goal := fight.set_piece.decided_by:
        return goal.decides
    if party_down(fight):
        return "lost"
    return "won" if not has_goal_to_win_by(fight) and _last_foe_fell(fight) else None


def has_goal_to_win_by(fight: Fight) -> bool:
    return any(goal.decides == "won" for goal in fight.set_piece.goals)


def party_down(fight: Fight) -> bool:
    return bool(fight.characters) and not any(character.standing for character in fight.characters)


def _last_foe_fell(fight: Fight) -> bool:
    foes = [one for one in fight.npcs if not one.ally]
    if any(one.standing or one.may_rise for one in foes) or not awaited(fight).isdisjoint(one.id for one in foes):
        return False
    if any(event.brings_foes for event in fight.set_piece.events):
        return False
    return any(_headcount(fight, one).total for one in foes)


class SetGoal(Struct, frozen=True):
    goal: Goal
    """To `hold`, its number is of rounds from now, counting this one."""

    def play(self, step: Step) -> None:
        fight, goal = step.fight, self._completed(step.fight)
        others = [other for other in fight.set_piece.goals if (other.kind, other.who) != (goal.kind, goal.who)]
        GOALS.check(len(others) + 1)
        if is_decisive(fight, goal):
            alive = headcount(fight, goal).alive
            reason = f"only {alive:,} of them are alive" if goal.kind == "protect" else "it is reached already"
            raise IllegalError(f"That cannot be a goal: {reason}.")
        change_set_piece(step, goals=(*others, goal), decided_by=None)
        step.tell(events.GoalSet(goal, alternative=goal.decides == "won" and any(o.decides == "won" for o in others)))

    def _completed(self, fight: Fight) -> Goal:
        goal = self.goal
        if goal.number is not None:
            require_some(goal.number)
        if goal.kind == "hold":
            return replace(goal, number=max(fight.round, 1) + (goal.number or 1) - 1)
        named = [fight[who] for who in goal.who]
        if goal.kind == "protect":
            creatures = [one for one in named if not isinstance(one, Horde)]
            return replace(goal, number=goal.number or len(creatures) or 1)
        if friend := next((one for one in named if one.ally), None):
            raise IllegalError(f"{friend.name} is on the party's side. Say `goal protect {friend.name}`.")
        total = headcount(fight, goal).total
        if goal.number and goal.number > total and awaited(fight).isdisjoint(goal.who):
            raise IllegalError(f"There are only {total:,} of them to defeat.")
        return goal


class DropGoals(Struct, frozen=True):
    number: int | None = None
    """None drops them all."""

    def play(self, step: Step) -> None:
        dropped, _ = strike(step.fight.set_piece.goals, self.number, "goal")
        for goal in dropped:
            _drop(step, goal)


def _drop(step: Step, goal: Goal) -> None:
    set_piece = step.fight.set_piece
    decided_by = None if set_piece.decided_by == goal else set_piece.decided_by
    change_set_piece(step, goals=tuple(other for other in set_piece.goals if other != goal), decided_by=decided_by)
    step.tell(events.GoalDropped(goal))


def _forget(step: Step, who: int, heir: int | None) -> None:
    """A goal goes on without one who leaves, if it names anyone else. The result that it gave stands."""
    for goal in step.fight.set_piece.goals:
        if who not in goal.who:
            continue
        others = [other for other in goal.who if other != who]
        if heir is not None and heir not in others:
            others.append(heir)
        set_piece = step.fight.set_piece
        if not others and goal != set_piece.decided_by:
            _drop(step, goal)
            continue
        changed = replace(goal, who=tuple(others))
        if goal.kind == "protect" and not isinstance(step.fight[who], Horde):
            changed = replace(changed, number=max(1, (goal.number or 1) - 1))
        goals = tuple(changed if other == goal else other for other in set_piece.goals)
        decided_by = changed if set_piece.decided_by == goal else set_piece.decided_by
        change_set_piece(step, goals=tuple(kept for kept in goals if kept.who or kept.kind == "hold"))
        change_set_piece(step, decided_by=decided_by)


def _decide(step: Step, fight: Fight) -> None:
    """A loss counts before a win that comes with it, and a party that is down wins nothing."""
    if fight.set_piece.decided_by:
        return
    decisive = [goal for goal in fight.set_piece.goals if is_decisive(fight, goal)]
    for goal in sorted(decisive, key=lambda goal: goal.decides == "won")[:1]:
        if goal.decides == "lost" or not party_down(fight):
            change_set_piece(step, decided_by=goal)
            step.tell(events.GoalDecided(goal))


def _round_ends(step: Step) -> None:
    """A line is held as its last round ends, whatever the next one brings."""
    if step.fight.set_piece.goals:
        _decide(step, replace(step.fight, round=step.fight.round + 1))


def _announce(step: Step, before: Fight) -> None:
    _decide(step, step.fight)
    fight = step.fight
    if _last_foe_fell(fight) and not _last_foe_fell(before) and before.roster.keys() <= fight.roster.keys():
        goes_on = has_goal_to_win_by(fight) and not fight.set_piece.decided_by
        step.tell(events.GoalRemains() if goes_on else events.NoFoesLeft())
    if party_down(fight) and not party_down(before):
        step.tell(events.PartyDown())


RULE = Rule(
    "Goals",
    lambda fight: bool(fight.set_piece.goals),
    round_ends=_round_ends,
    after_change=_announce,
    before_leaving=_forget,
    fight_over=outcome,
)
