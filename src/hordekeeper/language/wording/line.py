"""The unit in which everything is told."""

from typing import Literal, NamedTuple

from msgspec import Struct


class Offer(NamedTuple):
    label: str
    command: str


class Line(Struct, frozen=True):
    text: str
    """To read aloud."""
    working: tuple[str, ...] = ()
    """The arithmetic beneath it."""
    tone: Literal["result", "aside", "flavour", "document"] = "result"
    offer: Offer | None = None
    """A command that the line suggests."""
    target: int | None = None
    """In a volley: whose hits the line tells."""
