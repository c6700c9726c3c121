"""A table: say a command, and read what happened."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from msgspec import DecodeError, json

from hordekeeper.errors import IllegalError
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.completion import Completion, complete
from hordekeeper.language.context import Context
from hordekeeper.language.requests import Request
from hordekeeper.language.wording.line import Line
from hordekeeper.rules.chance import Roller
from hordekeeper.store.database import FILE_NAME, Database, data_folder
from hordekeeper.store.fights import SavedFight
from hordekeeper.store.monsters import OwnMonsters
from hordekeeper.store.parties import SavedParty
from hordekeeper.store.store import Store
from hordekeeper.store.transfer import limits
from hordekeeper.store.trash import Deleted
from hordekeeper.table import playing, scripts
from hordekeeper.table.replies import Reply, View
from hordekeeper.table.requests import saved_fights
from hordekeeper.table.views import LOG_LENGTH, read_view


class Table:
    """Use one from one thread at a time. Any number of tables, in any processes, can share a folder."""

    def __init__(self, database: Database, *, seed: int | None = None, bestiary: Database | None = None) -> None:
        self._database, self._bestiary = database, bestiary or database
        self._store = Store(database)
        self._roller = Roller(seed)
        self.monsters = OwnMonsters(self._bestiary)
        self.catalogue = Catalogue(self.monsters)

    @classmethod
    def open(cls, home: str | Path | None = None, *, seed: int | None = None) -> Self:
        """The saved fights in `home`, which defaults to `HORDE_HOME` or the platform's data folder."""
        return cls(Database(Path(home) if home else data_folder()), seed=seed)

    @classmethod
    def scratch(cls, *, seed: int | None = None, own_monsters: bool = False) -> Self:
        """A fresh fight that is saved nowhere. With `own_monsters` it can call on the GM's bestiary."""
        stocked = own_monsters and (data_folder() / FILE_NAME).exists()
        return cls(Database(None), seed=seed, bestiary=Database(data_folder()) if stocked else None)

    def close(self) -> None:
        self._database.close()
        self._bestiary.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def say(self, command: str, *, request: str | None = None, fight: int | None = None) -> Reply:
        """Carry out one command, which is on disk when this returns. A `HordeError` leaves all as it was.

        A `request` id that has been seen before gets its first reply and changes nothing. With `fight`, the
        command is refused unless that saved fight is still the open one; 0 stands for no fight.
        """
        with self._database.writing():
            if request and (receipt := self._store.receipts.get(request)):
                return _first_reply(receipt, command)
            if fight is not None and fight != self._open_id():
                raise IllegalError("Another fight has been opened meanwhile. Look at it, then say that again.")
            reply = playing.play(self._store, command, self.catalogue, self._roller)
            if isinstance(reply, playing.Asked):
                lines = self.answer(reply.request)
                reply = Reply(reply.command, tuple(lines), fight=self._open_id())
            if request:
                self._store.receipts.keep(request, json.encode(reply))
            return reply

    def answer(self, request: Request) -> list[Line]:
        """Carry out a request that is already a value, for front ends whose arguments are not commands."""
        from hordekeeper.table.requests.answers import answer  # most commands are steps, and need none of it

        with self._database.writing():
            return answer(self._store, request, self._roller)

    def run(self, commands: str) -> list[Reply]:
        """Carry out the text of a `.horde` file, all of it or none. An error names its line."""
        replies: list[Reply] = []
        self.run_each(commands, replies.append)
        return replies

    def run_each(self, commands: str, on_reply: Callable[[Reply], None]) -> None:
        """As `run`, for a file whose replies are too many to keep."""
        with self._database.writing():
            scripts.each_command(commands, lambda command: on_reply(self.say(command)))

    def preview(self, command: str) -> Reply:
        """What `say` would answer, without doing it. Where dice would be rolled, it says only that."""
        with self._database.reading():
            return playing.preview(self._store, command, self.catalogue)

    def complete(self, text: str) -> list[Completion]:
        return complete(text, Context(self.fight, self.catalogue))

    @property
    def fight(self) -> Fight:
        """The open fight as it stands."""
        with self._database.reading():
            return self._store.fights.state(self._store.fights.current())

    @property
    def revision(self) -> int:
        """A number that rises whenever a fight changes, by this table or any other."""
        with self._database.reading():
            return self._database.revision

    def view(self, log: int = LOG_LENGTH) -> View:
        with self._database.reading():
            return read_view(self._store, log)

    def fights(self) -> list[SavedFight]:
        """The saved fights, the latest played first."""
        with self._database.reading():
            return self._store.fights.all()

    def parties(self) -> list[SavedParty]:
        with self._database.reading():
            return self._store.parties.all()

    def trash(self) -> list[Deleted]:
        """The deleted fights, parties and monsters, the latest first. `trash restore ID` brings one back."""
        with self._database.reading():
            return self._store.trash.all()

    def empty_trash(self) -> None:
        """Delete for good all that is in the trash."""
        with self._database.writing():
            self._store.trash.empty()
        self._database.shrink()

    def export_fight(self, name: str | None = None) -> bytes:
        """A saved fight with its whole history, by number or title; by default the open one."""
        from hordekeeper.store.transfer.exports import export_fight

        with self._database.reading():
            return export_fight(self._store, saved_fights.find(self._store, name))

    def import_fight(self, data: bytes) -> SavedFight:
        """Add an exported fight as a new one, and open it."""
        from hordekeeper.store.transfer.exports import import_fight

        with self._database.writing():
            return import_fight(self._store, data)

    def open_script(self, text: str, name: str | None = None) -> list[Line]:
        """Open a `.horde` file as a new fight, with the GM's own party. `name` is for a file that has no title."""
        with self._database.writing():
            return scripts.open_prepared(self._store, text, name, self.catalogue, self._roller)

    def write_script(self, name: str | None = None) -> str:
        """A saved fight's set-up as the text of a `.horde` file, by number or title; by default the open one."""
        with self._database.reading():
            return scripts.write_prepared(self._store, name, self.catalogue)

    def backup(self) -> bytes:
        """Everything in one file: fights, parties, monsters and the trash. It is a copy of the store's own file."""
        content = self._database.content()
        limits.BACKUP.check(len(content))
        return content

    def restore(self, backup: bytes) -> str:
        """Add all that a backup holds and this store lacks, and say what that was. Nothing here is changed or lost."""
        from hordekeeper.store.transfer.backups import restore_backup

        return restore_backup(self._store, backup).summary

    def _open_id(self) -> int:
        saved = self._store.fights.current()
        return saved.id if saved else 0


def _first_reply(receipt: bytes, command: str) -> Reply:
    try:
        return json.decode(receipt, type=Reply)
    except (DecodeError, UnicodeDecodeError):
        return Reply(command, (Line("That has been carried out already."),))
