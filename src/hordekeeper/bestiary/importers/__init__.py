"""The GM's own monsters, from a file or pasted text. The format is recognised from the content."""

from collections.abc import Callable

from msgspec import Struct

from hordekeeper.bestiary.decoding import decode
from hordekeeper.bestiary.importers.bounds import CREATURES
from hordekeeper.bestiary.importers.finding import creatures_in
from hordekeeper.bestiary.reader.draft import ReadMonster
from hordekeeper.bestiary.reader.markup import one_line
from hordekeeper.errors import HordeError, LimitError, MalformedError
from hordekeeper.rules import limits

__all__ = ["ReadMonster", "Reading", "read_file", "read_text"]

Progress = Callable[[int, int], None]
"""Told how many creatures have been read, and of how many."""

_CAUSES_SHOWN = 3


class Reading(Struct, frozen=True):
    format: str
    monsters: list[ReadMonster]
    """At least one. No two have the same name, whatever its case."""
    failures: list[str]
    """The creatures that could not be read, each named with the cause."""


def read_file(data: bytes, progress: Progress | None = None) -> Reading:
    limits.FILE.check(len(data))
    return read_text(decode(data), progress)


def read_text(text: str, progress: Progress | None = None) -> Reading:
    """Raise `MalformedError` when no monster can be read, and `LimitError` when a limit is the cause."""
    limits.FILE.check(len(text))
    creatures = creatures_in(text)
    CREATURES.check(len(creatures))
    monsters: dict[str, ReadMonster] = {}
    failures: list[str] = []
    past_limit = False
    for place, creature in enumerate(creatures, 1):
        try:
            _keep(creature.draft().finish(), monsters)
        except HordeError as error:
            past_limit = past_limit or isinstance(error, LimitError)
            failures.append(f"{one_line(creature.name[: limits.NAME.most]) or f'Creature {place}'}: {error}")
        if progress:
            progress(place, len(creatures))
    if not monsters:
        more = [f"{len(failures) - _CAUSES_SHOWN:,} more failed."] if failures[_CAUSES_SHOWN:] else []
        refusal = LimitError if past_limit else MalformedError
        raise refusal(" ".join(["No monster could be read.", *failures[:_CAUSES_SHOWN], *more]))
    formats = dict.fromkeys(creature.format for creature in creatures)
    return Reading(", ".join(formats), list(monsters.values()), failures)


def _keep(monster: ReadMonster, monsters: dict[str, ReadMonster]) -> None:
    if monsters.setdefault(monster.block.name.casefold(), monster).block != monster.block:
        raise MalformedError("An earlier creature in the file has the same name and other figures.")
