"""Reading the table as it stands."""

from functools import lru_cache

from hordekeeper.fight.model.state import Fight
from hordekeeper.language.wording.gm import for_gm
from hordekeeper.language.wording.line import Line
from hordekeeper.store.history import Entry
from hordekeeper.store.store import Store
from hordekeeper.table.replies import Reply, View

LOG_LENGTH = 100


def read_view(store: Store, log: int) -> View:
    """`log` is how many of the latest steps to give."""
    saved, revision = store.fights.current(), store.database.revision
    can_undo = bool(store.trash.undoable() or (saved and saved.commands))
    if not saved:
        return View(Fight(), None, (), can_redo=False, revision=revision, can_undo=can_undo)
    sound, fight = store.history.latest_sound(saved.id, saved.commands)
    entries = store.history.entries(saved.id, saved.commands - log + 1, saved.commands)
    told = tuple(_told(entry, lost=entry.number > sound) for entry in entries)
    return View(fight, saved, told, store.history.top(saved.id) > saved.commands, revision, can_undo)


@lru_cache(maxsize=2 * LOG_LENGTH)
def _told(entry: Entry, *, lost: bool) -> Reply:
    """Cached, since each command adds one entry to the log and leaves the others as they were."""
    outcome = None if lost else entry.outcome()
    if outcome is None:
        return Reply(entry.command, (Line("This step is damaged on disk, and is lost.", tone="aside"),))
    return Reply(entry.command, tuple(for_gm(outcome)), outcome)
