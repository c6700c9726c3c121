"""The SQLite connection: opening it safely, transactions, and its errors in the GM's words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from msgspec import DecodeError

from hordekeeper.errors import StoreError
from hordekeeper.store.schema import APPLICATION_ID, MIGRATIONS

FILE_NAME = "hordekeeper.sqlite3"
_PATIENCE_SECONDS = 10


def data_folder() -> Path:
    if home := os.environ.get("HORDE_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path  # slow enough to import only when it is needed

    return user_data_path("hordekeeper", appauthor=False)


class Database:
    """One connection, for one thread at a time. With no folder it lives in memory."""

    def __init__(self, folder: Path | None) -> None:
        self.path = folder and folder / FILE_NAME
        with self._explained():
            if folder:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self.path or ":memory:", timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """Only inside `reading` or `writing`, which explain its errors."""
        return self._connection.execute(sql, values)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.run(sql, *values).fetchone()
        return row[0] if row else None

    def reading(self) -> AbstractContextManager[None]:
        """One consistent view, however other processes write meanwhile."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[None]:
        """All or nothing, and on disk when it ends. It takes the lock first, so what it reads stays true."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        with self._explained(), self._connection:
            self.run(begin)
            yield

    def _prepare(self) -> None:
        version = self._version()  # before anything is written, so that a file we refuse stays untouched
        # EXTRA also syncs the folder as the journal goes. macOS needs fullfsync to reach the disk itself.
        for pragma in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON"):
            self.run(f"PRAGMA {pragma}")
        if version < len(MIGRATIONS):
            self._migrate()

    def _version(self) -> int:
        with self.reading():
            version: int = self.value("PRAGMA user_version")
            ours = self.value("PRAGMA application_id") == APPLICATION_ID
            if not ours and (version or self.value("SELECT count(*) FROM sqlite_master")):
                raise self._damaged()
        if version > len(MIGRATIONS):
            raise StoreError(f"{self.path} was saved by a newer Hordekeeper and is untouched. Upgrade to open it.")
        return version

    def _migrate(self) -> None:
        with self.writing():
            version = self._version()  # another process may have got here first
            if version == len(MIGRATIONS):
                return
            if version and self.path:
                backup = self.path.with_suffix(f".v{version}.backup")
                with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(backup)) as copy:
                    source.backup(copy)
            for statement in (statement for migration in MIGRATIONS[version:] for statement in migration):
                self.run(statement)
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _damaged(self) -> StoreError:
        return StoreError(
            f"{self.path} is damaged, or is not Hordekeeper's, and is untouched. "
            "Put a backup in its place, or move it away to start afresh."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DecodeError, UnicodeDecodeError) as error:
            raise self._damaged() from error
        except (sqlite3.DatabaseError, OSError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):  # the last: a missing table
                raise self._damaged() from error
            if name.startswith("SQLITE_BUSY"):
                raise StoreError(f"Another program is holding {self.path}. Nothing was saved; try again.") from error
            raise StoreError(
                f"Nothing was saved: {self.path} cannot be used ({error}). "
                "Free some disk space, make its folder writable, or set HORDE_HOME to another folder."
            ) from error
