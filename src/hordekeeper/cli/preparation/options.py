"""What `horde forecast`, `horde size`, `horde odds` and `horde sheet` share."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import IO

import click

from hordekeeper.cli.terminal import progress_bar, read_text, warn
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules.settings import RULE_SETS
from hordekeeper.rules.vocabulary import EDITIONS
from hordekeeper.table import Table
from hordekeeper.table.examples import Example

_PATIENCE = 0.5

file_argument = click.argument("file", type=click.File("rb"), required=False)
seed_option = click.option("--seed", type=int, help="Roll the same dice each time.")
morale_option = click.option("--morale", is_flag=True, help="Hordes check morale when halved, or when a leader falls.")
edition_option = click.option("--edition", type=click.Choice(EDITIONS), help="Of the monster.  [default: 2024]")
rules_option = click.option("--rules", type=click.Choice(list(RULE_SETS)), help="[default: standard]")


def fight_in(file: IO[bytes] | None) -> Fight:
    """The fight that a `.horde` file sets up, or else the saved one as it stands."""
    if file is None:
        with Table.open() as table:
            return table.fight
    script = read_text(file)
    setup = Example("", script).setup
    if setup != script:
        warn("This takes the file's setup, and leaves out the play from its line “# Round 1” on.")
    # A file may roll dice, and the same file must still give the same fight.
    with Table.scratch(seed=0, own_monsters=True) as table:
        table.run(setup)
        return table.fight


@contextmanager
def progress_if_slow(label: str) -> Iterator[Callable[[int, int], None]]:
    """Loading the bar takes longer than most forecasts, so it waits to see that it is needed."""
    started = monotonic()
    bars: list[Callable[[int, int], None]] = []
    with ExitStack() as stack:

        def show(done: int, total: int) -> None:
            if not bars and monotonic() - started > _PATIENCE:
                bars.append(stack.enter_context(progress_bar(label)))
            for bar in bars:
                bar(done, total)

        yield show
