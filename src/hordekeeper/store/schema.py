"""The store's tables. A released migration never changes; a later release appends its own."""

APPLICATION_ID = int.from_bytes(b"Hord")

MIGRATIONS: list[tuple[str, ...]] = [
    (
        # `head` is the step in force. Undo and redo move it, and steps above it wait for a redo.
        """CREATE TABLE fights (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT,
            head INTEGER NOT NULL,
            summary TEXT NOT NULL,
            played TEXT NOT NULL
        )""",
        # Step 0 is how the fight began. `state` comes last, so that reading the log passes over none of it.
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
    ),
]
