"""Rounds and turns starting and ending, which is when the rules' hooks are called."""

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.hooks import rules
from hordekeeper.fight.step import Step


def start_round(step: Step) -> None:
    number = step.fight.round + 1
    step.change(round=number)
    if not step.fight.set_piece.decided_by:  # once a goal has decided the fight, only a blow makes a round count
        step.change(score=replace(step.fight.score, rounds=number))
    if step.fight.turns.running or number > 1:
        step.tell(events.RoundStarted(number))
    for rule in rules():
        rule.round_starts(step)


def end_round(step: Step) -> None:
    for rule in reversed(rules()):
        rule.round_ends(step)


def start_turn(step: Step, who: int) -> None:
    for rule in rules():
        if who in step.fight.roster:
            rule.turn_starts(step, who)


def end_turn(step: Step, who: int) -> None:
    for rule in reversed(rules()):
        if who in step.fight.roster:
            rule.turn_ends(step, who)
