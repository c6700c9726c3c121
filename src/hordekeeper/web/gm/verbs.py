"""The verbs that rows, cards and the pad share, and combatants as their targets."""

from functools import lru_cache

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.language.plurals import singular
from hordekeeper.language.text import quoted
from hordekeeper.web.controls import ANYONE, MONSTERS, Kind, Phrase, Side, Target, Verb, pattern

DAMAGE = Verb(pattern("hit {targets}", "{amount}", "{options}"), "damage")
DAMAGE_SEVERAL = Verb(DAMAGE.pattern, "damage", many=True, last_only=True)
HEAL = Verb(pattern("heal", "{targets}", "{amount}"), "heal")
HEAL_SEVERAL = Verb(HEAL.pattern, "heal", many=True, last_only=True)
TEMP_HP = Verb(pattern("temp", "{targets}", "{amount}"), "heal")

# Options before the names hold for every target.
_ATTACK = pattern("{amount}", "{options}", "{targets}")
ATTACK = Verb(pattern("attack", *_ATTACK), "attack", many=True, carries=("character",), each="{}", side="foe")


def kind_of(one: Combatant) -> Kind:
    if isinstance(one, Character):
        return "character"
    return "horde" if isinstance(one, Horde) else "monster"


def side_of(one: Combatant) -> Side:
    return "ally" if one.ally else "foe"


def target(one: Combatant) -> Target:
    return Target(one.id, one.name, quoted(one.name), kind_of(one), side_of(one))


def member_target(group: Horde, number: int) -> Target:
    name = f"{singular(group.name)} {number}"
    return Target(group.id, name, quoted(f"{group.name}#{number}"), "monster", side_of(group), number)


@lru_cache(maxsize=1024)
def attack(attacker: Target, weapon: str = "") -> Verb:
    """With its usual routine, unless `weapon` says how: `with "Bite"`."""
    words = Phrase(f"{attacker.words}: attack {weapon}".rstrip())
    side = None if weapon else attacker.side
    return Verb((words, *_ATTACK), "attack", True, _enemies(attacker), each="{}", actor=attacker.id, side=side)


def save_action(user: Target, name: str) -> Verb:
    words = Phrase(f"{user.words}: use {quoted(name)}")
    parts = pattern(words, "{amount}", "{options}", "on {targets}")
    return Verb(parts, "cast", True, _enemies(user), each="x{}", actor=user.id)


def cast(spell: Spell, caster: Target | None = None) -> Verb:
    words = f"zone {spell.name.lower()}" if spell.lingers else spell.name.lower()
    parts = pattern(Phrase(words), "{amount}", "{options}", "on {targets}")
    if caster and caster.kind == "character":
        parts = (*parts, Phrase(f"by {caster.words}"))
    elif caster:
        parts = (Phrase(f"{caster.words}:"), *parts)
    carries = _enemies(caster) if caster else MONSTERS
    if spell.healing or spell.temp_hp or spell.effect:
        carries = ANYONE
    return Verb(parts, "cast", True, carries, each="x{}", actor=caster.id if caster else None)


def area(size: str) -> Verb:
    parts = pattern(f"area {size}", "{amount}", "{options}", "on {targets}")
    return Verb(parts, "cast", True, MONSTERS, each="x{}")


def give(effect_verb: str) -> Verb:
    return Verb(pattern(effect_verb, "{targets}", "{options}"), "effect", many=True, last_only=True)


def _enemies(actor: Target) -> tuple[Kind, ...]:
    return MONSTERS if actor.side == "ally" else ("character",)
