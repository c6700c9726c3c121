"""The verbs that rows, cards and the pad share, and combatants as their targets."""

from functools import lru_cache

from hordekeeper.bestiary.layout import Kind as EntryKind
from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import Feature
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.members import FEW
from hordekeeper.fight.spells.profile import is_hostile
from hordekeeper.language.plurals import singular
from hordekeeper.language.text import quoted
from hordekeeper.web.parts.controls import ANYONE, MONSTERS, Kind, Phrase, Side, Target, Verb, pattern

DAMAGE = Verb(pattern("hit {targets}", "{amount}", "{options}"), "damage")
DAMAGE_SEVERAL = Verb(DAMAGE.pattern, "damage", many=True, last_only=True)
HEAL = Verb(pattern("heal", "{targets}", "{amount}"), "heal")
HEAL_SEVERAL = Verb(HEAL.pattern, "heal", many=True, last_only=True)
TEMP_HP = Verb(pattern("temp", "{targets}", "{amount}"), "heal")

_AIMED = pattern("{amount}", "{options}", "on {targets}")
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
    return Target(one.id, one.name, quoted(one.name), kind_of(one), side_of(one), card_name(one.id))


def member_target(group: Horde, number: int) -> Target:
    name = f"{singular(group.name)} {number}"
    card = card_name(group.id) + (f"-{number}" if is_a_few(group) else "")
    return Target(group.id, name, quoted(f"{group.name}#{number}"), "monster", side_of(group), card, number)


def card_name(who: int) -> str:
    return f"card-{who}"


def is_a_few(group: Horde) -> bool:
    """Each of a few individuals has a card of their own."""
    return bool(group.members) and group.peak <= FEW


@lru_cache(maxsize=1024)
def attack(attacker: Target, weapon: str = "") -> Verb:
    """With its usual routine, unless `weapon` says how: `with "Bite"`."""
    words = Phrase(f"{attacker.words}: attack {weapon}".rstrip())
    side = None if weapon else attacker.side
    return Verb((words, *_ATTACK), "attack", True, _enemies(attacker), each="{}", actor=attacker.id, side=side)


def use(user: Target, feature: Feature, kind: EntryKind) -> Verb:
    """Any feature of a stat block, which the engine counts and carries out."""
    verb = "legendary" if feature.section == "legendary action" else "use"
    words = Phrase(f"{user.words}: {verb} {quoted(feature.name)}")
    if kind == "reminder":
        return Verb((words,), "none", carries=(), actor=user.id)
    if kind == "attack":
        strikes = pattern(words, "x{amount}", "{options}", "on {targets}")
        return Verb(strikes, "strike", True, _enemies(user), actor=user.id)
    return Verb(pattern(words, *_AIMED), "cast", True, _enemies(user), each="x{}", actor=user.id)


@lru_cache(maxsize=1024)
def cast(spell: Spell, caster: Target | None = None) -> Verb:
    name = spell.name.lower()
    if spell.lingers:
        words = f"zone {name}"
    elif spell.shape and spell.damage:
        words = name
    else:
        words = f"cast {quoted(name)}"  # alone, `heal` or `bless` would be another command
    parts = pattern(Phrase(words), *_AIMED)
    if caster:
        parts = (Phrase(f"{caster.words}:"), *parts)
    actor = caster.id if caster else None
    carries = _enemies(caster) if caster else MONSTERS
    return Verb(parts, "cast", True, carries if is_hostile(spell) else ANYONE, each="x{}", actor=actor)


def own_front(horde: Target) -> Verb:
    parts = pattern(Phrase(f"{horde.words}: front"), "{targets}")
    return Verb(parts, "none", many=True, carries=(), actor=horde.id)


def area(size: str) -> Verb:
    return Verb(pattern(f"area {size}", *_AIMED), "cast", True, MONSTERS, each="x{}")


def give(effect_verb: str) -> Verb:
    return Verb(pattern(effect_verb, "{targets}", "{options}"), "effect", many=True, last_only=True)


def _enemies(actor: Target) -> tuple[Kind, ...]:
    return MONSTERS if actor.side == "ally" else ("character",)
