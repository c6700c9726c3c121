"""Saved fights and their history. Every method runs inside its caller's transaction."""

from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec import Struct, json

from hordekeeper.fight.events import Outcome
from hordekeeper.fight.model.state import Fight
from hordekeeper.store.database import Database
from hordekeeper.store.states import decode_state, encode_state

_OUTCOME = json.Decoder(Outcome)
_RECEIPTS_KEPT = 1_000


class SavedFight(Struct, frozen=True):
    id: int
    name: str | None
    commands: int
    """How many are in force."""
    summary: str
    """Who the enemy is."""
    played: str
    """When it last changed, in ISO 8601."""

    @property
    def title(self) -> str:
        return self.name or self.summary or f"Fight {self.id}"


class Entry(Struct, frozen=True):
    """One command in a fight's history."""

    command: str
    outcome: Outcome


class Fights:
    def __init__(self, database: Database) -> None:
        self._db = database

    @property
    def revision(self) -> int:
        """Rises with every change, by any process."""
        return int(self._db.value("SELECT revision FROM sitting"))

    def current(self) -> SavedFight | None:
        return next(iter(self._select("WHERE id = (SELECT fight FROM sitting)")), None)

    def all(self) -> list[SavedFight]:
        """The latest played first."""
        return self._select("ORDER BY played DESC, id DESC")

    def _select(self, clause: str) -> list[SavedFight]:
        rows = self._db.run(f"SELECT id, name, head, summary, played FROM fights {clause}")
        return [SavedFight(*row) for row in rows]

    def state(self, saved: SavedFight) -> Fight:
        state = self._db.value("SELECT state FROM steps WHERE fight = ? AND number = ?", saved.id, saved.commands)
        return decode_state(self._db, state or b"")

    def top(self, saved: SavedFight) -> int:
        """The last step, counting those that wait for a redo."""
        return int(self._db.value("SELECT max(number) FROM steps WHERE fight = ?", saved.id))

    def entries(self, saved: SavedFight, first: int, last: int) -> list[Entry]:
        rows = self._db.run(
            "SELECT command, outcome FROM steps WHERE fight = ? AND number BETWEEN ? AND ? ORDER BY number",
            *(saved.id, max(1, first), last),
        )
        return [Entry(command, _OUTCOME.decode(outcome)) for command, outcome in rows]

    def history(self, saved: SavedFight) -> Iterator[tuple[str, Outcome, Fight]]:
        rows = self._db.run("SELECT command, outcome, state FROM steps WHERE fight = ? ORDER BY number", saved.id)
        return ((command, _OUTCOME.decode(outcome), decode_state(self._db, state)) for command, outcome, state in rows)

    def start(self, name: str | None, fight: Fight) -> SavedFight:
        """Begin a fight and make it the current one."""
        new = self._db.run("INSERT INTO fights VALUES (NULL, ?, -1, '', '')", name).lastrowid
        self.open(new)
        return self.append(SavedFight(new or 0, name, -1, "", ""), "", Outcome(), fight)

    def append(self, saved: SavedFight, command: str, outcome: Outcome, fight: Fight) -> SavedFight:
        """Add a step after the head, in place of any that waited for a redo."""
        number = saved.commands + 1
        self._db.run("DELETE FROM steps WHERE fight = ? AND number >= ?", saved.id, number)
        step = saved.id, number, command, json.encode(outcome), encode_state(self._db, fight)
        self._db.run("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", *step)
        return self._set_head(saved, number, fight)

    def move_head(self, saved: SavedFight, number: int) -> SavedFight:
        return self._set_head(saved, number, self.state(SavedFight(saved.id, None, number, "", "")))

    def _set_head(self, saved: SavedFight, number: int, fight: Fight) -> SavedFight:
        enemies = [one.name for one in fight.combatants if not one.ally and not one.hidden]
        summary = ", ".join(enemies[:3]) + (", …" if len(enemies) > 3 else "")
        played = datetime.now(UTC).isoformat(timespec="milliseconds")
        self._db.run(
            "UPDATE fights SET head = ?, summary = ?, played = ? WHERE id = ?",
            number,
            summary,
            played,
            saved.id,
        )
        self.touch()
        return SavedFight(saved.id, saved.name, number, summary, played)

    def open(self, fight: int | None) -> None:
        self._db.run("UPDATE sitting SET fight = ?", fight)
        self.touch()

    def rename(self, saved: SavedFight, name: str) -> None:
        self._db.run("UPDATE fights SET name = ? WHERE id = ?", name, saved.id)
        self.touch()

    def copy(self, saved: SavedFight, name: str) -> None:
        """Copy a fight with its history, and make the copy the current one."""
        new = self._db.run(
            "INSERT INTO fights SELECT NULL, ?, head, summary, played FROM fights WHERE id = ?",
            name,
            saved.id,
        ).lastrowid
        self._db.run(
            "INSERT INTO steps SELECT ?, number, command, outcome, state FROM steps WHERE fight = ?",
            new,
            saved.id,
        )
        self.open(new)

    def delete(self, saved: SavedFight) -> None:
        """If it was the current fight, the latest other one takes its place."""
        self._db.run("DELETE FROM fights WHERE id = ?", saved.id)
        self.open(next((other.id for other in [self.current(), *self.all()] if other), None))

    def touch(self) -> None:
        self._db.run("UPDATE sitting SET revision = revision + 1")

    def receipt(self, request: str) -> bytes | None:
        """The reply that a request has already had, so that a retry applies once."""
        reply: bytes | None = self._db.value("SELECT reply FROM receipts WHERE request = ?", request)
        return reply

    def keep_receipt(self, request: str, reply: bytes) -> None:
        latest = self._db.run("INSERT INTO receipts VALUES (NULL, ?, ?)", request, reply).lastrowid
        self._db.run("DELETE FROM receipts WHERE id <= ? - ?", latest, _RECEIPTS_KEPT)
