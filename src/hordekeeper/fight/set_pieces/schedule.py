"""Events: commands that are carried out as a round begins. And notes, which are for the GM alone."""

import re

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import HordeError, IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.checks import require_some
from hordekeeper.fight.model.set_pieces import RoundEvent
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces import waves
from hordekeeper.fight.set_pieces.crossing_off import EVENTS, NOTES, change_set_piece, strike
from hordekeeper.fight.step import Step
from hordekeeper.rules.chance import Roller

_TAKES_A_TURN = (events.Attacked, events.Idled, events.RoundStarted, events.TurnStarted)


class Schedule(Struct, frozen=True):
    round: int
    command: str

    def play(self, step: Step) -> None:
        fight = step.fight
        if isinstance(step, _EventStep):
            raise IllegalError("An event cannot schedule another. Give each its own round.")
        if require_some(self.round) <= fight.round:
            raise IllegalError(f"It is round {fight.round} already. Name a later round, or say it now.")
        EVENTS.check(len(fight.set_piece.events) + 1)
        rehearsal = _rehearsal(step, self.round)
        command, played = _try_out(rehearsal, self.command)
        named = tuple(who for who in played.outcome().participants if who in fight.roster)
        event = RoundEvent(self.round, command, named, _brings_foes(rehearsal.fight, played.fight), _own_blocks(played))
        change_set_piece(step, events=tuple(sorted((*fight.set_piece.events, event), key=lambda each: each.round)))
        step.tell(events.Scheduled(event.round, event.command))


def _rehearsal(step: Step, number: int) -> Step:
    """The fight as that round would find it, if nothing happened but the waves and the events."""
    rehearsal = Step(step.fight, Roller(0), read=step.read)
    rehearsal.change(turns=replace(step.fight.turns, current=None))
    for each in sorted({number, *(event.round for event in step.fight.set_piece.events if event.round < number)}):
        rehearsal.change(round=each)
        waves.arrive(rehearsal)
        carry_out_due(rehearsal)
    return rehearsal


def _brings_foes(before: Fight, after: Fight) -> bool:
    if waves.awaited(after) - waves.awaited(before):
        return True
    for foe in after.foes:
        if foe.id not in before.roster or not before[foe.id].standing:
            return True
        if after.strength(foe.id) > before.strength(foe.id):
            return True
    return False


def _own_blocks(played: Step) -> tuple[StatBlock, ...]:
    joined = {event.who[0] for event in played.events if isinstance(event, events.Joined) and event.source == "own"}
    return tuple(one.block for one in played.fight.npcs if one.id in joined)


class _EventStep(Step):
    """The step in which an event is played."""

    can_be_amended = False  # the round goes on behind it


def _try_out(step: Step, command: str) -> tuple[str, Step]:
    """Play a command in a step of its own, which leaves `step` as it is. Give the command in full, and that step."""
    if not step.read:
        raise IllegalError("Events need a table to carry them out.")
    in_full, action = step.read(command, step.fight)
    played = _EventStep(step.fight, step.roller)
    action.play(played)
    if played.fight.round != step.fight.round or any(isinstance(event, _TAKES_A_TURN) for event in played.events):
        raise IllegalError("An event cannot attack, or pass a turn. A `note` can remind you to.")
    return in_full, played


def carry_out_due(step: Step) -> None:
    """One that can no longer be carried out is reported, and stops nothing."""
    while (coming := step.fight.set_piece.events) and coming[0].round <= step.fight.round:
        try:
            _, played = _try_out(step, coming[0].command)
        except HordeError as error:
            step.tell(events.EventFailed(coming[0].command, str(error)))
        else:
            _adopt(step, played)
        change_set_piece(step, events=tuple(event for event in step.fight.set_piece.events if event is not coming[0]))


def _adopt(step: Step, played: Step) -> None:
    """The focus stays where the GM put it, or her next hit would land on someone else."""
    focus = step.fight.focus
    for one in played.fight.combatants:
        step.put(one)
    step.fight = played.fight
    step.events += played.events
    if focus in step.fight.roster:
        step.change(focus=focus)


class CancelEvents(Struct, frozen=True):
    number: int | None = None
    """None calls them all off."""

    def play(self, step: Step) -> None:
        cancelled, left = strike(step.fight.set_piece.events, self.number, "event")
        change_set_piece(step, events=left)
        for event in cancelled:
            step.tell(events.EventCancelled(event.round, event.command))


def _follow_names(step: Step, before: Fight) -> None:
    coming = step.fight.set_piece.events
    followed = tuple(_with_names(event, before, step.fight) for event in coming)
    if followed != coming:
        change_set_piece(step, events=followed)


def _with_names(event: RoundEvent, before: Fight, fight: Fight) -> RoundEvent:
    for who in event.names:
        if who in before.roster and who in fight.roster and before[who].name != fight[who].name:
            parts = re.split(rf'"?(?<!\w){re.escape(before[who].name)}(?!\w)"?', event.command, flags=re.IGNORECASE)
            event = replace(event, command=f'"{fight[who].name}"'.join(parts))
    return event


class Note(Struct, frozen=True):
    text: str

    def play(self, step: Step) -> None:
        if not isinstance(step, _EventStep):  # one for a given round has done its job once it is shown
            notes = (*step.fight.set_piece.notes, self.text)
            NOTES.check(len(notes))
            change_set_piece(step, notes=notes)
        step.tell(events.Noted(self.text))


class DropNotes(Struct, frozen=True):
    number: int | None = None
    """None drops them all."""

    def play(self, step: Step) -> None:
        dropped, left = strike(step.fight.set_piece.notes, self.number, "note")
        change_set_piece(step, notes=left)
        step.tell(events.NotesDropped(len(dropped)))


RULE = Rule(
    "Events",
    lambda fight: bool(fight.set_piece.events),
    round_starts=carry_out_due,
    after_change=_follow_names,
)
