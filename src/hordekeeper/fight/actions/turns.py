"""Turns and rounds passing, with initiative or without."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight.actions.effects import advance_timers
from hordekeeper.fight.actions.initiative import rollers, take_place
from hordekeeper.fight.mechanics.zones import trigger_zones
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces import waves
from hordekeeper.fight.step import Step

LAIR_COUNT = 20


class NextTurn(Struct, frozen=True):
    def play(self, step: Step) -> None:
        if not step.fight.roster:
            raise IllegalError("Nobody is in the fight yet. Start with `add 40 skeletons`.")
        last, round_before = step.fight.acting, step.fight.round
        if not step.fight.turns.running:
            _roll_initiative(step)
        elif last:
            trigger_zones(step, last.id, "end")
            advance_timers(step, last.id, "end")
            _offer_legendary(step, after=last.id)
        who = _next_to_act(step)
        if who is None:
            _begin_round(step, step.fight.round + 1)
            who = _next_to_act(step)
        step.change(turns=replace(step.fight.turns, current=who))
        if who is None:
            return
        fresh_round = step.fight.round != round_before or not step.before.turns.running
        if not _ahead_of_lair(step.fight[who]) and (fresh_round or (last and _ahead_of_lair(last))):
            _offer_lair(step)
        one = step.fight[who]
        unfocused = isinstance(one, Horde) and not one.ally and one.standing and step.fight.focus != who
        step.note("turn_unfocused" if unfocused else "turn", who)
        advance_timers(step, who, "start")
        _upkeep(step, who)
        trigger_zones(step, who, "start")


def _roll_initiative(step: Step) -> None:
    step.change(turns=replace(step.fight.turns, running=True))
    for one in rollers(step.fight):
        take_place(step, one.id)
    _begin_round(step, 1)


def takes_turns(fight: Fight, who: int) -> bool:
    """A downed character still has a turn, for death saves."""
    one = fight[who]
    return not one.dead if isinstance(one, Character) else any(part.standing for part in fight.with_detachments(who))


def _next_to_act(step: Step) -> int | None:
    for who in step.fight.turns.order:
        turns = step.fight.turns
        if who not in turns.waiting:
            continue
        waiting = tuple(other for other in turns.waiting if other != who)
        step.change(turns=replace(turns, waiting=waiting, acted=(*turns.acted, who)))
        if takes_turns(step.fight, who):
            return who
        # What was timed on a fallen combatant still ends where its turn would have been.
        advance_timers(step, who, "start")
        advance_timers(step, who, "end")
    return None


def _begin_round(step: Step, number: int) -> None:
    turns, score = step.fight.turns, step.fight.score
    if turns.running:
        step.change(turns=replace(turns, acted=(), waiting=turns.order), score=replace(score, rounds=score.rounds + 1))
    step.change(round=number)
    if turns.running or number > 1:
        step.note("round", numbers=(number,))
    waves.arrive(step)


def _upkeep(step: Step, who: int) -> None:
    one = step.fight[who]
    if isinstance(one, Character) and not (one.standing or one.stable or one.dead):
        step.note("death_save_due", who)
    if isinstance(one, Monster) and one.standing:
        for action in (action for action in one.block.save_actions if action.name in one.spent):
            roll = step.roller.d(6)
            if ready := roll >= (action.recharge or 0):
                step.put(one := replace(one, spent=tuple(name for name in one.spent if name != action.name)))
            step.note("recharged" if ready else "not_recharged", who, numbers=(roll,), text=action.name)


def _able_monsters(step: Step) -> list[Monster]:
    return [monster for monster in step.fight.monsters if monster.standing and not monster.incapacitated]


def _offer_legendary(step: Step, after: int | None) -> None:
    for monster in _able_monsters(step):
        if monster.block.legendary_actions and monster.id != after:
            step.note("legendary", monster.id, numbers=(monster.block.legendary_actions,))


def _offer_lair(step: Step) -> None:
    for monster in _able_monsters(step):
        if monster.block.lair:
            step.note("lair", monster.id)


def _ahead_of_lair(one: Horde | Monster | Character) -> bool:
    return one.initiative is None or one.initiative >= LAIR_COUNT


def open_horde_turn(step: Step, turn: int) -> None:
    """Without initiative, a horde's plain attack stands for its turn. This comes before the volley."""
    if not step.fight.round:
        _begin_round(step, 1)
    trigger_zones(step, turn, "start")


def close_round(step: Step, turn: int) -> None:
    """And this comes after it: everyone's turn has passed once."""
    trigger_zones(step, turn, "end")
    advance_timers(step, None, "start")
    advance_timers(step, None, "end")
    step.change(score=replace(step.fight.score, rounds=step.fight.score.rounds + 1))
    _begin_round(step, step.fight.round + 1)
    _offer_legendary(step, after=None)
    _offer_lair(step)
    for who in step.fight.turns.order:
        _upkeep(step, who)
