"""`horde play`: the saved fight at a prompt."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from hordekeeper.cli.terminal import read_text, tell
from hordekeeper.errors import HordeError
from hordekeeper.language import script
from hordekeeper.language.text import clean, printable
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.status import status_lines, strength
from hordekeeper.language.wording.words import present
from hordekeeper.table import Table


class _Words(Completer):
    def __init__(self, table: Table, offered: Sequence[str] = ()) -> None:
        """Tab on an empty line lists `offered`, which the caller keeps up to date."""
        self._table, self._offered = table, offered

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if not typed:
            yield from (Completion(printable(command)) for command in self._offered)
            return
        with suppress(HordeError):
            for word, line in self._table.complete(typed):
                yield Completion(printable(line), -len(typed), printable(word))


def _glance(table: Table) -> str:
    """Read afresh each time, as the browser may be playing the same fight."""
    try:
        fight = table.fight
    except HordeError as error:
        return printable(str(error))
    hordes = sorted(fight.hordes, key=lambda horde: horde.id != fight.focus)
    parts = [f"{horde.name}: {strength(fight, horde)}" for horde in hordes] or ["No horde yet"]
    parts += present(fight.round and f"round {fight.round}", fight.acting.name if fight.acting else None)
    return printable(" │ ".join(parts))


def _prompted(table: Table, offered: Sequence[str] = ()) -> Iterator[str]:
    view = table.view()
    tell(
        [
            *status_lines(view.fight),
            Line(
                "Say what happens, in your own words. `help` lists the short commands, and `quit` leaves.", tone="aside"
            ),
        ]
    )
    session: PromptSession[str] = PromptSession(
        "> ",
        history=InMemoryHistory([entry.command for entry in view.log]),
        completer=_Words(table, offered),
        bottom_toolbar=lambda: _glance(table),
        refresh_interval=1,
        reserve_space_for_menu=4,
    )
    with suppress(EOFError):
        while True:
            with suppress(KeyboardInterrupt):  # clears the line, as in a shell
                yield from (command for _, command in script.commands(session.prompt()))


def _piped() -> Iterator[str]:
    return (line for _, line in script.commands(read_text(sys.stdin.buffer)))


def _say(table: Table, line: str) -> list[str]:
    """Tell what happened, under the short command if the line was not one. Return the commands that are offered."""
    reply = table.say(line)
    short = [Line(f"= {reply.command}", tone="aside")] if reply.command != clean(line) else []
    tell([*short, *reply.lines])
    return [offer.command for told in reply.lines for offer in told.offers]


@click.command()
def play() -> None:
    """Play the saved fight at a prompt, with history and completion."""
    refused = False
    with Table.open() as table:
        piped = not sys.stdin.isatty()
        offered: list[str] = []
        typed = _piped() if piped else _prompted(table, offered)
        for command in typed:
            if command.lower() in ("quit", "exit", "q"):
                break
            try:
                offered[:] = _say(table, command)
            except HordeError as error:
                refused = True
                offered[:] = error.readings
                hint = " Tab picks one." if error.readings and not piped else ""
                click.secho(printable(script.refusal(command, error) + hint), fg="red", err=True)
    sys.exit(int(piped and refused))
