"""Everything that a clause can mean."""

from collections.abc import Sequence

from hordekeeper.language.context import Context
from hordekeeper.language.talk.meaning import Meaning, Reading
from hordekeeper.language.talk.meanings import (
    arrivals,
    attacks,
    counts,
    damage,
    effects,
    figures,
    healing,
    plain,
    scenes,
    spells,
)
from hordekeeper.language.talk.things import Thing

_MODULES = (damage, healing, attacks, spells, effects, counts, arrivals, figures, scenes)
MEANINGS = [value for module in _MODULES for value in vars(module).values() if isinstance(value, Meaning)]
MEANINGS += plain.TEMPLATES


def readings_of(things: Sequence[Thing], context: Context) -> list[Reading]:
    """The distinct readings of one clause. One that is sure puts those that are not out of the running."""
    senses = {sense for thing in things for sense in thing.senses}
    likely = (meaning for meaning in MEANINGS if not any(needed.isdisjoint(senses) for needed in meaning.needs))
    found = list(dict.fromkeys(reading for meaning in likely for reading in meaning.readings(things, context)))
    return [reading for reading in found if reading.sure] or found
