"""How each field is read from a combatant and written to one."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec import convert, to_builtins
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack, Feature, Saves
from hordekeeper.errors import IllegalError, MalformedError
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.rules.defences import Defences
from hordekeeper.rules.vocabulary import Ability


class Access(NamedTuple):
    read: Callable[[Any], Any]
    write: Callable[[Any, Any], Any]
    """Given a combatant and a value, it returns the changed combatant."""


def attribute(name: str) -> Access:
    """A plain attribute: the combatant's own if it has one, or else its stat block's."""

    def read(one: Combatant) -> object:
        if isinstance(one, Character) or name in one.__struct_fields__:
            return getattr(one, name)
        return getattr(one.block, name)

    def write(one: Combatant, value: object) -> Combatant:
        if isinstance(one, Character) or name in one.__struct_fields__:
            return replace(one, **{name: value})
        return _with_block(one, **{name: value})

    return Access(read, write)


def defence(name: str) -> Access:
    def own(one: Combatant) -> Defences:
        return one.own_defences if isinstance(one, Character) else one.block.defences

    def write(one: Combatant, value: object) -> Combatant:
        defences = replace(own(one), **{name: value})
        if isinstance(one, Character):
            return replace(one, own_defences=defences)
        return _with_block(one, defences=defences)

    return Access(lambda one: getattr(own(one), name), write)


def trait(name: str) -> Access:
    def write(one: Character, has: bool) -> Character:
        others = tuple(other for other in one.traits if other != name)
        return replace(one, traits=(*others, name) if has else others)

    return Access(lambda one: name in one.traits, write)


def _with_block(one: Horde | Monster, **changes: object) -> Horde | Monster:
    return replace(one, block=replace(one.block, **changes))


def _write_name(one: Combatant, name: str) -> Combatant:
    return replace(one, name=name, noun=name) if isinstance(one, Horde) else replace(one, name=name)


def _write_level(one: Character, level: int) -> Character:
    if not 1 <= level <= 20:
        raise MalformedError("A level is from 1 to 20.")
    return replace(one, level=level)


def _read_hp(one: Combatant) -> int | None:
    return one.block.hp if isinstance(one, Horde) else one.hp


def _write_hp(one: Combatant, hp: int) -> Combatant:
    """For one creature it is what they have now, and raises the maximum if it must."""
    if not isinstance(one, Horde):
        return _write_max_hp(one, max(one.max_hp or 0, hp)).with_hp(hp)
    if hp < 1:
        raise IllegalError("A monster needs at least 1 hit point.")
    horde = replace(one, block=replace(one.block, hp=hp))
    if not horde.members:
        return horde
    gain = hp - one.block.hp
    return members.with_members(horde, (replace(member, hp=max(1, member.hp + gain)) for member in horde.members))


def _write_max_hp(one: Character | Monster, most: int) -> Character | Monster:
    if most < 1:
        raise IllegalError(f"{one.name} needs a maximum of at least 1 hit point.")
    hp = most if one.hp is None else min(one.hp, most)
    if isinstance(one, Character):
        return replace(one, hp=hp, max_hp=most)
    return replace(one, hp=hp, block=replace(one.block, hp=most))


def _read_attack(one: Combatant) -> tuple[Attack, int] | None:
    """None for a monster with several, which one typed attack cannot stand for."""
    if isinstance(one, Character):
        return (one.attack, one.attacks) if one.attack else None
    if len(one.block.attacks) != 1:
        return None
    attack = one.block.attacks[0]
    return attack, one.block.times_alone(attack.name)


def _write_attack(one: Combatant, value: tuple[Attack, int]) -> Combatant:
    attack, times = value
    if isinstance(one, Character):
        return replace(one, attack=attack, attacks=times)
    routine = ((attack.name, times),) if times > 1 else ()
    replaced = {"Multiattack", *(old.name for old in one.block.attacks)}
    features = tuple(feature for feature in one.block.features if not replaced & {feature.name, feature.does})
    if one.block.features:
        features += (Feature(attack.name, "action"),)
    one = replace(one, weapon=None, bystander=one.bystander and bool(one.block.attacks))
    return _with_block(one, attacks=(attack,), alternatives=(), multiattack=routine, features=features)


def _write_saves(one: Horde | Monster, bonuses: Mapping[Ability, int]) -> Horde | Monster:
    return _with_block(one, saves=convert(to_builtins(one.block.saves) | dict(bonuses), Saves))


def _write_count(horde: Horde, count: int) -> Horde:
    if count > horde.count:
        return members.grow(horde, count - horde.count)
    return members.shrink(horde, horde.count - count)[0]


def _write_tally(horde: Horde, tally: int) -> Horde:
    if horde.members is not None or not horde.standing:
        raise IllegalError(f"{horde.name} have no tally: only a standing, pooled horde does.")
    return replace(horde, tally=tally)


NAME = Access(lambda one: one.name, _write_name)
LEVEL = Access(lambda one: one.level, _write_level)
HP = Access(_read_hp, _write_hp)
MAX_HP = Access(lambda one: one.max_hp, _write_max_hp)
INITIATIVE = Access(lambda one: one.initiative, lambda one, number: one)  # `give_initiative` sets it, with its place
ATTACK = Access(_read_attack, _write_attack)
SAVES = Access(lambda one: to_builtins(one.block.saves), _write_saves)
COUNT = Access(lambda horde: horde.count, _write_count)
TALLY = Access(lambda horde: horde.tally, _write_tally)
