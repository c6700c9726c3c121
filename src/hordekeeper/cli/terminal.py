"""Reading files and writing results, the same way for every subcommand."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

import click
from msgspec import json

from hordekeeper.language.text import printable
from hordekeeper.language.wording.line import Line
from hordekeeper.rules import limits

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")

_STYLES: dict[str, dict[str, Any]] = {
    "result": {"bold": True},
    "aside": {"fg": "yellow"},
    "flavour": {"italic": True},
    "document": {},
}


def tell(lines: Iterable[Line]) -> None:
    rows = []
    for line in lines:
        rows.append(click.style(printable(line.text), **_STYLES[line.tone]))
        rows += [click.style(f"  {printable(working)}", dim=True) for working in line.working]
    click.echo("\n".join(rows))


def warn(text: str) -> None:
    click.echo(printable(text), err=True)


def print_json(document: object) -> None:
    click.echo(printable(json.format(json.encode(document)).decode()))


def read_bytes(file: IO[bytes]) -> bytes:
    """Never more than one byte past the limit is read."""
    data = file.read(limits.FILE.most + 1)
    limits.FILE.check(len(data))
    return data


def read_text(file: IO[bytes]) -> str:
    from hordekeeper.bestiary.decoding import decode

    return decode(read_bytes(file))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shown on a terminal only, and gone when the work ends."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(escape(printable(label)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
