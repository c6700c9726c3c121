"""Everything that a clause can mean."""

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
from hordekeeper.language.talk.things import Name, Things, at

_ACTS = ("hit", "deal", "attack", "shoot", "cast", "slay", "breath")
_MODULES = (damage, healing, attacks, spells, effects, counts, arrivals, figures, scenes)
MEANINGS = [value for module in _MODULES for value in vars(module).values() if isinstance(value, Meaning)]
MEANINGS += plain.TEMPLATES


def readings_of(things: Things, context: Context) -> list[Reading]:
    """The distinct readings of one clause. One that is sure puts those that are not out of the running."""
    if _has_a_second_subject(things):
        return []
    senses = {sense for thing in things for sense in thing.senses}
    likely = (meaning for meaning in MEANINGS if not any(needed.isdisjoint(senses) for needed in meaning.needs))
    found = list(dict.fromkeys(reading for meaning in likely for reading in meaning.readings(things, context)))
    return [reading for reading in found if reading.sure] or found


def _has_a_second_subject(things: Things) -> bool:
    """ "The orcs attack Ana and the guards attack the orcs" is two clauses, though `Ana and the guards` is a list."""
    has_begun = False
    seen = set()
    for place, thing in enumerate(things):
        if isinstance(thing, Name):
            verb = at(things, place + 1)
            is_active = (
                verb.means(*_ACTS)
                and not verb.is_participle
                and not verb.text.endswith("ing")
                and not verb.means("type", "damage")
            )
            if (
                has_begun
                and is_active
                and thing.one.id not in seen
                and any(earlier.means("and", "stop", "but") for earlier in things[max(place - 4, 0) : place])
            ):
                return True
            seen.add(thing.one.id)
        has_begun = has_begun or thing.means(*_ACTS, "spell name", "action", "take")
    return False
