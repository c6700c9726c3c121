"""Who casts a spell, or uses a feature."""

from collections.abc import Callable

from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import AmbiguousError, MissingFigureError
from hordekeeper.fight.mechanics.concentration import concentration_of
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.casting import COUNTERSPELL
from hordekeeper.fight.spells.profile import is_hostile
from hordekeeper.language.commands.spells.aim import Aim
from hordekeeper.language.context import Context, Named
from hordekeeper.language.matching import either
from hordekeeper.language.parsing.kinds import WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.text import quoted


def named_caster(node: ParseNode, context: Context, spell: Spell, aim: Aim) -> Named | None:
    """The one after `by`, or before the colon. A horde before the colon is the target, unless it has the spell."""
    prefix = context.prefix
    is_group = prefix is not None and isinstance(prefix.one, Horde) and prefix.member is None
    if by := node.phrase("by"):
        if not is_group and not aim.targets:
            context.require_clear_role((Character, Monster), said(node))
        return by.required(WHO)
    if prefix and is_group:
        aims_elsewhere = bool(aim.targets and not aim.adds) or not is_hostile(spell)
        return prefix if aims_elsewhere and uses.known_spell(prefix.one, spell.name) else None
    return prefix


def unnamed_caster(node: ParseNode, context: Context, spell: Spell, aim: Aim, *, zone: bool = False) -> Named | None:
    """Whoever acts, if it can be theirs; else the only character who could have cast it."""
    fight, acting = context.fight, context.fight.acting
    if spell.name == COUNTERSPELL and acting and fight.last_cast and fight.last_cast.area.caster == acting.id:
        others = [one for one in fight.combatants if one.ally != acting.ally and _can_counter(one, spell)]
        return Named(others[0]) if len(others) == 1 else None  # nobody counters their own spell
    if isinstance(acting, Character) and not acting.incapacitated:
        return Named(acting)
    # Of each target: whether a friend of the party would aim this spell at it.
    for_party = [fight[target.who].ally != is_hostile(spell) for target in aim.targets]
    if acting and not context.prefix and uses.known_spell(acting, spell.name):
        if not aim.targets:
            raise _unclear(node, fight, acting, spell)
        if acting.ally in for_party:
            return Named(acting)
    if for_party and not any(for_party) and not aim.adds:
        return None
    candidates = _candidates(fight, spell, zone=zone)
    # A zone asks in its result. Any other such spell would last with nobody's concentration to end it.
    needs_caster = spell.concentration and not zone and not spell.lingers
    if needs_caster and len(candidates) > 1 and all(one.hero for one in candidates):
        raise _whose(node, candidates, spell)
    return Named(candidates[0]) if len(candidates) == 1 else None


def _can_counter(one: Combatant, spell: Spell) -> bool:
    has_it = uses.known_spell(one, spell.name) is not None or uses.class_can_cast(one, spell)
    return has_it and one.standing and not one.incapacitated


def _candidates(fight: Fight, spell: Spell, *, zone: bool) -> list[Character]:
    """The characters with the best claim to a spell."""

    def kept_up(one: Character) -> str | None:
        effect = concentration_of(fight, Ref(one.id))
        return effect.source if effect else None

    def has_it(one: Character) -> bool:
        return any(casting.spell.name == spell.name for casting in one.casts)

    def concentrates(one: Character) -> bool:
        return zone and spell.concentration and kept_up(one) == ""

    claims: list[Callable[[Character], bool]] = [
        lambda one: kept_up(one) == spell.name,
        lambda one: has_it(one) and concentrates(one),
        lambda one: has_it(one) or concentrates(one),
        lambda one: uses.known_spell(one, spell.name) is not None,
        lambda one: uses.class_can_cast(one, spell),
    ]
    able = [one for one in fight.characters if not one.incapacitated]
    return next((found for claim in claims if (found := list(filter(claim, able)))), [])


def _whose(node: ParseNode, casters: list[Character], spell: Spell) -> MissingFigureError:
    return MissingFigureError(
        f"Who concentrates on {spell.name}, {either(one.name for one in casters)}? Add `by` and the name.",
        readings=[f"{said(node)} by {quoted(one.name)}" for one in casters],
    )


def _unclear(node: ParseNode, fight: Fight, monster: Combatant, spell: Spell) -> AmbiguousError:
    by_characters = (f"{said(node)} by {quoted(one.name)}" for one in fight.characters if not one.incapacitated)
    return AmbiguousError(
        f"Is that {spell.name} cast by {monster.name}, or by a character? "
        f"Say `{monster.name}: {said(node)}` and whom it is on, or add `by` and the caster.",
        readings=[f"{quoted(monster.name)}: {said(node)}", *by_characters],
    )


def said(node: ParseNode) -> str:
    return f"{node.verb} {node.spelling}".strip()


def one_of(fight: Fight, named: Named, is_able: Callable[[Combatant], bool]) -> Ref:
    """Of a group named as a whole, the first member that is able, and rather one that is not concentrating."""
    if named.member or not isinstance(named.one, Horde) or not named.one.members:
        return Ref(named.one.id, named.member)

    def unfit(ref: Ref) -> tuple[bool, bool, bool]:
        one = bearers.creature(fight, ref)
        return one.incapacitated, not is_able(one), concentration_of(fight, ref) is not None

    return min(bearers.individuals(named.one), key=unfit)


def caster_ref(fight: Fight, named: Named, spell: Spell) -> Ref:
    def has_it_left(one: Combatant) -> bool:
        limit = uses.of_spell(one, spell)
        return not limit or uses.left(one, limit) > 0

    return one_of(fight, named, has_it_left)
