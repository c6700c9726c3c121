"""Fields that several formats spell alike."""

import re

from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.markup import one_line
from hordekeeper.bestiary.reader.phrases import ABILITY, COUNT, SIGNED, ability_named, count_of, signed
from hordekeeper.rules.vocabulary import Ability

_SAVE = re.compile(rf"\b({ABILITY})\b[.:]? ?({SIGNED}|[0-9]{{1,2}}\b)")
_USES = re.compile(rf"\b({COUNT}) legendary actions?\b|legendary action uses:? ({COUNT})")


def by_ability(table: Node) -> dict[Ability, int]:
    """Numbers keyed by ability, whether as `str`, `Str` or `strength`."""
    pairs = ((ability_named(key), value.number) for key, value in table.items())
    return {ability: number for ability, number in pairs if ability and number is not None}


def listed_saves(line: str) -> dict[Ability, int]:
    """`Dex +5, Wisdom +2`."""
    return by_ability(Node({name: signed(bonus) for name, bonus in _SAVE.findall(one_line(line).lower())}))


def legendary_uses(preamble: str) -> int | None:
    found = _USES.search(one_line(preamble).lower())
    return count_of(found[1] or found[2]) if found else None
