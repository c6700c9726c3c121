"""`horde serve`, which is also what `horde` alone does."""

import webbrowser
from threading import Thread

import click
import segno

from hordekeeper.store.database import data_folder
from hordekeeper.table import Table
from hordekeeper.web.server import serving
from hordekeeper.web.server.access import Keys
from hordekeeper.web.server.links import Links, lan_addresses
from hordekeeper.web.server.listening import USUAL_PORT, listen


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help=f"By default {USUAL_PORT}, or the next free one.")
@click.option("--no-browser", is_flag=True, help="Print the link without opening it.")
@click.option("--lan", is_flag=True, help="Also listen on the local network, for phones and a TV.")
def serve(port: int | None, no_browser: bool, lan: bool) -> None:
    """Open the table in your browser."""
    with Table.open() as table, listen(port, lan=lan) as listener:
        links = Links(Keys.kept_in(data_folder()), listener.getsockname()[1], lan_addresses() if lan else ())
        click.echo(f"GM's screen:      {links.gm()}\nPlayers' screen:  {links.players()}")
        if lan:
            _show_lan(links)
        click.echo("Every step is saved. Ctrl+C stops the server.")
        if not no_browser:
            Thread(target=webbrowser.open, args=[links.gm()], daemon=True).start()
        serving.run(table, links, listener)


def _show_lan(links: Links) -> None:
    if not links.lan:
        click.echo("This machine is on no local network.")
        return
    for label, link in (("For the players", links.players), ("For your own phone only", links.gm)):
        click.echo("\n".join([f"\n{label}:", *map(link, links.lan)]))
        segno.make(link(links.lan[0])).terminal(compact=True, border=2)
