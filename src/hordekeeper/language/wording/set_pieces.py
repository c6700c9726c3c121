"""A set piece as it stands: its goals and their progress, and all that is planned."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from hordekeeper.fight.events import Participant
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.set_pieces import Entrance, Goal, Result
from hordekeeper.fight.model.state import Fight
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


def goal_title(goal: Goal, named: Sequence[Participant]) -> str:
    """`Hold for 5 rounds`, `Defeat Morvath`, `Keep 20 villagers alive`."""
    if goal.kind == "hold":
        return f"Hold until the end of round {goal.number}"
    whom = listed(f"the {one.noun}" if one.noun else one.name for one in named) or "them"
    every_one = not any(one.noun for one in named) and goal.number in (None, len(named))
    if goal.number and not every_one:
        whom = some(goal.number, named[0]) if len(named) == 1 else f"{goal.number:,} of {whom}"
    return f"Defeat {whom}" if goal.kind == "defeat" else f"Keep {whom} alive"


def title_in(fight: Fight, goal: Goal) -> str:
    return goal_title(goal, _named(fight, goal))


def _named(fight: Fight, goal: Goal) -> list[Participant]:
    named = [fight[who] for who in goal.who]
    return [Participant(one.name, one.noun if isinstance(one, Horde) else None) for one in named]


def progress(fight: Fight, goal: Goal) -> str:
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
    for number, goal in enumerate(set_piece.goals, 1):
        detail = ", ".join(present(progress(fight, goal), goal.secret and "secret"))
        found.append(Plan("goal", number, title_in(fight, goal), detail, result_of(fight, goal)))
    found += _waves(fight)
    for number, event in enumerate(set_piece.events, 1):
        found.append(Plan("event", number, event.command, f"in round {event.round}"))
    return found + [Plan("note", number, text, "") for number, text in enumerate(set_piece.notes, 1)]


def result_of(fight: Fight, goal: Goal) -> Result | None:
    return goal.decides if goal == fight.set_piece.decided_by else None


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
