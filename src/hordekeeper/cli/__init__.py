"""The `horde` command: a thin front end on `Table`."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

import click

from hordekeeper.errors import HordeError
from hordekeeper.language.text import printable

# Each subcommand is imported when it is called, so that `horde do` never waits for the server or NumPy.
_MODULES = {
    "serve": "serve",
    "play": "play",
    "do": "steps",
    "show": "steps",
    "run": "steps",
    "fights": "fights",
    "backup": "backups",
    "restore": "backups",
    "trash": "backups",
    "monsters": "monsters",
    "odds": "preparation.odds",
    "forecast": "preparation.forecast",
    "size": "preparation.sizing",
    "sheet": "preparation.sheet",
}


_OBJECTS_AT_START = 100_000


class _Horde(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            ctx.fail(f"No such command “{printable(cmd_name)}”. For a step in the fight, say `horde do …`.")
        command: click.Command = getattr(import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except HordeError as error:
            raise click.ClickException(printable(str(error))) from None


@click.group(cls=_Horde, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hordekeeper")
@click.pass_context
def horde(context: click.Context) -> None:
    """Run a D&D 5e fight against a horde. Alone, `horde` opens the table in your browser."""
    if context.invoked_subcommand is None:
        from hordekeeper.cli.serve import serve

        context.invoke(serve)


def main() -> None:
    # Results hold × and →, which a legacy code page or the C locale would fail on.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that a forecast never uses
    # Loading the program makes many objects and no garbage, so looking for any would only slow each command down.
    gc.set_threshold(_OBJECTS_AT_START)
    atexit.register(gc.freeze)
    horde(windows_expand_args=False)
