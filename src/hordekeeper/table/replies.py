"""What a table answers."""

from msgspec import Struct

from hordekeeper.fight.events import Outcome
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.wording.line import Line
from hordekeeper.store.fights import SavedFight


class Reply(Struct, frozen=True):
    """The answer to one command."""

    command: str
    lines: tuple[Line, ...]
    outcome: Outcome | None = None
    """What happened, as data. None for `undo`, `help` and other commands that are no step in the fight."""
    fight: int | None = None
    """The saved fight that is open after it, or 0 for none. None in a log or a preview."""

    @property
    def text(self) -> str:
        """The sentences to read aloud."""
        return "\n".join(line.text for line in self.lines)

    @property
    def working(self) -> list[str]:
        return [working for line in self.lines for working in line.working]

    def __str__(self) -> str:
        return "\n".join(row for line in self.lines for row in (line.text, *(f"  {sum_}" for sum_ in line.working)))


class View(Struct, frozen=True):
    """The table at one moment."""

    fight: Fight
    saved: SavedFight | None
    """None until the first command."""
    log: tuple[Reply, ...]
    """The latest commands in force, the oldest first."""
    can_redo: bool
    revision: int
    can_undo: bool

    @property
    def title(self) -> str:
        return self.saved.title if self.saved else "No fight yet"
