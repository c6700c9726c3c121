"""Recognising a store, and bringing an older one up to this release's format."""

from itertools import count
from pathlib import Path
from sqlite3 import Connection

from hordekeeper.store.schema import APPLICATION_ID, MIGRATIONS
from hordekeeper.store.transfer.files import write_new


class ForeignFileError(Exception):
    """The file is an SQLite database, but not as Hordekeeper writes one."""


class NewerFormatError(Exception):
    pass


def is_up_to_date(connection: Connection) -> bool:
    """It writes nothing, so a file that is refused stays untouched."""
    with connection:
        connection.execute("BEGIN")
        return _format(connection) == len(MIGRATIONS)


def migrate(connection: Connection, path: Path | None) -> None:
    """All of it or none, after a copy of the file has been put beside it."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = _format(connection)
        if version == len(MIGRATIONS):  # another process got here first
            return
        if version and path:
            _keep_copy(path, version, connection.serialize())
        for migration in MIGRATIONS[version:]:
            migration(connection)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _format(connection: Connection) -> int:
    """0 for an empty file."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    kinds = {kind for (kind,) in connection.execute("SELECT type FROM sqlite_master")}
    if not ours and (version or kinds):
        raise ForeignFileError
    if version > len(MIGRATIONS):
        raise NewerFormatError
    if not kinds <= {"table", "index"}:  # a view or a trigger would run whatever its author wrote
        raise ForeignFileError
    return version


def _keep_copy(path: Path, version: int, content: bytes) -> None:
    """A different copy that an earlier migration kept is never overwritten."""
    for attempt in count(1):
        copy = path.with_suffix(f".v{version}.backup" if attempt == 1 else f".v{version}-{attempt}.backup")
        if not copy.exists():
            write_new(copy, content)
            return
        if copy.read_bytes() == content:
            return
