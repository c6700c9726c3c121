"""`horde sheet`."""

import sys
import webbrowser
from pathlib import Path
from tempfile import mkdtemp
from typing import IO

import click

from hordekeeper.cli.preparation.options import fight_in, file_argument
from hordekeeper.cli.terminal import warn
from hordekeeper.sheet import render


@click.command()
@file_argument
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the page to this file.")
def sheet(file: IO[bytes] | None, output: Path | None) -> None:
    """Make a sheet to print, for running a fight without a screen.

    It is for a .horde setup (- for standard input) or the saved fight. The page opens in your browser, unless you name
    a file for it or pipe it.

    \b
    horde sheet
    horde sheet bridge.horde -o bridge.html
    """
    page = render(fight_in(file))
    if output == Path("-") or not (output or sys.stdout.isatty()):
        click.echo(page)
        return
    path = output or Path(mkdtemp(prefix="hordekeeper-"), "sheet.html")
    try:
        path.write_text(page, "utf-8")
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None
    warn(f"The sheet is in {path}. Print it from a browser.")
    if not output:
        webbrowser.open(path.as_uri())
