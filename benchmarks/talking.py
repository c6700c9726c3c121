"""What plain speech costs beside the short command that it becomes. All times are CPU time."""

import resource
import subprocess
from contextlib import suppress
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from fights import heading, row
from harness import HORDE, environment
from talk.corpus import SETUP, lines

from hordekeeper import Table
from hordekeeper.errors import HordeError
from hordekeeper.language.context import Context
from hordekeeper.language.interpret import interpret
from hordekeeper.rules import limits
from hordekeeper.rules.chance import Roller

STARTS = {
    "mage -1": "hit mage 1",
    "Ana hits the mage for one damage.": "hit mage 1 by Ana",
    "Ana hits the skeletons for 1": "skeletons: 1 by Ana",
}


def answer_time(table: Table, line: str, runs: int = 9) -> float:
    """The least of several runs, in milliseconds. A refusal is an answer too."""
    context = Context(table.fight, table.catalogue)
    times = []
    for _ in range(runs):
        start = process_time()
        with suppress(HordeError):
            interpret(line, context, Roller(1))
        times.append(process_time() - start)
    return min(times) * 1000


def added_to_a_command() -> None:
    added = []
    for before, line, short in lines("=>"):
        with Table.scratch() as table:
            table.run("\n".join([*SETUP, *before]))
            commands = len(short.split("; "))
            added.append((answer_time(table, line) - answer_time(table, short)) / commands)
    added.sort()
    heading("Milliseconds that talk adds to a command", ["lines", "median", "95th percentile", "most"])
    row(len(added), median(added), added[len(added) * 95 // 100], added[-1])


def start_time(home: str, line: str) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run([HORDE, "do", line], env=environment(home), check=True, capture_output=True)
    return (used() - before) * 1000


def added_to_the_start(runs: int = 25) -> None:
    heading("Milliseconds for `horde do`", ["line", "short", "in plain speech", "added"])
    with TemporaryDirectory() as home:
        with Table.open(home) as table:
            table.run("\n".join([*SETUP, "set mage max 9000 hp 9000"]))
        for line, short in STARTS.items():
            pairs = [(start_time(home, short), start_time(home, line)) for _ in range(runs)]
            quick, spoken = (min(times) for times in zip(*pairs, strict=True))
            row(f"`{line}`", quick, spoken, spoken - quick)


def longest_lines() -> None:
    names = [f"{first}{middle}{last}" for first in "BDFGKLMNPRSTVZ" for middle in "aeiou" for last in ("x", "q", "j")]
    names = names[: limits.COMBATANTS.most - 2]
    longest = {
        "a list of names": f"{', '.join(names[:190])} each take 5 fire damage",
        "20 clauses": ", and ".join(f"{name} hits the wight with a longsword for 1" for name in names[:20]),
        "too many clauses": ", ".join(f"{name} takes 1" for name in names),
        "unknown words": "blorp " * 200,
        "names and numbers": " ".join(f"{name} 3" for name in names),
        "jumble": "the zombies and Bax hit heal 3 not for, " * 30,
    }
    heading("Milliseconds for up to 1,000 characters among 200 combatants", ["line", "characters", "answered in"])
    with Table.scratch() as table:
        table.run("\n".join([*(f"pc {name} hp 50" for name in names), "add 40 zombies", "add wight"]))
        for kind, line in longest.items():
            cut = line[: limits.COMMAND.most]
            row(kind, len(cut), answer_time(table, cut))


def main() -> None:
    added_to_a_command()
    added_to_the_start()
    longest_lines()


if __name__ == "__main__":
    main()
