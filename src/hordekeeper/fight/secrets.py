"""Hiding combatants, and how much of a fight's past the players may still be told.

They may hear of a combatant in a step only if it was in view then and has been ever since, and of a number only if
counts have been exact since then. That is read from the steps, so it holds whoever has left the roster meanwhile.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.events import Event, Outcome, Participants
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces import waves
from hordekeeper.fight.step import Step


class Hide(Struct, frozen=True):
    """Keep a combatant and its detachments off the players' screen, even as more of it arrive."""

    who: int

    def play(self, step: Step) -> None:
        for one in step.fight.with_detachments(self.who):
            step.put(replace(one, hidden=True))
            step.tell(events.Hidden(one.id))
        waves.stay_hidden(step, self.who)


class Reveal(Struct, frozen=True):
    """Show a combatant and its detachments. A leader who was to arrive later is there now."""

    who: int

    def play(self, step: Step) -> None:
        waves.bring_on(step, self.who)
        for one in step.fight.with_detachments(self.who):
            step.put(replace(one, hidden=False))
            step.tell(events.Revealed(one.id))


class Witnessed(NamedTuple):
    """One event that still stands, with what must be kept back in telling it."""

    event: Event
    participants: Participants
    unseen: frozenset[int]
    exact: bool
    """Whether the enemy's numbers may be given."""


def witnessed(outcomes: Sequence[Outcome | None], fight: Fight) -> Iterator[list[Witnessed]]:
    """The events of each step, from the latest step back. `outcomes` must run up to the step that left `fight`."""
    unseen = frozenset(one.id for one in fight.combatants if one.hidden)
    exact = fight.exact_count
    void_from: int | None = None
    for outcome in reversed(outcomes):
        if outcome is None:  # a damaged step may have hidden anyone
            return
        standing = outcome.events if outcome.only_looks else outcome.events[:void_from]
        if not outcome.only_looks:
            void_from = outcome.supersedes
        unseen |= {who for who, participant in outcome.participants.items() if participant.hidden}
        told = []
        for event in reversed(standing):
            told.append(Witnessed(event, outcome.participants, unseen, exact))
            if isinstance(event, events.Revealed | events.Hidden):
                unseen |= {event.who}
            elif isinstance(event, events.CountShown):
                exact = False
        yield told[::-1]
