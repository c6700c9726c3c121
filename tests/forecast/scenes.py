"""Fights for the forecast's tests."""

from hordekeeper import Table
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.context import Context
from hordekeeper.language.interpret import interpret
from hordekeeper.rules.chance import Roller

NAMES = ("Ana", "Bram", "Mira", "Oswin")
PARTY = [f"pc {name} level 5" for name in NAMES]
PLAIN = [f"pc {name} hp 38 ac 16 attack +7 1d8+1d6+4 x2" for name in NAMES]


def party(level, *classes):
    return [f"pc {name} level {level} {each}" for name, each in zip(NAMES, classes or [""] * 4, strict=False)]


def set_up(*lines):
    with Table.scratch(seed=0) as table:
        table.run("\n".join(lines))
        return table.fight


def said(fight, line):
    return interpret(line, Context(fight, Catalogue()), Roller(0)).result.fight
