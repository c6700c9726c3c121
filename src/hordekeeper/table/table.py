"""A table: say a command, and read what happened."""

from contextlib import closing
from pathlib import Path
from typing import NoReturn, Self

from msgspec import json

from hordekeeper.errors import HordeError, IllegalError
from hordekeeper.fight.engine import apply
from hordekeeper.fight.model.state import Fight
from hordekeeper.language import script
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.completion import Completion, complete
from hordekeeper.language.context import Context
from hordekeeper.language.help import help_on
from hordekeeper.language.parse import Parsed, parse
from hordekeeper.language.requests import Ask, ManageFight, NewFight, OpenExample, Request, Rewind
from hordekeeper.language.wording.gm import for_gm
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.recap import recap
from hordekeeper.language.wording.status import rules_lines, status_lines
from hordekeeper.rules.chance import Roller
from hordekeeper.store.database import FILE_NAME, Database, data_folder
from hordekeeper.store.fights import Fights, SavedFight
from hordekeeper.store.monsters import OwnMonsters
from hordekeeper.table import saved_fights
from hordekeeper.table.examples import example
from hordekeeper.table.replies import Reply, View

LOG_LENGTH = 100


class _WouldRollError(Exception):
    pass


class _Unrolled(Roller):
    """Dice for a preview, which must not show rolls that Enter would not repeat."""

    def random(self) -> NoReturn:
        raise _WouldRollError


class Table:
    """Use one from one thread at a time. Any number of tables, in any processes, can share a folder."""

    def __init__(self, database: Database, *, seed: int | None = None, bestiary: Database | None = None) -> None:
        self._database, self._bestiary = database, bestiary or database
        self._fights = Fights(database)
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
        command is refused unless that saved fight is still the open one.
        """
        with self._database.writing():
            if request and (receipt := self._fights.receipt(request)):
                return json.decode(receipt, type=Reply)
            saved = self._fights.current()
            if fight is not None and fight != (saved and saved.id):
                raise IllegalError("Another fight has been opened meanwhile. Look at it, then say that again.")
            state = self._state(saved)
            reply = self._carry_out(parse(command, Context(state, self.catalogue)), saved, state)
            if request:
                self._fights.keep_receipt(request, json.encode(reply))
            return reply

    def answer(self, request: Request) -> list[Line]:
        """Carry out a request that is already a value, for front ends whose arguments are not commands."""
        with self._database.writing():
            saved = self._fights.current()
            return self._answer(request, saved, self._state(saved))

    def run(self, commands: str) -> list[Reply]:
        """Carry out the text of a `.horde` file, all of it or none. An error names its line."""
        replies = []
        with self._database.writing():
            for number, command in script.commands(commands):
                try:
                    replies.append(self.say(command))
                except HordeError as error:
                    raise type(error)(f"line {number}: {error}") from None
        return replies

    def preview(self, command: str) -> Reply:
        """What `say` would answer, without doing it. Where dice would be rolled, it says only that."""
        state = self.fight
        parsed = parse(command, Context(state, self.catalogue))
        if isinstance(parsed.intent, Request):
            return Reply(parsed.text, (Line(parsed.spelling),))
        try:
            _, outcome = apply(state, parsed.intent, _Unrolled(0))
        except _WouldRollError:
            return Reply(parsed.text, (Line(f"{parsed.spelling}: this rolls dice."),))
        return Reply(parsed.text, tuple(for_gm(outcome)), outcome)

    def complete(self, text: str) -> list[Completion]:
        return complete(text, Context(self.fight, self.catalogue))

    @property
    def fight(self) -> Fight:
        """The open fight as it stands."""
        with self._database.reading():
            return self._state(self._fights.current())

    @property
    def revision(self) -> int:
        """A number that rises whenever a fight changes, by this table or any other."""
        with self._database.reading():
            return self._fights.revision

    def view(self, log: int = LOG_LENGTH) -> View:
        with self._database.reading():
            saved = self._fights.current()
            entries = self._fights.entries(saved, saved.commands - log + 1, saved.commands) if saved else []
            told = tuple(Reply(entry.command, tuple(for_gm(entry.outcome)), entry.outcome) for entry in entries)
            can_redo = saved is not None and self._fights.top(saved) > saved.commands
            return View(self._state(saved), saved, told, can_redo, self._fights.revision)

    def fights(self) -> list[SavedFight]:
        """The saved fights, the latest played first."""
        with self._database.reading():
            return self._fights.all()

    def export_fight(self, name: str | None = None) -> bytes:
        """A saved fight with its whole history, by number or title; by default the open one."""
        from hordekeeper.store.archive import export_fight

        with self._database.reading():
            return export_fight(self._fights, saved_fights.find(self._fights, name))

    def import_fight(self, data: bytes) -> SavedFight:
        """Add an exported fight as a new one, and open it."""
        from hordekeeper.store.archive import import_fight

        with self._database.writing():
            return import_fight(self._fights, data)

    def _state(self, saved: SavedFight | None) -> Fight:
        return self._fights.state(saved) if saved else Fight()

    def _carry_out(self, parsed: Parsed, saved: SavedFight | None, state: Fight) -> Reply:
        if isinstance(parsed.intent, Request):
            return Reply(parsed.text, tuple(self._answer(parsed.intent, saved, state)))
        after, outcome = apply(state, parsed.intent, self._roller)
        self._fights.append(saved or self._fights.start(None, state), parsed.text, outcome, after)
        return Reply(parsed.text, tuple(for_gm(outcome)), outcome)

    def _answer(self, request: Request, saved: SavedFight | None, state: Fight) -> list[Line]:
        match request:
            case Rewind():
                return saved_fights.rewind(self._fights, request)
            case NewFight():
                return saved_fights.begin(self._fights, request, state)
            case ManageFight():
                return saved_fights.manage(self._fights, request)
            case OpenExample():
                chosen = example(request.name)
                self._fights.start(chosen.title, Fight())
                with closing(Database(None)) as empty:  # so that the monsters are the SRD's
                    Table(self._database, bestiary=empty).run(chosen.setup)
                return [Line(f"{chosen.title}. {chosen.about}")]
            case Ask("help"):
                return help_on(request.topic)
            case Ask("recap"):
                return [Line(recap(state, saved.title if saved else "No fight yet").markdown, tone="document")]
            case Ask("rules"):
                return rules_lines(state)
            case Ask("fights"):
                return saved_fights.listing(self._fights)
            case _:
                return status_lines(state)
