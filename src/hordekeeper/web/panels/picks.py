"""The monsters that match what is typed in the form for adding one."""

from msgspec import Struct

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.language.wording.words import present
from hordekeeper.rules import limits
from hordekeeper.table import Table

_SHOWN = 8


class Pick(Struct, frozen=True):
    name: str
    figures: str
    source: str


def search(table: Table, words: str) -> list[Pick] | None:
    """None while nothing is typed. Each pick is the monster that adding its name would give."""
    words, edition = words.strip()[: limits.NAME.most], table.fight.edition
    if not words:
        return None
    names = dict.fromkeys(listing.name for listing in table.catalogue.search(words, edition))
    listings = dict.fromkeys(table.catalogue.one(name, edition) for name in list(names)[:_SHOWN])
    sources = {"own": "yours", edition: ""}
    return [
        Pick(listing.name, _figures(table.catalogue.block(listing)), sources.get(listing.source, listing.source))
        for listing in listings
    ]


def _figures(block: StatBlock) -> str:
    return " · ".join(
        present(f"{block.hp:,} hp", block.ac is not None and f"AC {block.ac}", block.cr and f"CR {block.cr}")
    )
