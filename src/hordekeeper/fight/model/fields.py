"""Every field that the GM can type for a combatant. The grammar, the checks and the controls follow from it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar, cast

from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight.model import field_access as access
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster

AnyCombatant = TypeVar("AnyCombatant", bound=Combatant)
Input = Literal[
    "name",
    "number",
    "signed",
    "count",
    "rating",
    "type",
    "class",
    "flag",
    "attack",
    "defences",
    "conditions",
    "saves",
    "spells",
]
Values = Mapping[str, object]
"""What was typed, by keyword."""


class Field(NamedTuple):
    keyword: str
    label: str
    input: Input
    kinds: tuple[type[Combatant], ...]
    """Who has it."""
    access: access.Access
    on_adding: bool = True
    """Whether `add` takes it, or only `set`."""


_ANYONE = (Character, Monster, Horde)
_ONE_CREATURE = (Character, Monster)
_NPCS = (Monster, Horde)

FIELDS = {
    field.keyword: field
    for field in (  # in the order in which they are applied
        Field("name", "Name", "name", _ANYONE, access.NAME, on_adding=False),
        Field("hp", "Hit points", "number", _ANYONE, access.HP),
        Field("max", "Maximum", "number", _ONE_CREATURE, access.MAX_HP, on_adding=False),
        Field("temp", "Temporary", "number", _ONE_CREATURE, access.attribute("temp_hp"), on_adding=False),
        Field("ac", "AC", "number", _ANYONE, access.attribute("ac")),
        Field("init", "Initiative", "signed", _ANYONE, access.INITIATIVE),
        Field("level", "Level", "number", (Character,), access.LEVEL),
        Field("class", "Class", "class", (Character,), access.attribute("class_name")),
        Field("dc", "Spell DC", "number", (Character,), access.attribute("dc")),
        Field("casts", "Spells", "spells", (Character,), access.attribute("casts")),
        Field("evasion", "Evasion", "flag", (Character,), access.trait("Evasion")),
        Field("attack", "Attack", "attack", _ANYONE, access.ATTACK),
        Field("reduce", "Damage reduction", "number", _ANYONE, access.defence("reduce")),
        Field("resist", "Resists", "defences", _ANYONE, access.defence("resistant")),
        Field("immune", "Immune to", "defences", _ANYONE, access.defence("immune")),
        Field("vulnerable", "Vulnerable to", "defences", _ANYONE, access.defence("vulnerable")),
        Field("condition immunity", "Cannot be", "conditions", _NPCS, access.attribute("condition_immunities")),
        Field("cr", "CR", "rating", _NPCS, access.attribute("cr")),
        Field("type", "Type", "type", _NPCS, access.attribute("type")),
        Field("saves", "Saves", "saves", _NPCS, access.SAVES),
        Field("legendary", "Legendary actions", "number", (Monster,), access.attribute("legendary_actions")),
        Field("lr", "Legendary Resistance", "number", (Monster,), access.attribute("legendary_resistances")),
        Field("lair", "Lair actions", "flag", (Monster,), access.attribute("lair")),
        Field("bystander", "Bystander", "flag", _NPCS, access.attribute("bystander")),
        Field("count", "Count", "count", (Horde,), access.COUNT, on_adding=False),
        Field("tally", "Tally", "number", (Horde,), access.TALLY, on_adding=False),
    )
}


def fields_of(one: Combatant) -> list[Field]:
    return [field for field in FIELDS.values() if isinstance(one, field.kinds)]


def with_fields(one: AnyCombatant, values: Values) -> AnyCombatant:
    before = one
    for keyword, field in FIELDS.items():
        if keyword not in values:
            continue
        if not isinstance(one, field.kinds) and values[keyword] != ():
            raise IllegalError(f"A {type(one).__name__.lower()} has no “{keyword}”.")
        if isinstance(one, field.kinds):
            one = field.access.write(one, values[keyword])
    if isinstance(one, Character) and isinstance(before, Character):
        return cast(AnyCombatant, _with_class_figures(one, before, values))
    return one


def _with_class_figures(one: Character, before: Character, typed: Values) -> Character:
    """A class and level fill in what the GM has not typed, and keep it up to date as they change."""
    new, old = one.hero, before.hero
    if new is None or new == old:
        return one
    if "ac" not in typed and one.ac in (None, old and old.ac):
        one = replace(one, ac=new.ac)
    if "dc" not in typed and one.dc in (None, old and old.dc):
        one = replace(one, dc=new.dc)
    if "hp" not in typed and "max" not in typed and one.max_hp in (None, old and old.hp):
        wounds = (one.max_hp or 0) - (one.hp or 0)
        one = replace(one, max_hp=new.hp, hp=max(1, new.hp - wounds) if one.standing else 0)
    return one
