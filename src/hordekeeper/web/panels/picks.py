"""The monsters that match what is typed in the form for adding one."""

from fractions import Fraction

from msgspec import Struct

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.language.wording.words import present
from hordekeeper.rules import limits
from hordekeeper.table import Table

_SHOWN = 8
_LEADERS_CR = 3


class Pick(Struct, frozen=True):
    name: str
    figures: str
    source: str
    singly: bool
    """Whether it is strong enough to come alone, unless she gives a number."""


def search(table: Table, words: str) -> list[Pick] | None:
    """None while nothing is typed. Each pick is the monster that adding its name would give."""
    words, edition = words.strip()[: limits.NAME.most], table.fight.edition
    if not words:
        return None
    names = dict.fromkeys(listing.name for listing in table.catalogue.search(words, edition))
    listings = dict.fromkeys(table.catalogue.one(name, edition) for name in list(names)[:_SHOWN])
    sources = {"own": "yours", edition: ""}
    return [_pick(one.name, table.catalogue.block(one), sources.get(one.source, one.source)) for one in listings]


def _pick(name: str, block: StatBlock, source: str) -> Pick:
    figures = present(f"{block.hp:,} hp", block.ac is not None and f"AC {block.ac}", block.cr and f"CR {block.cr}")
    return Pick(name, " · ".join(figures), source, singly=Fraction(block.cr or 0) >= _LEADERS_CR)
