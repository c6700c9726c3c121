"""`horde monsters`."""

import click
from msgspec import structs

from hordekeeper.bestiary.statblock import Passage, StatBlock
from hordekeeper.cli.terminal import json_option, print_json, tell
from hordekeeper.language.catalogue import Listing
from hordekeeper.language.text import clean, printable
from hordekeeper.language.wording.line import Line
from hordekeeper.rules.vocabulary import EDITIONS, Edition
from hordekeeper.table import Table
from hordekeeper.table.documents import monster_document

edition_option = click.option("--edition", type=click.Choice(EDITIONS), help="By default, the open fight's.")
name_argument = click.argument("name", nargs=-1, required=True, callback=lambda _, __, words: clean(" ".join(words)))


@click.group(invoke_without_command=True)
@click.pass_context
def monsters(context: click.Context) -> None:
    """Look through the bestiary, and keep your own."""
    if context.invoked_subcommand is None:
        context.invoke(list_)


def _print_listings(table: Table, listings: list[Listing], as_json: bool) -> None:
    blocks = [table.catalogue.block(listing) for listing in listings]
    if as_json:
        return print_json([monster_document(block) for block in blocks])
    rows = [
        f"{block.name:<32} CR {block.cr or '?':<4} AC {block.ac or '?':<3} {block.hp:>4} hp  "
        f"{block.type or '':<12} {listing.source}"
        for listing, block in zip(listings, blocks, strict=True)
    ]
    return click.echo(printable("\n".join(rows)) or "No monsters.")


@monsters.command("list")
@edition_option
@click.option("--own", is_flag=True, help="Only your own.")
@json_option
def list_(edition: Edition | None, own: bool, as_json: bool) -> None:
    """List your own monsters and an edition's."""
    with Table.open() as table:
        listings = table.catalogue.listings(edition or table.fight.edition)
        _print_listings(table, [one for one in listings if not own or one.source == "own"], as_json)


@monsters.command()
@name_argument
@edition_option
@json_option
def search(name: str, edition: Edition | None, as_json: bool) -> None:
    """Find monsters by words of their names."""
    with Table.open() as table:
        _print_listings(table, table.catalogue.search(name, edition or table.fight.edition), as_json)


def _block(table: Table, name: str, edition: Edition | None) -> StatBlock:
    return table.catalogue.block(table.catalogue.one(name, edition or table.fight.edition))


@monsters.command()
@name_argument
@edition_option
@json_option
def show(name: str, edition: Edition | None, as_json: bool) -> None:
    """Show one stat block."""
    from hordekeeper.bestiary.export import to_markdown

    with Table.open() as table:
        block = _block(table, name, edition)
    if as_json:
        print_json(monster_document(block))
    else:
        marked = structs.replace(block, passages=tuple(map(_with_unused, block.passages)))
        # A terminal needs no backslash to break a line.
        click.echo(printable(to_markdown(marked).replace("\\\n", "\n")))


def _with_unused(passage: Passage) -> Passage:
    if not passage.unused:
        return passage
    return structs.replace(passage, text=f"{passage.text}\n*Left to you: {'; '.join(passage.unused)}.*")


@monsters.command()
@click.argument("name", nargs=-1)
@edition_option
def export(name: tuple[str, ...], edition: Edition | None) -> None:
    """Print one monster, or all of your own, as Markdown that imports again."""
    from hordekeeper.bestiary.export import to_markdown

    with Table.open() as table:
        blocks = [_block(table, " ".join(name), edition)] if name else list(table.monsters.values())
    click.echo(printable("\n\n".join(map(to_markdown, blocks))))


@monsters.command()
@name_argument
@edition_option
def edit(name: str, edition: Edition | None) -> None:
    """Edit a monster in your editor. An edited SRD monster becomes one of your own."""
    from hordekeeper.cli.importing import edit_monster

    with Table.open() as table:
        edit_monster(table, _block(table, name, edition))


@monsters.command()
@name_argument
def delete(name: str) -> None:
    """Delete one of your own monsters, by its whole name. It goes to the trash, and saved fights keep their copy."""
    with Table.open() as table:
        if name not in table.monsters:
            raise click.ClickException(printable(f"None of your own monsters is called “{name}”."))
        table.monsters.delete(name)
    tell([Line(f"{name} is deleted.", (f"`horde trash restore {name}` brings it back.",))])


@monsters.command("import")
@click.argument("files", nargs=-1, required=True)
@click.option("--replace", is_flag=True, help="Overwrite your own monsters of the same names.")
@json_option
def import_(files: tuple[str, ...], replace: bool, as_json: bool) -> None:
    """Add stat blocks to your own bestiary, from files, folders or patterns such as *.json (- for standard input).

    The format is found from the content.
    """
    from hordekeeper.cli.importing import import_monsters

    if not import_monsters(files, replace=replace, as_json=as_json):
        raise SystemExit(1)
