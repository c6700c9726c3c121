"""Fields that several formats spell alike."""

import re

from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.markup import one_line
from hordekeeper.bestiary.reader.phrases import ABILITY, SIGNED, ability_named, signed
from hordekeeper.rules.vocabulary import Ability

SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")

_MOVEMENT = ("walk", "burrow", "climb", "fly", "swim")
_SAVE = re.compile(rf"\b({ABILITY})\b[.:]? ?({SIGNED}|[0-9]{{1,2}}\b)")


def by_ability(table: Node) -> dict[Ability, int]:
    """Numbers keyed by ability, whether as `str`, `Str` or `strength`."""
    pairs = ((ability_named(key), value.number) for key, value in table.items())
    return {ability: number for ability, number in pairs if ability and number is not None}


def listed_saves(line: str) -> dict[Ability, int]:
    """`Dex +5, Wisdom +2`."""
    pairs = ((ability_named(name), signed(bonus)) for name, bonus in _SAVE.findall(one_line(line).lower()))
    return {ability: bonus for ability, bonus in pairs if ability}


def comma_list(items: Node) -> str:
    """For formats that cut a line at its commas, even in the middle of "piercing, and slashing from…"."""
    return ", ".join(item.label for item in items)


def speed_line(speeds: Node) -> str:
    """`{"walk": 30, "fly": "60 ft.", "hover": true}` is `30 ft., fly 60 ft. (hover)`."""
    if speeds.text:
        return f"{speeds.text} ft." if speeds.text.isdigit() else speeds.text
    feet = {mode: speeds[mode].number or speeds[mode]["number"].number for mode in _MOVEMENT if mode in speeds}
    hover = " (hover)" if speeds.first("hover", "canHover") else ""
    parts = [f"{mode} {feet[mode]} ft.{hover if mode == 'fly' else ''}" for mode in _MOVEMENT[1:] if feet.get(mode)]
    return ", ".join([f"{feet.get('walk') or 0} ft.", *parts]) if speeds else ""


def senses_line(ranges: Node, passive: int | None) -> str:
    """`{"darkvision": 60}` and 9 are `darkvision 60 ft., passive Perception 9`."""
    parts = [f"{sense} {feet} ft." for sense in SENSES if (feet := ranges[sense].number)]
    if passive is not None:
        parts.append(f"passive Perception {passive}")
    return ", ".join(parts)


def skills_line(bonuses: Node) -> str:
    """`{"sleight_of_hand": 4}` is `Sleight of Hand +4`."""
    if bonuses.text:
        return bonuses.text
    numbered = ((name, bonus.number) for name, bonus in bonuses.items())
    return ", ".join(f"{_skill_name(name)} {bonus:+}" for name, bonus in numbered if bonus is not None)


def slots_label(level: int, slots: int | None, lowest: int | None = None) -> str:
    """The head of a line of spells: `3rd level (2 slots)`, or a warlock's `1st-3rd level (2 3rd-level slots)`."""
    if not level:
        return "Cantrips (at will)"
    if lowest:
        return f"{_ordinal(lowest)}-{_ordinal(level)} level ({slots or 0} {_ordinal(level)}-level slots)"
    return f"{_ordinal(level)} level ({slots} slots)" if slots else f"{_ordinal(level)} level"


def _ordinal(level: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(level, f"{level}th")


def _skill_name(key: str) -> str:
    return key.replace("_", " ").title().replace(" Of ", " of ")
