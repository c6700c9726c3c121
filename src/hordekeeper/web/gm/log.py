"""The log: each command, and what came of it."""

from collections.abc import Iterator

from msgspec import Struct

from hordekeeper.table import View


class LogEntry(Struct, frozen=True):
    number: int
    command: str
    text: str


def entries(view: View) -> Iterator[LogEntry]:
    """The latest first."""
    latest = view.saved.commands if view.saved else 0
    for age, reply in enumerate(reversed(view.log)):
        text = " ".join(line.text for line in reply.lines if line.tone != "aside")
        yield LogEntry(latest - age, reply.command, text.replace("`", ""))
