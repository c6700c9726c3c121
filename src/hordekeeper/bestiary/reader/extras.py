"""Damage that a hit adds only on a condition: `plus 2 (1d4) slashing damage if the attack roll had advantage`."""

import re
from collections import Counter

from hordekeeper.bestiary.reader.damage import read_damage
from hordekeeper.bestiary.reader.phrases import sentences
from hordekeeper.bestiary.reader.provisos import needed_for
from hordekeeper.bestiary.statblock import ExtraDamage
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice

_ADDED = re.compile(r"\b(?:plus|extra|additional) (?=[0-9(])((?:(?!\bplus\b).)*)")
_INSTEAD = re.compile(r"\bor (?=[0-9(])(.*)")
_LATER = re.compile(r"\bat the (?:start|end|beginning) of\b")


def read_extras(effect: str, usual: Damage) -> tuple[ExtraDamage, ...]:
    extras = []
    for place, sentence in enumerate(sentences(effect)):
        for found in _ADDED.finditer(sentence):
            needs = needed_for(sentence if place else found[1].partition(", and ")[0])
            damage = read_damage(found[1], [])
            if needs and damage and not _LATER.search(sentence):
                extras.append(ExtraDamage(_typed(damage, usual), needs))
        if not place and (found_instead := _INSTEAD.search(sentence)):
            needs, larger = needed_for(found_instead[1]), read_damage(found_instead[1], [])
            if needs and larger and (damage := _difference(larger, usual)):
                extras.append(ExtraDamage(damage, needs))
    return tuple(extras)


def _typed(extra: Damage, usual: Damage) -> Damage:
    """Extra damage with no type of its own has the weapon's."""
    weapon = usual.parts[0].type if usual.parts else None
    return Damage(tuple(Part(part.dice, part.type or weapon) for part in extra.parts), usual.qualities)


def _difference(larger: Damage, usual: Damage) -> Damage | None:
    """What "or 2d8 + 2 if it charged" adds to 1d8 + 2. None unless it is the same dice and more."""
    if not usual.parts:
        return None
    more, less = larger.parts[0], usual.parts[0]
    counts = Counter({sides: count for count, sides in more.dice.pools})
    counts.subtract({sides: count for count, sides in less.dice.pools})
    added = Dice(more.dice.bonus - less.dice.bonus, tuple((count, sides) for sides, count in counts.items() if count))
    if more.type != less.type or min(counts.values(), default=0) < 0 or added.average <= 0:
        return None
    return Damage((Part(added, less.type),), usual.qualities)
