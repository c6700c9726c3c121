"""Reading spans as one clause."""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from msgspec.structs import replace

from hordekeeper.language.context import Context
from hordekeeper.language.talk.meaning import Understood
from hordekeeper.language.talk.meanings import readings_of
from hordekeeper.language.talk.spans import Spans, holds, names_in

MOST_READINGS = 6


def as_a_whole(spans: Spans, previous: Spans, context: Context) -> Understood | None:
    for whole in _made_whole(spans, previous):
        if readings := [reading for variant in _variants(whole) for reading in readings_of(variant, context)]:
            return Understood(list(dict.fromkeys(readings)), whole)
    return None


def _made_whole(spans: Spans, previous: Spans) -> Iterable[Spans]:
    if not previous and not holds(spans, "they", "it", "her"):
        return [spans]
    from hordekeeper.language.talk.ellipsis import made_whole  # most lines are one whole clause

    return made_whole(spans, previous)


def _variants(spans: Spans) -> Iterator[Spans]:
    """The clause once for each combatant that an unclear name may be."""
    unclear = [name for name in names_in(spans) if name.unclear]
    for choice in islice(product(*(name.who for name in unclear)), MOST_READINGS):
        picks = zip(unclear, choice, strict=True)
        chosen = {spans.index(name): replace(name, who=(named,), unclear=False) for name, named in picks}
        yield [chosen.get(place, span) for place, span in enumerate(spans)]
