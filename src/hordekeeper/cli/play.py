"""`horde play`: the saved fight at a prompt."""

import sys
from collections.abc import Iterator
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from hordekeeper.cli.terminal import read_text, tell
from hordekeeper.errors import HordeError
from hordekeeper.language import script
from hordekeeper.language.text import printable
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.status import status_lines, strength
from hordekeeper.language.wording.words import present
from hordekeeper.table import Table


class _Words(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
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


def _prompted(table: Table) -> Iterator[str]:
    view = table.view()
    tell([*status_lines(view.fight), Line("`help` lists the commands, and `quit` leaves.", tone="aside")])
    session: PromptSession[str] = PromptSession(
        "> ",
        history=InMemoryHistory([entry.command for entry in view.log]),
        completer=_Words(table),
        bottom_toolbar=lambda: _glance(table),
        refresh_interval=1,
        reserve_space_for_menu=4,
    )
    with suppress(EOFError):
        while True:
            with suppress(KeyboardInterrupt):  # clears the line, as in a shell
                yield from (command for _, command in script.commands(session.prompt()))


@click.command()
def play() -> None:
    """Play the saved fight at a prompt, with history and completion."""
    refused = False
    with Table.open() as table:
        piped = not sys.stdin.isatty()
        typed = (line for _, line in script.commands(read_text(sys.stdin.buffer))) if piped else _prompted(table)
        for command in typed:
            if command.lower() in ("quit", "exit", "q"):
                break
            try:
                tell(table.say(command).lines)
            except HordeError as error:
                refused = True
                click.secho(printable(str(error)), fg="red", err=True)
    sys.exit(int(piped and refused))
