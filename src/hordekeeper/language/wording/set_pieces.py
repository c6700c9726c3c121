"""A set piece as it stands: its goals and their progress, and all that is planned."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from hordekeeper.fight.events import Participant
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.set_pieces import Entrance, Goal, Result
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.players_view import known_goals
from hordekeeper.fight.set_pieces import goals, waves
from hordekeeper.language.matching import listed
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.words import present, some


class Plan(NamedTuple):
    """One goal, wave, event or note, for the GM."""

    kind: Literal["goal", "wave", "event", "note"]
    number: int
    """Among those of its kind, counting from 1."""
    title: str
    detail: str
    """A goal's progress, or when a wave or an event comes."""
    result: Result | None = None
    """Set on the goal that has decided the fight."""

    @property
    def cancel(self) -> str:
        """The command that calls off this one alone."""
        return f"{self.kind} off {self.number}"


class GoalStatus(NamedTuple):
    title: str
    progress: str
    result: Result | None
    """Set on the goal that has decided the fight."""

    @property
    def text(self) -> str:
        detail = ", ".join(present(self.progress, self.result))
        return f"{self.title} ({detail})" if detail else self.title


def goal_title(goal: Goal, named: Sequence[Participant]) -> str:
    """`Hold until the end of round 5`, `Defeat Morvath`, `Keep 20 villagers alive`."""
    if goal.kind == "hold":
        return f"Hold until the end of round {goal.number}"
    whom = listed(f"the {one.noun}" if one.noun else one.name for one in named) or "them"
    every_one = not any(one.noun for one in named) and goal.number in (None, len(named))
    if goal.number and not every_one:
        whom = some(goal.number, named[0]) if len(named) == 1 else f"{goal.number:,} of {whom}"
    return f"Defeat {whom}" if goal.kind == "defeat" else f"Keep {whom} alive"


def goal_statuses(fight: Fight, *, for_gm: bool) -> tuple[GoalStatus, ...]:
    """The players get only the goals that they know of, and no progress that would tell them a vague count."""
    statuses = []
    for goal in fight.set_piece.goals if for_gm else known_goals(fight):
        exact = for_gm or _is_public_count(fight, goal)
        result = goal.decides if goal == fight.set_piece.decided_by else None
        statuses.append(
            GoalStatus(goal_title(goal, _named(fight, goal)), _progress(fight, goal) if exact else "", result)
        )
    return tuple(statuses)


def _is_public_count(fight: Fight, goal: Goal) -> bool:
    parts = [one for who in goal.who for one in fight.with_detachments(who)]
    return all(not one.hidden and (fight.exact_count or one.ally) for one in parts)


def _named(fight: Fight, goal: Goal) -> list[Participant]:
    named = [fight[who] for who in goal.who]
    return [Participant(one.name, one.noun if isinstance(one, Horde) else None) for one in named]


def _progress(fight: Fight, goal: Goal) -> str:
    """`Round 3 of 5`, `24 of 30 villagers`. Empty for a goal about one creature."""
    if goal.kind == "hold":
        return f"Round {min(max(fight.round, 1), goal.number or 1)} of {goal.number}"
    count, named = goals.headcount(fight, goal), _named(fight, goal)
    if len(named) == 1 and not named[0].noun:
        return ""
    if goal.kind == "defeat":
        return f"{count.beaten:,} of {goal.number or count.total:,} defeated"
    alive = f"{count.alive:,} of {count.total:,} {named[0].noun if len(named) == 1 else 'alive'}"
    return f"{alive}, {count.away:,} of them out of play" if count.away else alive


def plans(fight: Fight) -> list[Plan]:
    set_piece = fight.set_piece
    found = []
    for number, (goal, status) in enumerate(zip(set_piece.goals, goal_statuses(fight, for_gm=True), strict=True), 1):
        detail = ", ".join(present(status.progress, goal.secret and "secret"))
        found.append(Plan("goal", number, status.title, detail, status.result))
    found += _waves(fight)
    for number, event in enumerate(set_piece.events, 1):
        found.append(Plan("event", number, event.command, f"in round {event.round}"))
    return found + [Plan("note", number, text, "") for number, text in enumerate(set_piece.notes, 1)]


def _waves(fight: Fight) -> Iterator[Plan]:
    for number, arrival in enumerate(waves.arrivals(fight), 1):
        one = fight[waves.who_arrives(arrival)]
        unseen = ", hidden" if one.hidden and not arrival.reveals and not _revealed_earlier(fight, arrival) else ""
        if isinstance(arrival, Entrance):
            yield Plan("wave", number, one.name, f"in round {arrival.round}{unseen}")
        else:
            whom = some(arrival.count, Participant(one.name, fight.horde(one.id).noun))
            yield Plan("wave", number, whom, arrival.schedule + unseen)


def _revealed_earlier(fight: Fight, arrival: waves.Arrival) -> bool:
    earlier = [other for other in waves.arrivals(fight) if other.round <= arrival.round and other.reveals]
    return any(waves.who_arrives(other) == waves.who_arrives(arrival) for other in earlier)


def set_piece_lines(fight: Fight) -> list[Line]:
    """For the GM. There are none until the fight has a goal, a wave, an event or a note."""
    lines = []
    for plan in plans(fight):
        detail = ", ".join(present(plan.detail, plan.result))
        text = f"{plan.kind.capitalize()} {plan.number}: {plan.title}"
        lines.append(Line(f"{text} ({detail})" if detail else text, tone="aside"))
    return lines
