"""What must not grow: a command's cost with the horde, the fight's length or the bestiary."""

from contextlib import ExitStack
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from fights import FEATURES, heading, lay_out, once, row, timed

from hordekeeper import Table
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.rules.settings import CHOICES

RUNS = 60


def by_horde_size() -> None:
    heading("Cost on 1,000,000 monsters over cost on 100, saved to disk", ["command", *CHOICES["rolls"]])
    with ExitStack() as stack:
        tables = [stack.enter_context(Table.open(stack.enter_context(TemporaryDirectory()))) for _ in range(2)]
        for table, horde in zip(tables, (100, 1_000_000), strict=True):
            lay_out(table, horde)
        for feature, commands in FEATURES.items():
            row(feature, *(f"{_ratio(tables, method, commands):.2f}" for method in CHOICES["rolls"]))


def _ratio(tables: list[Table], method: str, commands: list[str]) -> float:
    def cost(table: Table) -> float:
        return once(table, commands, lambda command: timed(lambda: table.say(command)))

    for table in tables:
        table.say(f"rule rolls {method}")
    # Taken in turns, so that the machine's noise falls on both alike.
    small, large = map(median, zip(*([cost(table) for table in tables] for _ in range(RUNS)), strict=True))
    return large / small


def by_length() -> None:
    heading("A long fight, in ms", ["after", "a command", "opening it", "the latest 100 of the log"])
    with TemporaryDirectory() as short, TemporaryDirectory() as long:
        for home, length in ((short, 10), (long, 10_000)):
            with Table.open(home) as table:
                table.run("\n".join(["pc Ana hp 60 ac 15", "add 1000000 skeletons", *["7"] * (length - 3)]))
        rounds = [[_costs(home) for home in (short, long)] for _ in range(200)]
    for label, samples in zip(("10 commands", "10,000 commands"), zip(*rounds, strict=True), strict=True):
        row(label, *(f"{median(costs):.2f}" for costs in zip(*samples, strict=True)))


def _costs(home: str) -> tuple[float, float, float]:
    def reopen() -> object:
        with Table.open(home) as table:
            return table.fight

    with Table.open(home) as table:
        return once(table, ["7"], lambda command: timed(lambda: table.say(command))), timed(reopen), timed(table.view)


def by_bestiary() -> None:
    heading("With monsters of your own, in ms", ["monsters", "completing `add 50 gna`", "`add 50 skel`"])
    for count in (0, 3_000):
        with TemporaryDirectory() as home, Table.open(home) as table:
            with table.monsters.together():
                for number in range(count):
                    table.monsters.save(StatBlock(f"Gnasher {number}", 9))
            completing = median(timed(partial(table.complete, "add 50 gna")) for _ in range(RUNS))
            adding = median(timed(partial(table.say, "add 50 skel")) for _ in range(9))
            row(f"{count:,}", completing, adding)


def main() -> None:
    by_horde_size()
    by_length()
    by_bestiary()
