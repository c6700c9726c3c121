"""Rounds in a fight without initiative, where the foes' attacks mark the turns.

A hostile horde's turn starts before its attack and ends after it. Everyone else's ends with the round, and starts
with the next. Once no horde can act, the leaders' attacks mark the rounds instead.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.state import Fight, OpenTurn
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns import rounds


def start_attack(step: Step, attacker: Horde | Monster, share: int | None) -> bool:
    """Make way for an attack, and return whether a turn is to end behind it.

    `share` is how many of a horde attack, or how many attacks one monster makes. None is all.
    """
    if step.fight.turns.running or attacker.ally:
        return False
    open_turn = step.before.open_turn
    if open_turn and _follows_on(open_turn.before, attacker.id, share):
        step.rewind(open_turn)
        if step.before.round > step.fight.round:
            step.tell(events.RoundEndMoved(step.fight.round))
        _count_attack(step, attacker.id, share)
        return True
    if not _marks_turn(step.fight, attacker):
        _count_attack(step, attacker.id, share)
        return False
    turn = step.fight.turn_of(attacker.id)
    if turn in step.fight.turns.attacked and step.fight.turns.attacking:
        end_round(step)
    elif not open_turn:
        step.change(turns=replace(step.fight.turns, attacking=()))
    if not step.fight.round:
        rounds.start_round(step)
    if isinstance(attacker, Horde):
        rounds.start_turn(step, turn)
    if attacker.id in step.fight.roster:
        _count_attack(step, attacker.id, share)
    _count_turn(step, turn)
    return True


def count_joined(step: Step, joined: tuple[int, ...]) -> None:
    """Those who attack beside another have made their attack too."""
    for who in joined:
        if not step.fight.turns.running and not step.fight[who].ally:
            _count_attack(step, who, None)


def end_turn(step: Step) -> None:
    """End the turn that is under way, and keep the moment before, for attacks that follow directly."""
    step.settle()
    open_turn = OpenTurn(before=step.fight, events=len(step.events))
    step.roller = step.roller.replay(step.fight.turns.seed)
    for who in step.fight.turns.attacking[-1:]:
        if isinstance(step.fight.roster.get(who), Horde):
            rounds.end_turn(step, who)
    step.settle()
    if _all_have_acted(step.fight):
        end_round(step)
    step.change(open_turn=open_turn)


@contextmanager
def before_turn_ended(step: Step) -> Iterator[None]:
    """Do something as though it had come just before the end of the foes' turn, if the last command ended one."""
    open_turn = step.before.open_turn
    if open_turn:
        step.rewind(open_turn)
    yield
    if open_turn:
        end_turn(step)


def end_round_if_all_have_acted(step: Step) -> None:
    """The last horde that had yet to act may have just fallen."""
    fight = step.fight
    if not fight.turns.running and any(map(_can_act, fight.hordes)) and _all_have_acted(fight):
        end_round(step)


def end_round(step: Step) -> None:
    if not step.fight.round:
        rounds.start_round(step)
    for who in step.fight.turns.order:
        if who not in step.fight.roster:
            continue
        if not _is_hostile_horde(step.fight[who]):
            rounds.end_turn(step, who)
        elif who not in step.fight.turns.attacked:
            rounds.start_turn(step, who)
            rounds.end_turn(step, who)
    rounds.end_round(step)
    step.change(turns=replace(step.fight.turns, attacked={}, attacking=()))
    rounds.start_round(step)
    for who in step.fight.turns.order:
        if who in step.fight.roster and not _is_hostile_horde(step.fight[who]):
            rounds.start_turn(step, who)
    step.settle()


def _is_hostile_horde(one: Combatant) -> bool:
    return isinstance(one, Horde) and not one.ally


def _can_act(one: Horde | Monster) -> bool:
    return not one.ally and one.can_act


def _turns_due(fight: Fight) -> set[int]:
    """Those whose turns make up a round."""
    hordes = {fight.turn_of(horde.id) for horde in fight.hordes if _can_act(horde)}
    return hordes or {monster.id for monster in fight.monsters if _can_act(monster)}


def _all_have_acted(fight: Fight) -> bool:
    return bool(fight.turns.attacking) and _turns_due(fight) <= fight.turns.attacked.keys()


def _marks_turn(fight: Fight, attacker: Horde | Monster) -> bool:
    if isinstance(attacker, Monster):
        return attacker.id in _turns_due(fight)
    return attacker.parent is None or not fight.horde(attacker.parent).can_act


def _whole_share(one: Combatant) -> int:
    if isinstance(one, Monster):
        return max(1, sum(times for _, times in one.block.multiattack))
    return one.count if isinstance(one, Horde) else 0


def _follows_on(fight: Fight, who: int, share: int | None) -> bool:
    """Whether these attackers belong to the turn that has just ended. `fight` is the moment before it did."""
    one = fight.roster.get(who)
    if not one or isinstance(one, Character) or not one.can_act:
        return False
    if isinstance(one, Horde) and _marks_turn(fight, one) and fight.turn_of(who) not in fight.turns.attacking:
        return False
    whole = _whole_share(one)
    return fight.turns.attacked.get(who, 0) + (share or whole) <= whole


def _count_attack(step: Step, who: int, share: int | None) -> None:
    turns = step.fight.turns
    attacked = turns.attacked.get(who, 0) + (share or _whole_share(step.fight[who]))
    step.change(turns=replace(turns, attacked={**turns.attacked, who: attacked}))


def _count_turn(step: Step, who: int) -> None:
    turns = replace(step.fight.turns, seed=step.roller.new_seed())
    step.change(turns=replace(turns, attacked={who: 0, **turns.attacked}, attacking=(*turns.attacking, who)))
