"""The lines of lines.txt, and the fight in which they are said."""

from functools import cache
from pathlib import Path

from hordekeeper import Table
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.context import Context
from hordekeeper.language.interpret import interpret
from hordekeeper.rules.chance import Roller

SETUP = (
    "pc Ana hp 60 ac 18 dc 15",
    "pc Bram hp 80 ac 15",
    "pc Old Cyril hp 40 ac 12 dc 16",
    "pc Dee hp 50 ac 16 dc 14",
    "add 12 guards ally",
    "add 30 villagers hp 4 ac 10 ally",
    "add 40 kobolds",
    "add 24 skeletons",
    "add 3 ogres",
    "add 2 ghouls leaders",
    "add mage",
    "add adult black dragon",
)


def lines(arrow):
    """Each line that has this arrow: the commands before it, the line, and what follows the arrow."""
    found, before = [], ()
    for row in Path(__file__).with_name("lines.txt").read_text("utf-8").splitlines():
        line, marked, expected = row.partition(f" {arrow} ")
        if not row:
            before = ()
        elif row.startswith("after: "):
            before += (row.removeprefix("after: "),)
        elif marked and not row.startswith("#"):
            found.append((before, line, expected))
    return found


@cache
def fight_after(before=(), setup=SETUP):
    with Table.scratch(seed=1) as table:
        table.run("\n".join([*setup, *before]))
        return table.fight


def said(line, before=(), setup=SETUP):
    return interpret(line, Context(fight_after(before, setup), Catalogue()), Roller(1))
