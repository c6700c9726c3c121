"""A `.horde` file in the making. Each line is played as it is written, so the file is sure to run."""

from contextlib import suppress

from hordekeeper.errors import HordeError
from hordekeeper.fight.engine import apply
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.context import Context
from hordekeeper.language.parse import parse
from hordekeeper.language.requests import Request
from hordekeeper.language.scheduled import scheduled_reader
from hordekeeper.language.script import commands
from hordekeeper.rules.chance import Roller


class Draft:
    def __init__(self, catalogue: Catalogue) -> None:
        self.fight = Fight()
        """As the lines so far leave it."""
        self.left_out: list[str] = []
        self._catalogue = catalogue
        self._lines: list[str] = []
        self._heading = ""

    def heading(self, text: str) -> None:
        """It is written only if a command follows."""
        self._heading = text

    def trial(self, *lines: str) -> Fight | None:
        """The fight that these lines would leave, or None if one would be refused."""
        fight = self.fight
        with suppress(HordeError):
            for line in lines:
                intent = parse(line, Context(fight, self._catalogue)).intent
                if isinstance(intent, Request) or commands(line) != [(1, line)]:  # part of it would be a comment
                    return None
                fight, _ = apply(fight, intent, Roller(0), read=scheduled_reader(self._catalogue))
            return fight
        return None

    def write(self, command: str) -> None:
        """Quotes are dropped where they make no difference."""
        fight = self.trial(command)
        if fight is None:
            self.left_out.append(command)
            return
        plain = command.replace('"', "")
        if self._heading:
            self._lines += ["", f"# {self._heading}"]
            self._heading = ""
        self._lines.append(plain if plain != command and self.trial(plain) == fight else command)
        self.fight = fight

    def text(self, title: str, remarks: list[str]) -> str:
        comments = [title, *remarks, *(f"Left out: {what}" for what in self.left_out)]
        return "\n".join([*(f"# {comment}" for comment in comments), *self._lines, ""])
