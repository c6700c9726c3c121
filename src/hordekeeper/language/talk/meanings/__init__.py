"""Everything that a clause can mean."""

from hordekeeper.language.context import Context
from hordekeeper.language.talk.clause import Clause
from hordekeeper.language.talk.meaning import Meaning, Reading
from hordekeeper.language.talk.meanings import (
    arrivals,
    attacks,
    counts,
    damage,
    effects,
    figures,
    healing,
    monsters,
    plain,
    scenes,
    spells,
)
from hordekeeper.language.talk.things import Name, Things, at, holds

_ACTS = ("hit", "deal", "attack", "shoot", "cast", "slay", "breath")
_MODULES = (damage, healing, attacks, spells, monsters, effects, counts, arrivals, figures, scenes)
MEANINGS = [value for module in _MODULES for value in vars(module).values() if isinstance(value, Meaning)]
MEANINGS += plain.TEMPLATES


def readings_of(things: Things, context: Context) -> list[Reading]:
    """The distinct readings of one clause. One that is sure puts those that are not out of the running."""
    if _has_a_second_subject(things):
        return []
    clause = Clause(things, context)
    found = list(dict.fromkeys(reading for meaning in MEANINGS for reading in meaning.readings(clause)))
    return [reading for reading in found if reading.sure] or found


def _has_a_second_subject(things: Things) -> bool:
    """In "the orcs attack Ana and the guards attack the orcs", `Ana and the guards` is no list."""
    has_begun = False
    seen = set()
    for place, thing in enumerate(things):
        if isinstance(thing, Name):
            is_new = has_begun and thing.one.id not in seen
            if is_new and _acts(things, place) and holds(things[max(place - 4, 0) : place], "and", "stop", "but"):
                return True
            seen.add(thing.one.id)
        has_begun = has_begun or thing.means(*_ACTS, "spell name", "action", "take")
    return False


def _acts(things: Things, place: int) -> bool:
    verb = at(things, place + 1)
    return verb.means(*_ACTS) and not (verb.is_participle or verb.is_ing_form or verb.means("type", "damage"))
