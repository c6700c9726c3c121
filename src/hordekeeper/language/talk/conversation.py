"""A line, part by part. Each part is read against the fight that the one before left."""

import re
from collections.abc import Callable, Iterator, Sequence

from hordekeeper.errors import HordeError
from hordekeeper.language.context import Context
from hordekeeper.language.parse import Parsed, parse
from hordekeeper.language.short import as_short, is_plainly_speech
from hordekeeper.language.talk.finding.scanner import Scanner
from hordekeeper.language.talk.rewording import with_free_text, without_fillers
from hordekeeper.language.talk.sentences import Understood, understand, understand_clause
from hordekeeper.language.talk.things import Things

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
        reworded = with_free_text(line)
        self._aside = reworded.removeprefix("note ") if reworded and reworded.startswith("note ") else ""
        self._waiting = [("", reworded)] if reworded else _parts(line)
        self._refused = refused if self._waiting[0][1] == line else None
        self._said: list[str] = []
        self._previous: Things | str = ()
        """The last clause; or its text, if it was a short command."""

    def commands(self, current: Callable[[], Context]) -> Iterator[Parsed]:
        """Each short command in turn. `current` gives the fight as those before it have left it."""
        if self._aside:
            _require_no_happening(self._aside, current())
        while self._waiting:
            joint, text = self._waiting.pop(0)
            for command in self._read(joint, text, current()):
                parsed = command if isinstance(command, Parsed) else parse(command, current())
                if (later := _round_of(self._said[0]) if self._said else "") and not _round_of(parsed.text):
                    parsed = parse(f"{later}: {parsed.text}", current())
                self._said.append(parsed.text)
                yield parsed

    def _read(self, joint: str, text: str, context: Context) -> Sequence[str | Parsed]:
        short = self._refused or (None if is_plainly_speech(text, context) else as_short(text, context))
        # After `;` a short command means what it would on its own line. In speech, "then 12" goes on from before.
        goes_on = bool(self._said) and not (joint == ";" and isinstance(self._previous, str))
        if isinstance(short, Parsed) and not goes_on:
            self._previous = text
            return [short]
        scanner = Scanner(context)
        things = scanner.things_in(text)
        if not things and self._waiting and not isinstance(short, Parsed):  # "Right then, ..."
            return []
        previous = scanner.things_in(self._previous) if isinstance(self._previous, str) else self._previous
        understood = self._as_one_happening(text, scanner, only_saves=True)
        if not understood and (
            not isinstance(short, Parsed) or (_names_someone(previous) and not _names_someone(things))
        ):
            understood = understand(things, previous, context)
        if not isinstance(short, Parsed) and not (understood and understood.sure):
            understood = (
                self._as_one_happening(text, scanner) or _with_names_first(text, previous, context) or understood
            )
        if understood and understood.sure:
            self._previous = understood.last
            return understood.readings[0].commands
        short = short or as_short(text, context)
        plain = short if isinstance(short, Parsed) else without_fillers(things, context)
        if plain and not understood:
            self._previous = text
            return [plain]
        from hordekeeper.language.talk.refusals import refusal  # a line that is understood never waits for this

        error = refusal(text, understood, short if isinstance(short, HordeError) else None, scanner)
        rest = [later for _, later in self._waiting]
        error.readings = tuple("; ".join([*self._said, reading, *rest]) for reading in error.readings)
        raise error

    def _as_one_happening(self, text: str, scanner: Scanner, *, only_saves: bool = False) -> Understood | None:
        """ "dragon breath 52; Ana fails" has two parts, but is one clause."""
        if self._said or not self._waiting:
            return None
        whole = scanner.things_in("; ".join([text, *(later for _, later in self._waiting)]))
        if only_saves and not any(thing.means("saved", "failed", "undo") for thing in whole):
            return None
        understood = understand_clause(whole, (), scanner.context)
        if not (understood and understood.sure):
            return None
        self._waiting.clear()
        return understood


def _with_names_first(text: str, previous: Things, context: Context) -> Understood | None:
    things, usual = Scanner(context, names_first=True).things_in(text), Scanner(context).things_in(text)
    has_more_names = sum(thing.means("name") for thing in things) > sum(thing.means("name") for thing in usual)
    understood = understand(things, previous, context) if has_more_names else None
    return understood if understood and understood.sure else None


def _require_no_happening(note: str, context: Context) -> None:
    """ "Note that Ana is prone" may ask for more than a note."""
    things = Scanner(context).things_in(note)
    understood = understand(things, (), context)
    if understood and _names_someone(things):
        from hordekeeper.language.talk.refusals import doubt

        raise doubt((understood.readings[0].line, f"note {note}"))


def _round_of(command: str) -> str:
    """The `round 3` of `round 3: reveal dragon`, which holds for the rest of the line."""
    opening, colon, _ = command.partition(":")
    return opening if colon and opening.lower().startswith("round ") and opening[6:].strip().isdigit() else ""


def _names_someone(things: Things) -> bool:
    return any(thing.means("name") for thing in things)
