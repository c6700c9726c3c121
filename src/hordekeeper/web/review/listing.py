"""The list of the GM's own monsters."""

from typing import NamedTuple
from urllib.parse import urlencode

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import StoreError
from hordekeeper.fight.model.naming import key
from hordekeeper.table import Table

_LISTED = 30


class OwnRow(NamedTuple):
    name: str
    figures: str
    query: str


class OwnList(NamedTuple):
    rows: list[OwnRow]
    found: int
    more: int
    """How many of those found are not in `rows`."""


def listing(table: Table, words: str = "") -> OwnList:
    names = [name for name in table.monsters if key(words) in key(name)]
    rows = [OwnRow(name, _figures_of(table, name), urlencode({"name": name})) for name in names[:_LISTED]]
    return OwnList(rows, len(names), len(names) - len(rows))


def summary(block: StatBlock) -> str:
    """`22 hp · AC 13 · CR 1`"""
    ac = "" if block.ac is None else f"AC {block.ac}"
    rating = f"CR {block.cr}" if block.cr else ""
    return " · ".join(filter(None, (f"{block.hp:,} hp", ac, rating)))


def _figures_of(table: Table, name: str) -> str:
    try:
        return summary(table.monsters[name])
    except StoreError:
        return "damaged on disk"  # it must still be listed, so that she can delete it
