"""`horde fights`."""

from pathlib import Path
from typing import IO

import click

from hordekeeper.cli.files import NEW_FILE, read_up_to, write_file
from hordekeeper.cli.terminal import json_option, print_json, read_text, tell
from hordekeeper.language.requests import Ask, ManageFight, NewFight, Request, RestoreDeleted
from hordekeeper.language.text import clean
from hordekeeper.language.wording.line import Line
from hordekeeper.store.transfer import limits
from hordekeeper.table import Table


def _ask(request: Request) -> None:
    with Table.open() as table:
        tell(table.answer(request))


def _is_script(file: Path) -> bool:
    return file.suffix.lower() == ".horde"


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def fights(context: click.Context, as_json: bool) -> None:
    """List and manage saved fights. FIGHT is a fight's number or its title."""
    if context.invoked_subcommand is None:
        context.invoke(list_, as_json=as_json)


@fights.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List them, the latest played first."""
    if not as_json:
        return _ask(Ask("fights"))
    with Table.open() as table:
        rows = table.fights()
    return print_json(
        [{"id": one.id, "name": one.title, "commands": one.commands, "played": one.played} for one in rows]
    )


@fights.command()
@click.argument("name", nargs=-1)
@click.option("--party", metavar="NAME", help="A saved party, or a fight whose characters to take; `none` for nobody.")
def new(name: tuple[str, ...], party: str | None) -> None:
    """Start a fight. The last one stays saved."""
    _ask(NewFight(clean(" ".join(name)) or None, party))


@fights.command()
@click.argument("fight")
def resume(fight: str) -> None:
    """Go back to a saved fight."""
    _ask(ManageFight("open", fight))


@fights.command()
@click.argument("fight")
@click.argument("name")
def rename(fight: str, name: str) -> None:
    """Give a fight a name."""
    _ask(ManageFight("rename", fight, clean(name)))


@fights.command()
@click.argument("fight", required=False)
@click.argument("name", required=False)
def copy(fight: str | None, name: str | None) -> None:
    """Copy a fight, by default the open one, and open the copy."""
    _ask(ManageFight("copy", fight, name and clean(name)))


@fights.command()
@click.argument("fight")
@click.option("--yes", is_flag=True, expose_value=False, hidden=True)  # release 1.0.0 asked first
def delete(fight: str) -> None:
    """Put a fight in the trash."""
    _ask(ManageFight("delete", fight))


@fights.command()
@click.argument("fight", required=False)
def restore(fight: str | None) -> None:
    """Bring a deleted fight back, by default the last."""
    _ask(RestoreDeleted(fight, "fight"))


@fights.command()
@click.argument("file", type=NEW_FILE)
@click.option("--fight", metavar="FIGHT", help="Which one, if not the open one.")
def export(file: Path, fight: str | None) -> None:
    """Write a fight to a new file: with its history as bridge.fight, or only its set-up as bridge.horde."""
    with Table.open() as table:
        write_file(file, table.write_script(fight).encode() if _is_script(file) else table.export_fight(fight))
    tell([Line(f"Exported to {file}.")])


@fights.command("import")
@click.argument("file", type=click.File("rb"))
def import_(file: IO[bytes]) -> None:
    """Add an exported fight, or a .horde file with your own party, and open it."""
    with Table.open() as table:
        if _is_script(Path(file.name)):
            tell(table.open_script(read_text(file), Path(file.name).stem))
        else:
            saved = table.import_fight(read_up_to(limits.EXPORT, file))
            tell([Line(f"{saved.title} is open, as fight {saved.id}.")])
