"""Effects that end by themselves: when their time is up, or when their bearer is hurt."""

from typing import Literal

from msgspec.structs import replace

from hordekeeper.fight.actions.effects import expire
from hordekeeper.fight.events import Toll
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.effects import Effect, Ref, Timer
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step


def _advance(step: Step, turn: int | None, when: Literal["start", "end"]) -> None:
    """Pass the start or the end of one combatant's turn; with None, of everyone's."""

    def timed(effect: Effect) -> Timer | None:
        return effect.timer if effect.timer and turn in (None, effect.timer.who) else None

    def counted(effect: Effect) -> Effect:
        timer = timed(effect)
        return replace(effect, timer=replace(timer, turns=max(0, timer.turns - 1))) if timer else effect

    def over(effect: Effect) -> bool:
        timer = timed(effect)
        return timer is not None and timer.turns == 0 and timer.when == when

    waiting = [(ref, each) for ref, each in bearers.with_effects(step.fight) if any(map(timed, each.effects))]
    # Turns are counted as they start, so "the end of its next turn" is never the end of this one.
    if when == "start":
        for ref, each in waiting:
            step.put(bearers.changed(step.fight, ref, effects=tuple(map(counted, each.effects))))
    for ref, _ in waiting:
        expire(step, ref, over)


def _turn_starts(step: Step, who: int) -> None:
    if step.fight.turns.running:
        _advance(step, who, "start")


def _turn_ends(step: Step, who: int) -> None:
    if step.fight.turns.running:
        _advance(step, who, "end")


def _round_ends(step: Step) -> None:
    """Without initiative, everyone's turn has passed once when the round ends."""
    if not step.fight.turns.running:
        _advance(step, None, "start")
        _advance(step, None, "end")


def _wake(step: Step, toll: Toll) -> None:
    one = step.fight.roster.get(toll.who)
    if not one or not toll.damage or (toll.slain and not isinstance(one, Horde)):
        return
    hurt = [Ref(toll.who)]
    if isinstance(one, Horde):
        hurt = [Ref(toll.who, number) for number, damage, _ in toll.struck if damage]
    for ref in hurt:
        expire(step, ref, lambda effect: effect.damage_ends)


def _in_play(fight: Fight) -> bool:
    return any(effect.timer for _, each in bearers.with_effects(fight) for effect in each.effects)


RULE = Rule(
    "Effects on a timer",
    _in_play,
    turn_starts=_turn_starts,
    turn_ends=_turn_ends,
    round_ends=_round_ends,
    after_damage=_wake,
)
