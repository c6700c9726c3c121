"""Warnings about one part of a stat block. Each starts with the part's name, by which a review places it."""

from collections.abc import Iterator
from contextlib import contextmanager

from hordekeeper.errors import HordeError


@contextmanager
def doubts_about(subject: str, doubts: list[str]) -> Iterator[list[str]]:
    """Gather the doubts about one part of a stat block as sentences. A refusal costs only that part."""
    own: list[str] = []
    try:
        yield own
    except HordeError as error:
        doubts.append(f"{subject}: it could not be read. {error}")
    else:
        doubts += [f"{subject}: {doubt}." for doubt in own]
