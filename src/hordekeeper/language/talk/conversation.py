"""A line, part by part. Each part is read against the fight that the one before left."""

import re
from collections.abc import Callable, Iterator, Sequence

from hordekeeper.errors import HordeError, LimitError
from hordekeeper.language.context import Context
from hordekeeper.language.parse import Parsed, parse
from hordekeeper.language.talk.finding.scanner import Scanner
from hordekeeper.language.talk.refusals import refusal
from hordekeeper.language.talk.sentences import Understood, trimmed, understand, understand_clause

_BREAK = re.compile(r'"[^"]*"|(;|,? (?:and )?then,? )', re.IGNORECASE)


def _parts(line: str) -> list[tuple[str, str]]:
    """The stretches between `;` and `then`, each with the break that comes before it."""
    found, start, joint = [], 0, ""
    for match in _BREAK.finditer(line):
        if match[1]:
            found.append((joint, line[start : match.start()].strip()))
            start, joint = match.end(), match[1].strip()
    found.append((joint, line[start:].strip()))
    return [(joint, text) for joint, text in found if text] or [("", line)]


class Conversation:
    def __init__(self, line: str, refused: HordeError | None = None) -> None:
        """`refused` is the short language's answer to the whole line, if it has been asked."""
        self._waiting = _parts(line)
        self._refused = refused if self._waiting[0][1] == line else None
        self._said: list[str] = []
        self._previous: Things | str = ()
        """The last clause; or its text, if it was a short command."""

    def commands(self, current: Callable[[], Context]) -> Iterator[Parsed]:
        """Each short command in turn. `current` gives the fight as those before it have left it."""
        while self._waiting:
            joint, text = self._waiting.pop(0)
            for command in self._read(joint, text, current()):
                self._said.append(command if isinstance(command, str) else command.text)
                yield parse(command, current()) if isinstance(command, str) else command

    def _read(self, joint: str, text: str, context: Context) -> Sequence[str | Parsed]:
        short = self._refused or _as_short(text, context)
        # After `;` a short command means what it would on its own line. In speech, "then 12" goes on from before.
        goes_on = bool(self._said) and not (joint == ";" and isinstance(self._previous, str))
        if isinstance(short, Parsed) and not goes_on:
            self._previous = text
            return [short]
        scanner = Scanner(context)

        def things_in(words: str) -> Things:
            return trimmed(scanner.things_in(words))

        previous = things_in(self._previous) if isinstance(self._previous, str) else self._previous
        things = things_in(text)
        understood = None
        if self._waiting and not self._said:  # "dragon breath 52; Ana fails" is one happening
            whole = things_in("; ".join([text, *(later for _, later in self._waiting)]))
            if (understood := understand_clause(whole, (), context)) and understood.sure:
                self._waiting.clear()
                return self._commands_of(understood)
        if isinstance(short, HordeError) or (_names_someone(previous) and not _names_someone(things)):
            understood = understand(things, previous, context)
        if understood and understood.sure:
            return self._commands_of(understood)
        if isinstance(short, Parsed) and not understood:
            self._previous = text
            return [short]
        error = refusal(text, things, understood, short if isinstance(short, HordeError) else None, scanner)
        rest = [later for _, later in self._waiting]
        error.readings = tuple("; ".join([*self._said, reading, *rest]) for reading in error.readings)
        raise error

    def _commands_of(self, understood: Understood) -> Sequence[str]:
        self._previous = understood.last
        return understood.readings[0].commands


def _as_short(text: str, context: Context) -> Parsed | HordeError:
    try:
        return parse(text, context)
    except LimitError:
        raise
    except HordeError as error:
        return error


def _names_someone(things: Things) -> bool:
    return any(thing.means("name") for thing in things)
