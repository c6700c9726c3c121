"""The store's tables. A released migration never changes; a later release appends its own."""

from collections.abc import Callable
from sqlite3 import Connection

APPLICATION_ID = int.from_bytes(b"Hord")

_FORMAT_1 = (
    # `head` is the step in force. Undo and redo move it, and steps above it wait for a redo.
    """CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT,
        head INTEGER NOT NULL,
        summary TEXT NOT NULL,
        played TEXT NOT NULL
    )""",
    """CREATE TABLE steps (
        fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
        number INTEGER NOT NULL,
        command TEXT NOT NULL,
        outcome BLOB NOT NULL,
        state BLOB NOT NULL,
        PRIMARY KEY (fight, number)
    )""",
    "CREATE TABLE blocks (digest TEXT PRIMARY KEY, block BLOB NOT NULL)",
    "CREATE TABLE monsters (key TEXT PRIMARY KEY, name TEXT NOT NULL, block BLOB NOT NULL)",
    "CREATE TABLE receipts (id INTEGER PRIMARY KEY, request TEXT NOT NULL UNIQUE, reply BLOB NOT NULL)",
    "CREATE TABLE sitting (fight INTEGER REFERENCES fights ON DELETE SET NULL, revision INTEGER NOT NULL)",
    "INSERT INTO sitting VALUES (NULL, 0)",
)

_FORMAT_2 = (
    "CREATE TABLE parties (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, characters BLOB NOT NULL)",
    "ALTER TABLE steps RENAME TO format1_steps",
    # Step 0 is how the fight began. `party` is the saved party that plays, and an example has none.
    # `state` comes last, so that reading the log passes over none of it.
    """CREATE TABLE steps (
        fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        party INTEGER,
        command TEXT NOT NULL,
        outcome BLOB NOT NULL,
        state BLOB NOT NULL,
        PRIMARY KEY (fight, number)
    )""",
    # A row holds one of `fight`, `party` and `monster`. Fights and parties stay in their own tables meanwhile.
    """CREATE TABLE trash (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        deleted TEXT NOT NULL,
        undoable INTEGER NOT NULL,
        was_open INTEGER NOT NULL,
        fight INTEGER UNIQUE REFERENCES fights ON DELETE CASCADE,
        party INTEGER UNIQUE REFERENCES parties ON DELETE CASCADE,
        monster BLOB
    )""",
)


def _to_format_1(connection: Connection) -> None:
    for statement in _FORMAT_1:
        connection.execute(statement)


def _to_format_2(connection: Connection) -> None:
    for statement in _FORMAT_2:
        connection.execute(statement)
    if connection.execute("SELECT EXISTS (SELECT * FROM fights) OR EXISTS (SELECT * FROM receipts)").fetchone()[0]:
        from hordekeeper.store.format1 import convert_rows  # a new store has no need of it

        convert_rows(connection)
    connection.execute("DROP TABLE format1_steps")


MIGRATIONS: list[Callable[[Connection], None]] = [_to_format_1, _to_format_2]
