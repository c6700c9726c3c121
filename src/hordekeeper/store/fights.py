"""Saved fights, and which of them is open. Every method runs inside its caller's transaction."""

from collections.abc import Iterable

from msgspec import Struct

from hordekeeper.fight.events import Outcome
from hordekeeper.fight.model.state import Fight
from hordekeeper.store.database import Database, now
from hordekeeper.store.history import History, SavedStep
from hordekeeper.store.trash import Trash

_ENEMIES_NAMED = 3
_SELECT = """
    SELECT id, name, head, summary, played,
        (SELECT party FROM steps WHERE fight = id AND number = head),
        EXISTS (SELECT * FROM steps WHERE fight = id AND number <= head AND kind = 'blow')
    FROM fights
"""


class SavedFight(Struct, frozen=True):
    id: int
    name: str | None
    commands: int
    """How many are in force."""
    summary: str
    """Who the enemy is."""
    played: str
    """When it last changed, in ISO 8601."""
    party: int | None = None
    """The saved party that plays it. An example has none."""
    begun: bool = False
    """Whether a blow has been struck."""

    @property
    def title(self) -> str:
        return self.name or self.summary or f"Fight {self.id}"


class Fights:
    def __init__(self, database: Database, history: History, trash: Trash) -> None:
        self._db, self._history, self._trash = database, history, trash

    def current(self) -> SavedFight | None:
        found = self._select("WHERE id = (SELECT fight FROM sitting)")
        return found[0] if found else None

    def get(self, fight: int) -> SavedFight:
        return self._select("WHERE id = ?", fight)[0]

    def all(self) -> list[SavedFight]:
        """Those that are not in the trash, the latest played first."""
        return self._select(
            "WHERE NOT EXISTS (SELECT * FROM trash WHERE fight = fights.id) ORDER BY played DESC, id DESC"
        )

    def deleted(self) -> list[SavedFight]:
        return self._select("WHERE EXISTS (SELECT * FROM trash WHERE fight = fights.id)")

    def _select(self, clause: str, *values: object) -> list[SavedFight]:
        rows = self._db.run(_SELECT + clause, *values)
        return [
            SavedFight(fight, name, head, summary, played, party, bool(begun))
            for fight, name, head, summary, played, party, begun in rows
        ]

    def state(self, saved: SavedFight | None) -> Fight:
        """The fight as it stands, or as it stood before a damaged step."""
        return self._history.latest_sound(saved.id, saved.commands)[1] if saved else Fight()

    def start(self, name: str | None, state: Fight, party: int | None) -> SavedFight:
        """Begin a fight, and open it."""
        saved = self.add(name, [SavedStep("", Outcome(), state)], party)
        self.open(saved.id)
        return saved

    def add(self, name: str | None, steps: Iterable[SavedStep], party: int | None) -> SavedFight:
        """Add a fight whose head is at the first of its steps, without opening it."""
        fight = self._db.value("INSERT INTO fights VALUES (NULL, ?, 0, '', ?) RETURNING id", name, now())
        for number, step in enumerate(steps):
            self._history.write(fight, number, step, party)
        return self.get(fight)

    def append(self, saved: SavedFight, step: SavedStep, party: int | None) -> SavedFight:
        """Add a step after the head. It takes the place of any that wait for a redo, unless it only looks."""
        number = saved.commands + 1
        if step.outcome.only_looks:
            self._history.make_room(saved.id, number)
        else:
            self._history.drop_from(saved.id, number)
        self._history.write(saved.id, number, step, party)
        return self.move_head(saved, number, step.state)

    def move_head(self, saved: SavedFight, number: int, state: Fight, played: str | None = None) -> SavedFight:
        """`state` is that of step `number`."""
        self._db.run(
            "UPDATE fights SET head = ?, summary = ?, played = ? WHERE id = ?",
            *(number, _summary(state), played or now(), saved.id),
        )
        self._changed()
        return self.get(saved.id)

    def open(self, fight: int) -> None:
        self._db.run("UPDATE sitting SET fight = ?", fight)
        self._changed()

    def rename(self, saved: SavedFight, name: str) -> None:
        self._db.run("UPDATE fights SET name = ? WHERE id = ?", name, saved.id)
        self._db.touch()

    def copy(self, saved: SavedFight, name: str) -> None:
        """Copy a fight with its history, and open the copy."""
        copy = self._db.value(
            "INSERT INTO fights SELECT NULL, ?, head, summary, played FROM fights WHERE id = ? RETURNING id",
            *(name, saved.id),
        )
        self._history.copy(saved.id, copy)
        self.open(copy)

    def delete(self, saved: SavedFight) -> None:
        """Put a fight in the trash. If it was open, the latest other one takes its place."""
        was_open = self._db.value("SELECT fight FROM sitting") == saved.id
        self._trash.add(saved.title, fight=saved.id, was_open=was_open)
        if was_open:
            others = self.all()
            self._db.run("UPDATE sitting SET fight = ?", others[0].id if others else None)

    def _changed(self) -> None:
        self._trash.settle()
        self._db.touch()


def _summary(state: Fight) -> str:
    enemies = [one.name for one in state.combatants if not one.ally and not one.hidden]
    return ", ".join(enemies[:_ENEMIES_NAMED]) + (", …" if len(enemies) > _ENEMIES_NAMED else "")
