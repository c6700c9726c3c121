"""`horde do`, `horde show` and `horde run`."""

from typing import IO

import click
from msgspec import json

from hordekeeper.cli.terminal import json_option, print_json, read_text, tell
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.status import status_lines
from hordekeeper.table import Reply, Table
from hordekeeper.table.documents import fight_document

_OUTPUT_IN_MEMORY = 5_000_000


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("command", nargs=-1, required=True)
@json_option
def do(command: tuple[str, ...], as_json: bool) -> None:
    """Take one step in the saved fight.

    \b
    horde do add 60 skeletons
    horde do 12 slashing
    horde do help
    """
    with Table.open() as table:
        reply = table.say(" ".join(command))
        if as_json:
            print_json(fight_document(table.view(), reply))
        else:
            tell(reply.lines)


@click.command()
@json_option
def show(as_json: bool) -> None:
    """Show the saved fight."""
    with Table.open() as table:
        if as_json:
            print_json(fight_document(table.view()))
        else:
            tell(status_lines(table.fight))


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--seed", type=int, help="Roll the same dice each time.")
@json_option
def run(file: IO[bytes], seed: int | None, as_json: bool) -> None:
    """Play a .horde file (- for standard input) on a fresh fight, saving nothing."""
    from tempfile import SpooledTemporaryFile  # `horde do` shares this module, and has no time to spare

    with Table.scratch(seed=seed, own_monsters=True) as table:
        if as_json:
            table.run_each(read_text(file), lambda reply: None)
            print_json(fight_document(table.view()))
        else:
            # Nothing is printed until the whole file has been accepted, and there may be too much to hold in memory.
            with SpooledTemporaryFile(_OUTPUT_IN_MEMORY) as output:
                table.run_each(read_text(file), lambda reply: _spool(reply, output))
                output.seek(0)
                for lines in output:
                    tell(json.decode(lines, type=list[Line]))


def _spool(reply: Reply, output: IO[bytes]) -> None:
    output.write(json.encode([Line(f"> {reply.command}", tone="document"), *reply.lines]) + b"\n")
