"""Turns passing in the order of initiative."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.state import Fight, TurnOrder
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns import no_initiative, rounds
from hordekeeper.fight.turns.initiative import rollers, take_place


class NextTurn(Struct, frozen=True):
    def play(self, step: Step) -> None:
        _require_anyone(step.fight)
        if not step.fight.turns.running:
            _take_up_initiative(step)
        elif step.fight.turns.current:
            rounds.end_turn(step, step.fight.turns.current)
        if _start_next_turn(step):
            return
        rounds.end_round(step)
        _line_up(step)
        rounds.start_round(step)
        _start_next_turn(step)


class EndRound(Struct, frozen=True):
    """Pass whatever turns are left in this round."""

    def play(self, step: Step) -> None:
        _require_anyone(step.fight)
        if not step.fight.turns.running:
            no_initiative.end_round(step)
            return
        this_round = step.fight.round
        while step.fight.round == this_round:
            NextTurn().play(step)


def takes_turns(fight: Fight, who: int) -> bool:
    """A downed character still has a turn, for death saves."""
    one = fight[who]
    if isinstance(one, Character):
        return not one.dead
    return not one.bystander and any(part.standing or part.may_rise for part in fight.with_detachments(who))


def _require_anyone(fight: Fight) -> None:
    if not fight.roster:
        raise IllegalError("Nobody is in the fight yet. Start with `add 40 skeletons`.")


def _take_up_initiative(step: Step) -> None:
    """The round keeps its number, if one is under way."""
    step.change(turns=TurnOrder(step.fight.turns.order, running=True))
    for one in rollers(step.fight):
        take_place(step, one.id)
    _line_up(step)
    if not step.fight.round:
        rounds.start_round(step)


def _line_up(step: Step) -> None:
    turns = step.fight.turns
    step.change(turns=replace(turns, acted=(), waiting=turns.order))


def _start_next_turn(step: Step) -> bool:
    """Return False if nobody is left to act this round."""
    step.change(turns=replace(step.fight.turns, current=None))
    while step.fight.turns.waiting:
        turns = step.fight.turns
        who = min(turns.waiting, key=turns.order.index)
        waiting = tuple(other for other in turns.waiting if other != who)
        step.change(turns=replace(turns, waiting=waiting, acted=(*turns.acted, who)))
        if takes_turns(step.fight, who):
            step.change(turns=replace(step.fight.turns, current=who))
            step.tell(events.TurnStarted(who))
            rounds.start_turn(step, who)
            return True
        # What is timed on someone who takes no turn still happens where that turn would have been.
        rounds.start_turn(step, who)
        rounds.end_turn(step, who)
    return False
