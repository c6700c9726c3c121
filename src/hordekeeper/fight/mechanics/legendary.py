"""Legendary and lair actions."""

from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.combatants import Combatant, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step

LAIR_COUNT = 20


def _able(fight: Fight) -> list[Monster]:
    return [monster for monster in fight.monsters if monster.can_act]


def _offer_legendary(step: Step, after: int | None) -> None:
    for monster in _able(step.fight):
        if monster.block.legendary_actions and monster.id != after:
            step.tell(events.LegendaryActionDue(monster.id, monster.block.legendary_actions))


def _offer_lair(step: Step) -> None:
    for monster in _able(step.fight):
        if monster.block.lair:
            step.tell(events.LairActionDue(monster.id))


def _ahead_of_lair(one: Combatant) -> bool:
    return one.initiative is None or one.initiative >= LAIR_COUNT


def _round_starts(step: Step) -> None:
    if not step.fight.turns.running and step.fight.round > 1:
        _offer_legendary(step, after=None)
        _offer_lair(step)


def _turn_starts(step: Step, who: int) -> None:
    fight = step.fight
    if not fight.turns.running or _ahead_of_lair(fight[who]):
        return
    if all(_ahead_of_lair(fight[earlier]) for earlier in fight.turns.acted if earlier != who):
        _offer_lair(step)


def _turn_ends(step: Step, who: int) -> None:
    if who == step.fight.turns.current:
        _offer_legendary(step, after=who)


def _in_play(fight: Fight) -> bool:
    return any(monster.block.legendary_actions or monster.block.lair for monster in fight.monsters)


RULE = Rule(
    "Legendary and lair actions", _in_play, round_starts=_round_starts, turn_starts=_turn_starts, turn_ends=_turn_ends
)
