"""Deleted fights, parties and monsters, which stay until the trash is emptied."""

from typing import Literal

from msgspec import Struct

from hordekeeper.store.database import Database, now

_SELECT = """
    SELECT id, name, deleted,
        CASE WHEN fight NOT NULL THEN 'fight' WHEN party NOT NULL THEN 'party' ELSE 'monster' END
    FROM trash
"""


class Deleted(Struct, frozen=True):
    id: int
    """Its number in the trash."""
    title: str
    deleted: str
    """When, in ISO 8601."""
    kind: Literal["fight", "party", "monster"]


class Trash:
    """Every method runs inside its caller's transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def all(self) -> list[Deleted]:
        """The latest deleted first."""
        return [Deleted(*row) for row in self._db.run(f"{_SELECT} ORDER BY id DESC")]

    def undoable(self) -> list[Deleted]:
        """What `undo` would bring back, in turn: all that was deleted since a fight was last played or opened."""
        return [Deleted(*row) for row in self._db.run(f"{_SELECT} WHERE undoable ORDER BY id DESC")]

    def settle(self) -> None:
        """From here on, `undo` is about the open fight again."""
        self._db.run("UPDATE trash SET undoable = FALSE WHERE undoable")

    def add(
        self,
        name: str,
        *,
        fight: int | None = None,
        party: int | None = None,
        monster: bytes | None = None,
        was_open: bool = False,
    ) -> None:
        self._db.run(
            "INSERT INTO trash VALUES (NULL, ?, ?, TRUE, ?, ?, ?, ?)", name, now(), was_open, fight, party, monster
        )
        self._db.touch()

    def monster(self, deleted: Deleted) -> bytes:
        block: bytes = self._db.value("SELECT monster FROM trash WHERE id = ?", deleted.id)
        return block

    def take_out(self, deleted: Deleted) -> None:
        """That is all it takes to restore a party or a fight. A fight that was open is opened again."""
        self._db.run(
            "UPDATE sitting SET fight = coalesce((SELECT fight FROM trash WHERE id = ?1 AND was_open), fight,"
            " (SELECT fight FROM trash WHERE id = ?1))",
            deleted.id,
        )
        self._db.run("DELETE FROM trash WHERE id = ?", deleted.id)
        self._db.touch()

    def find_fight(self, fight: int) -> Deleted:
        return Deleted(*self._db.run(f"{_SELECT} WHERE fight = ?", fight).fetchone())

    def empty(self) -> None:
        self._db.run("DELETE FROM fights WHERE id IN (SELECT fight FROM trash)")
        self._db.run("DELETE FROM parties WHERE id IN (SELECT party FROM trash)")
        self._db.run("DELETE FROM trash")
        self._db.touch()
