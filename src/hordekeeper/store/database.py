"""The SQLite connection: opening it safely, transactions, and its errors in the GM's words."""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError

from hordekeeper.errors import HordeError, MalformedError, StoreError, StoreFullError
from hordekeeper.store.migrating import ForeignFileError, NewerFormatError, is_up_to_date, migrate

FILE_NAME = "hordekeeper.sqlite3"
_PATIENCE_SECONDS = 10
_PRAGMAS = (
    "synchronous = EXTRA",  # also syncs the folder as the journal goes
    "fullfsync = ON",  # macOS needs it to reach the disk itself
    "foreign_keys = ON",
)


def data_folder() -> Path:
    if home := os.environ.get("HORDE_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path  # slow enough to import only when it is needed

    return user_data_path("hordekeeper", appauthor=False)


def now() -> str:
    """The time as the store writes it."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class _FileStamp(NamedTuple):
    inode: int
    size: int
    modified: int


class Database:
    """One connection, for one thread at a time.

    With no folder it is temporary, and starts empty or as a copy of `content`, which is a whole store.
    """

    def __init__(self, folder: Path | None, content: bytes | None = None) -> None:
        self.path = folder and folder / FILE_NAME
        self._name = self.path or ("The backup" if content else "The temporary store")
        self._refusal = MalformedError if content else StoreError
        with self._explained():
            self._connection = self._connect(content)
        self._stamp = self._stamp_now()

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
        return self._transaction(writes=False)

    def writing(self) -> AbstractContextManager[None]:
        """All or nothing, and on disk when it ends. It takes the lock first, so what it reads stays true."""
        return self._transaction(writes=True)

    @property
    def revision(self) -> int:
        return int(self.value("SELECT revision FROM sitting"))

    def touch(self) -> None:
        """Raise the revision. It follows the clock, so that two copies of a store that grew apart never share one."""
        self.run("UPDATE sitting SET revision = max(revision + 1, ?)", time.time_ns() // 1_000_000)

    def content(self) -> bytes:
        """The whole store, as its file would hold it."""
        with self.reading():
            self.value("SELECT count(*) FROM sqlite_master")  # takes the lock
            return self._connection.serialize()

    def shrink(self) -> None:
        """Give the space of deleted rows back to the disk."""
        with self._explained():
            self.run("VACUUM")

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        with self._explained():
            self._follow_file(may_create=writes)
            with self._connection:
                self.run("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield
            if writes:
                self._note_own_write()

    def _follow_file(self, *, may_create: bool) -> None:
        """Open the file afresh if another program has touched it, as that may have put a backup in its place."""
        stamp = self._stamp_now()
        if stamp == self._stamp or (stamp is None and not may_create):
            return
        if stamp and not stamp.size:  # a copy has begun, and must not find new tables written into it
            raise StoreError(f"{self.path} is empty. If a backup is being copied there, try again when it is done.")
        connection = self._connect()
        self._connection.close()
        self._connection, self._stamp = connection, stamp or self._stamp_now()

    def _note_own_write(self) -> None:
        stamp = self._stamp_now()
        if stamp and self._stamp and stamp.inode == self._stamp.inode:
            self._stamp = stamp

    def _stamp_now(self) -> _FileStamp | None:
        if not self.path:
            return None
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return _FileStamp(status.st_ino, status.st_size, status.st_mtime_ns)

    def _connect(self, content: bytes | None = None) -> sqlite3.Connection:
        if self.path:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # With no name, SQLite keeps the store in memory until it grows, and then in a file that it removes itself.
        connection = sqlite3.connect(
            self.path or "", timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.text_factory = lambda text: text.decode(errors="replace")
        try:
            if content:
                connection.deserialize(content)
            up_to_date = is_up_to_date(connection)
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            if not up_to_date:
                migrate(connection, self.path)
        except BaseException:
            connection.close()
            raise
        return connection

    def _damaged(self) -> HordeError:
        if not self.path:
            return self._refusal("That is not a backup of Hordekeeper's, or it is damaged. Nothing was changed.")
        return StoreError(
            f"{self.path} is damaged, or is not Hordekeeper's, and is untouched. "
            "Put a backup in its place, or move it away to start afresh."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except NewerFormatError as error:
            message = f"{self._name} was saved by a newer Hordekeeper and is untouched. Upgrade to open it."
            raise self._refusal(message) from error
        except (ForeignFileError, DecodeError, UnicodeDecodeError) as error:
            raise self._damaged() from error
        except (sqlite3.DatabaseError, OSError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):  # the last: a missing table
                raise self._damaged() from error
            if name.startswith("SQLITE_BUSY"):
                raise StoreError(f"Another program is holding {self.path}. Nothing was saved; try again.") from error
            full = name == "SQLITE_FULL" or getattr(error, "errno", None) == errno.ENOSPC
            raise (StoreFullError if full else StoreError)(
                f"Nothing was saved: {self._name} cannot be used ({error}). "
                "Free some disk space, make its folder writable, or set HORDE_HOME to another folder."
            ) from error
