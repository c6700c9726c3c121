"""A round, and what each combatant does in its turn."""

from typing import Literal

import numpy as np

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast.exact.distribution import Mask
from hordekeeper.forecast.simulator.actions.attacks import Attacks
from hordekeeper.forecast.simulator.actions.choices import MOST_USERS, Chooser
from hordekeeper.forecast.simulator.actions.healing import heal
from hordekeeper.forecast.simulator.actions.volleys import Volleys
from hordekeeper.forecast.simulator.actions.weapons import Weapon
from hordekeeper.forecast.simulator.initiative import Initiative
from hordekeeper.forecast.simulator.state import uses
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.tactics.options import ACTION_SURGE, Cost
from hordekeeper.forecast.tactics.repertoires import usual_attacks
from hordekeeper.forecast.tactics.sides import is_bystander

Phase = Literal["start", "action", "end"]
WHOLE_TURN: tuple[Phase, ...] = ("start", "action", "end")


class Turns:
    def __init__(self, batch: Batch) -> None:
        self._batch, self._tactics = batch, batch.tactics
        self._actors: dict[int, list[_Actor]] = {}

    def play_round(self, initiative: Initiative, *, under_way: bool) -> None:
        batch = self._batch
        batch.begin_round()
        for hook in () if under_way else batch.hooks["round_starts"]:
            hook()
        if batch.tactics is not self._tactics:  # an event has changed the fight
            self._tactics, self._actors = batch.tactics, {}
        batch.note_absences()
        for who, among in initiative.turns(batch):
            self._play_turn(batch.units[who], among, still_to_come(batch.fight, who) if under_way else WHOLE_TURN)
        for hook in batch.hooks["round_ends"]:
            hook()

    def _play_turn(self, unit: Unit, among: Mask, phases: tuple[Phase, ...]) -> None:
        batch = self._batch
        if "start" in phases:
            for hook in batch.hooks["turn_starts"]:
                hook(unit, among)
        if "action" in phases and unit.id not in batch.absent:
            if unit.id not in self._actors:
                parts = batch.fight.with_detachments(unit.id)
                self._actors[unit.id] = [_Actor(batch, batch.units[part.id]) for part in parts]
            for actor in self._actors[unit.id]:
                actor.act(among)
        if "end" in phases:
            for hook in batch.hooks["turn_ends"]:
                hook(unit, among)
        for hook in batch.hooks["fight_over"]:
            hook()


class _Actor:
    def __init__(self, batch: Batch, unit: Unit) -> None:
        one, tactics = unit.one, batch.tactics
        self._batch, self._unit, self._repertoire = batch, unit, tactics.repertoires[one.id]
        self._idle = is_bystander(one)
        self._weapons = [Weapon(batch, unit, attack, times) for attack, times in usual_attacks(one)]
        self._foes = [who for line in tactics.lines(one) for who in line]
        self._volleys = Volleys(batch, one, self._weapons) if isinstance(one, Horde) and self._weapons else None
        self._bonus_actions, self._actions = Chooser(batch, unit, "bonus action"), Chooser(batch, unit, "action")

    def act(self, among: Mask) -> None:
        batch, unit = self._batch, self._unit
        acting = may_cast = among & unit.able
        if self._idle or not np.count_nonzero(acting):
            return
        if self._repertoire.healing:
            spent = heal(batch, unit, acting)
            acting = acting ^ spent.action
            may_cast = acting & ~spent.spell
        if self._bonus_actions.choices:
            self._bonus_actions.play(may_cast)
        used = self._actions.play(may_cast) if self._actions.choices else None
        if self._volleys:
            attackers = unit.hit_points.count * acting
            if used is not None:
                attackers -= attackers.clip(max=MOST_USERS) * used
            self._volleys.play(attackers)
        else:
            self._attack(acting if used is None else acting ^ used)

    def _attack(self, among: Mask) -> None:
        batch, unit = self._batch, self._unit
        attacks = Attacks(batch, unit, self._repertoire.smites)
        attacks.make(self._weapons, self._foes, among)
        if ACTION_SURGE in self._repertoire.uses:
            surging = uses.affordable(batch, unit, [Cost(ACTION_SURGE)], among)
            if np.count_nonzero(surging):
                uses.pay(batch, unit, [Cost(ACTION_SURGE)], surging)
                attacks.make(self._weapons, self._foes, surging)


def still_to_come(fight: Fight, turn: int) -> tuple[Phase, ...]:
    """What is left of a turn in the round that is under way."""
    turns = fight.turns
    if not turns.running:
        if turn in turns.attacked or (turns.attacked and fight[turn].ally):  # the party goes first
            return () if isinstance(fight[turn], Horde) and not fight[turn].ally else ("end",)
        # Only a hostile horde's turn has yet to start.
        return WHOLE_TURN if isinstance(fight[turn], Horde) and not fight[turn].ally else ("action", "end")
    if turn in turns.waiting:
        return WHOLE_TURN
    if turn != turns.current:
        return ()
    return ("end",) if has_attacked(fight) else ("action", "end")


def has_attacked(fight: Fight) -> bool:
    """Whether the last command was a volley by the combatant whose turn it is."""
    return fight.amendable is not None and fight.turn_of(fight.amendable.volley.attacker) == fight.turns.current
