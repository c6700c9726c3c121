"""Undo and redo."""

from hordekeeper.errors import IllegalError
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.matching import listed
from hordekeeper.language.requests import Rewind
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.status import strength
from hordekeeper.store.fights import SavedFight
from hordekeeper.store.store import Store
from hordekeeper.table.requests import parties, trash

_COMMANDS_NAMED = 5


def rewind(store: Store, request: Rewind) -> list[Line]:
    if request.direction == "undo" and (deletions := store.trash.undoable()):
        return [line for deleted in deletions[: request.steps] for line in trash.bring_back(store, deleted)]
    saved = store.fights.current()
    if not saved:
        raise IllegalError(f"There is nothing to {request.direction}.")
    before = store.fights.state(saved)
    head, fight = _destination(store, saved, request)
    told = _commands_between(store, saved, head)
    parties.after_rewind(store, saved, before, store.fights.move_head(saved, head, fight), fight)
    now = tuple(f"{horde.name}: {strength(fight, horde)}" for horde in fight.hordes if horde.id == fight.focus)
    lines = [Line(f"{'Undid' if request.direction == 'undo' else 'Redid'} {told}.", now)]
    if abs(head - saved.commands) > request.steps:
        lines.append(Line("That went further than you asked, to pass a step that is damaged on disk.", tone="aside"))
    return lines


def _destination(store: Store, saved: SavedFight, request: Rewind) -> tuple[int, Fight]:
    back = request.direction == "undo"
    there = saved.commands if back else store.history.top(saved.id) - saved.commands
    if there <= 0:
        raise IllegalError(f"There is nothing to {request.direction}.")
    if request.steps > there:
        raise IllegalError(f"There {'is' if there == 1 else 'are'} only {there:,} to {request.direction}.")
    if back:
        return store.history.latest_sound(saved.id, saved.commands - request.steps)
    if found := store.history.next_sound(saved.id, saved.commands + request.steps):
        return found
    raise IllegalError("That step is damaged on disk, and cannot be redone. Say its command again.")


def _commands_between(store: Store, saved: SavedFight, head: int) -> str:
    first, last = sorted((head, saved.commands))
    if last - first > _COMMANDS_NAMED:
        return f"{last - first:,} commands"
    return listed(f"`{entry.command}`" for entry in store.history.entries(saved.id, first + 1, last))
