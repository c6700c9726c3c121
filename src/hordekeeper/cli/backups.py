"""`horde backup`, `horde restore` and `horde trash`."""

from datetime import date
from pathlib import Path
from typing import IO

import click

from hordekeeper.cli.files import NEW_FILE, read_up_to, write_file
from hordekeeper.cli.terminal import tell
from hordekeeper.language.requests import Ask, RestoreDeleted
from hordekeeper.language.wording.line import Line
from hordekeeper.store.transfer import limits
from hordekeeper.table import Table


@click.command()
@click.argument("file", type=NEW_FILE, required=False)
def backup(file: Path | None) -> None:
    """Write all your fights, parties and monsters to one new file."""
    file = file or Path(f"hordekeeper-{date.today()}.sqlite3")
    with Table.open() as table:
        write_file(file, table.backup())
    tell([Line(f"Backed up to {file}.")])


@click.command()
@click.argument("file", type=click.File("rb"))
def restore(file: IO[bytes]) -> None:
    """Add what a backup holds. Nothing that you have now is lost."""
    with Table.open() as table:
        tell([Line(table.restore(read_up_to(limits.BACKUP, file)))])


@click.group(invoke_without_command=True)
@click.pass_context
def trash(context: click.Context) -> None:
    """List deleted fights, parties and monsters."""
    if context.invoked_subcommand is None:
        with Table.open() as table:
            tell(table.answer(Ask("trash")))


@trash.command("restore")
@click.argument("name", nargs=-1)
def restore_deleted(name: tuple[str, ...]) -> None:
    """Bring one back, by its name or its number in the list; by default the last."""
    with Table.open() as table:
        tell(table.answer(RestoreDeleted(" ".join(name) or None)))


@trash.command()
@click.confirmation_option(prompt="Delete all that is in the trash for good?")
def empty() -> None:
    """Delete all of them for good."""
    with Table.open() as table:
        table.empty_trash()
    tell([Line("The trash is empty.")])
