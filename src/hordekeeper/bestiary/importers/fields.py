"""Fields that several formats spell alike."""

import re

from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.markup import one_line
from hordekeeper.bestiary.reader.phrases import ABILITY, SIGNED, ability_named, signed
from hordekeeper.rules.vocabulary import Ability

_SAVE = re.compile(rf"\b({ABILITY})\b[.:]? ?({SIGNED}|[0-9]{{1,2}}\b)")


def by_ability(table: Node) -> dict[Ability, int]:
    """Numbers keyed by ability, whether as `str`, `Str` or `strength`."""
    pairs = ((ability_named(key), value.number) for key, value in table.items())
    return {ability: number for ability, number in pairs if ability and number is not None}


def listed_saves(line: str) -> dict[Ability, int]:
    """`Dex +5, Wisdom +2`."""
    return by_ability(Node({name: signed(bonus) for name, bonus in _SAVE.findall(one_line(line).lower())}))


def comma_list(items: Node) -> str:
    """For formats that cut a line at its commas, even in the middle of "piercing, and slashing from…"."""
    return ", ".join(item.label for item in items)
