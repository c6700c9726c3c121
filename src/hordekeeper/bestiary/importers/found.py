"""A creature that has been found in a file, and is yet to be read."""

from collections.abc import Callable
from typing import NamedTuple

from hordekeeper.bestiary.reader.draft import Draft


class FoundCreature(NamedTuple):
    format: str
    name: str
    """For the message, should it fail."""
    draft: Callable[[], Draft]
    is_copy: bool = False
    """Whether it takes its figures from another."""
