"""The replies to recent requests, so that a request that is sent again applies once."""

from hordekeeper.store.database import Database

_KEPT = 1_000


class Receipts:
    """Every method runs inside its caller's transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, request: str) -> bytes | None:
        reply: bytes | None = self._db.value("SELECT reply FROM receipts WHERE request = ?", request)
        return reply

    def keep(self, request: str, reply: bytes) -> None:
        latest = self._db.run("INSERT INTO receipts VALUES (NULL, ?, ?)", request, reply).lastrowid
        self._db.run("DELETE FROM receipts WHERE id <= ? - ?", latest, _KEPT)
