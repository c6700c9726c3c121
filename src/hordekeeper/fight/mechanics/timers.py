"""Effects that run out by themselves."""

from typing import Literal

from msgspec.structs import replace

from hordekeeper.fight.actions.effects import end_effects
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.effects import Effect, Timer
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step


def advance_timers(step: Step, turn: int | None, when: Literal["start", "end"]) -> None:
    """Pass the start or the end of one combatant's turn; with None, of everyone's."""

    def timed(effect: Effect) -> Timer | None:
        return effect.timer if effect.timer and turn in (None, effect.timer.who) else None

    def counted(effect: Effect) -> Effect:
        timer = timed(effect)
        return replace(effect, timer=replace(timer, turns=max(0, timer.turns - 1))) if timer else effect

    def over(effect: Effect) -> bool:
        timer = timed(effect)
        return timer is not None and timer.turns == 0 and timer.when == when

    bearers = [one for one in step.fight.combatants if any(map(timed, one.effects))]
    # Turns are counted as they start, so "the end of its next turn" is never the end of this one.
    for one in bearers if when == "start" else ():
        step.put(replace(one, effects=tuple(map(counted, one.effects))))
    for one in bearers:
        end_effects(step, one.id, over)


def _turn_starts(step: Step, who: int) -> None:
    if step.fight.turns.running:
        advance_timers(step, who, "start")


def _turn_ends(step: Step, who: int) -> None:
    if step.fight.turns.running:
        advance_timers(step, who, "end")


def _round_ends(step: Step) -> None:
    """Without initiative, everyone's turn has passed once when the round ends."""
    if not step.fight.turns.running:
        advance_timers(step, None, "start")
        advance_timers(step, None, "end")


def _in_play(fight: Fight) -> bool:
    return any(effect.timer for one in fight.combatants for effect in one.effects)


RULE = Rule("Effects on a timer", _in_play, turn_starts=_turn_starts, turn_ends=_turn_ends, round_ends=_round_ends)
