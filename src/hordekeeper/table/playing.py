"""Carrying out one line in the open fight, and keeping its step."""

from collections.abc import Callable
from typing import NamedTuple

from hordekeeper.errors import HordeError, StoreError
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.context import Context
from hordekeeper.language.interpret import Played, interpret
from hordekeeper.language.requests import Request
from hordekeeper.language.wording.gm import for_gm
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.words import counted
from hordekeeper.rules.chance import Roller
from hordekeeper.store.fights import SavedFight
from hordekeeper.store.history import SavedStep
from hordekeeper.store.store import Store
from hordekeeper.table.replies import Reply
from hordekeeper.table.requests import parties


class Asked(NamedTuple):
    """A line that is a request, and so is no step in the fight."""

    command: str
    request: Request


class _Position(NamedTuple):
    """What the next command starts from."""

    saved: SavedFight | None
    at_head: Fight
    lost: int = 0
    """How many of the last steps are damaged."""
    taking: SavedStep | None = None
    """The step in which the fight first takes its party anew."""
    last_command: Callable[[], str] = str

    @property
    def state(self) -> Fight:
        return self.taking.state if self.taking else self.at_head

    def context(self, catalogue: Catalogue) -> Context:
        return Context(self.state, catalogue, last_command=self.last_command)


def _position(store: Store, roller: Roller) -> _Position:
    saved = store.fights.current()
    if not saved:
        return _Position(None, Fight())
    number, state = store.history.latest_sound(saved.id, saved.commands)
    party = parties.newer_party(store, saved, state)
    taking = parties.taking(party, state, roller) if party else None

    def last_command() -> str:
        return "".join(entry.command for entry in store.history.entries(saved.id, number, number))

    return _Position(saved, state, saved.commands - number, taking, last_command)


def play(store: Store, line: str, catalogue: Catalogue, roller: Roller) -> Reply | Asked:
    position = _position(store, roller)
    step = _interpret(position, line, catalogue, roller)
    if position.taking and isinstance(step, SavedStep) and step.outcome.only_looks:
        position = position._replace(taking=None)  # taking the party now would cost the redo
        step = _interpret(position, line, catalogue, roller)
    if isinstance(step, Asked):
        return step
    _require_playable(position)
    saved, lines = position.saved or store.open_or_start(), for_gm(step.outcome)
    if position.lost:
        store.history.mark_lost(saved.id, saved.commands - position.lost + 1, saved.commands)
        lines.append(Line(f"The fight goes on without {counted(position.lost, 'step')} damaged on disk.", tone="aside"))
    if position.taking:
        saved = store.fights.append(saved, position.taking, saved.party)
        lines = for_gm(position.taking.outcome) + lines
    saved = store.fights.append(saved, step, saved.party)
    parties.after_step(store, saved, position.state, step)
    return Reply(step.command, tuple(lines), step.outcome, saved.id)


def _interpret(position: _Position, line: str, catalogue: Catalogue, roller: Roller) -> SavedStep | Asked:
    try:
        said = interpret(line, position.context(catalogue), roller)
    except HordeError:
        _require_playable(position)
        raise
    if isinstance(said.result, Request):
        return Asked(said.command, said.result)
    assert said.result, "only a preview has no result"
    return SavedStep(said.command, said.result.outcome, said.result.fight)


def _require_playable(position: _Position) -> None:
    """Playing on from an empty fight would only hide that all of it is lost."""
    if position.saved and position.lost and position.lost == position.saved.commands:
        raise StoreError(
            f"{position.saved.title} is damaged on disk right back to its start, and is untouched. "
            "Restore a backup, or say `fight new`."
        )


def preview(store: Store, line: str, catalogue: Catalogue) -> Reply:
    said = interpret(line, _position(store, Roller(0)).context(catalogue), None)
    if isinstance(said.result, Played):
        return Reply(said.command, tuple(for_gm(said.result.outcome)), said.result.outcome)
    return Reply(said.command, (Line(said.spelling if said.result else f"{said.spelling}: this rolls dice."),))
