"""The unit in which everything is told."""

from typing import Literal, NamedTuple

from msgspec import Struct


class Offer(NamedTuple):
    label: str
    command: str


class VolleyRow(NamedTuple):
    """One target's part in a volley, for a table."""

    attacks: int
    hits: int
    damage: int
    remark: str
    """All else that the line says, but for what the target has left."""


class Line(Struct, frozen=True):
    text: str
    """To read aloud."""
    working: tuple[str, ...] = ()
    """The arithmetic beneath it."""
    tone: Literal["result", "aside", "flavour", "document"] = "result"
    offers: tuple[Offer, ...] = ()
    """The answers to a question that the line raises, each a command."""
    target: int | None = None
    """In a volley: whose hits the line tells."""
    row: VolleyRow | None = None
    save_of: int | None = None
    """The character whose save against a hit it asks about."""
    repeats_stat_block: bool = False
    """A screen that shows the stat block can leave it out."""
