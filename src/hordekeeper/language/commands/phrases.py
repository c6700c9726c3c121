"""Readers for the phrases that several commands share."""

from collections.abc import Sequence

from msgspec.structs import replace

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import IllegalError, MalformedError
from hordekeeper.fight.model.checks import require_some
from hordekeeper.fight.model.combatants import Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.language.context import Named
from hordekeeper.language.parsing.kinds import AMOUNT, BONUS, METHOD, NUMBER, QUALITY, TIMES, TYPE, WEAPON, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.rules import limits
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.successes import RollMode
from hordekeeper.rules.vocabulary import Edition

_MODES: dict[str, RollMode] = {"adv": "advantage", "dis": "disadvantage"}
_ROUNDS_A_MINUTE = 10


def whole(named: Named) -> Combatant:
    """For commands that cannot single out one member of a horde."""
    if named.member is not None:
        raise IllegalError(f"That cannot single out one of {named.one.name}. `detach 1` sets one apart.")
    return named.one


def distinct(names: list[Named]) -> tuple[int, ...]:
    ids = tuple(whole(named).id for named in names)
    for named in names:
        if ids.count(named.one.id) > 1:
            raise MalformedError(f"{named.one.name} is named twice.")
    return ids


def refs(names: Sequence[Named]) -> tuple[Ref, ...]:
    found = tuple(Ref(named.one.id, named.member) for named in names)
    for named, ref in zip(names, found, strict=True):
        if found.count(ref) > 1:
            raise MalformedError(f"{named.spelling} is named twice.")
    return found


def credited(node: ParseNode) -> Combatant | None:
    return whole(by.required(WHO)) if (by := node.phrase("by")) else None


def times(node: ParseNode) -> int | None:
    return None if (number := node.get(TIMES)) is None else require_some(number)


def read_rounds(node: ParseNode) -> int | None:
    """`for 3`, or `for 1 minute`."""
    if (length := node.after("for", NUMBER)) is None:
        return None
    return require_some(length) * (_ROUNDS_A_MINUTE if node.has("minutes") else 1)


def read_damage(hit: ParseNode) -> Damage:
    parts = hit.phrases("part")
    limits.DICE.check(sum(count for part in parts for count, _ in part.required(AMOUNT).pools))
    qualities = {quality: None for part in parts for quality in part.all(QUALITY)}
    return Damage(tuple(Part(part.required(AMOUNT), part.get(TYPE)) for part in parts), tuple(qualities))


def read_roll_options(node: ParseNode) -> RollOptions:
    pair = tuple(node.required_phrase("pair").all(NUMBER)) if node.has("pair") else ()
    if not all(1 <= roll <= 20 for roll in pair):
        raise MalformedError("After `rolls` come the two d20s as they fell, from 1 to 20, before the bonus.")
    if pair and node.get(METHOD) not in (None, "twice"):
        raise MalformedError(f"Say “rolls” or “{node.get(METHOD)}”, not both.")
    return RollOptions(
        modes=tuple(mode for word, mode in _MODES.items() if node.has(word)),
        flat=node.has("flat"),
        rounding=node.choice("up", "down"),
        method="twice" if pair else node.get(METHOD),
        pair=pair,
        bonus=node.get(BONUS) or 0,
    )


def read_weapon(wielding: ParseNode, wielder: Horde | Monster) -> tuple[str, int] | None:
    """Without a count, a weapon strikes as often as the multiattack allows."""
    if (name := wielding.get(WEAPON)) is None:
        return None
    return name, limits.ATTACKS.check(times(wielding) or wielder.block.times_alone(name))


def listed_spell(value: tuple[Edition, str]) -> Spell:
    """A monster may know a spell that no SRD lists. Only its name is then known."""
    edition, name = value
    return bundled.spells(edition).get(name) or Spell(name)


def with_damage(spell: Spell, typed: Damage) -> Spell:
    """Put the players' roll in place of a spell's dice. One total for several types is shared as they are."""
    usual = spell.damage.parts if spell.damage else ()
    parts = typed.parts
    if len(parts) == 1 and parts[0].type is None and usual:
        dice, weights = parts[0].dice, [part.dice.average for part in usual]
        shares = [0 if dice.pools else dice.bonus * weight // (sum(weights) or 1) for weight in weights[1:]]
        rest = (Part(Dice(share), part.type) for share, part in zip(shares, usual[1:], strict=True) if share)
        parts = (Part(dice + Dice(-sum(shares)), usual[0].type), *rest)
    return replace(spell, damage=Damage(parts, tuple({"magic": None, **dict.fromkeys(typed.qualities)})))
