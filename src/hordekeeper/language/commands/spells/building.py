"""From a spell or a feature, and the words after it, to the action."""

import dataclasses

from msgspec.structs import replace

from hordekeeper.bestiary import layout, reminders
from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import Attack, Feature, SaveAction, StatBlock
from hordekeeper.errors import IllegalError, MalformedError, MissingFigureError
from hordekeeper.fight.actions.amendments import Shield
from hordekeeper.fight.actions.attacks import MakeAttack
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.records import Area, AreaTarget
from hordekeeper.fight.model.state import Fight, LastCast
from hordekeeper.fight.monsters.features import AsTurn, UseFeature
from hordekeeper.fight.monsters.legendary_resistance import UseResistance
from hordekeeper.fight.resolving.targeting import AttackTarget
from hordekeeper.fight.spells import counterspell
from hordekeeper.fight.spells.casting import COUNTERSPELL, Cast
from hordekeeper.fight.spells.profile import area_of, effect_names, is_hostile
from hordekeeper.fight.step import Action
from hordekeeper.language.commands import phrases
from hordekeeper.language.commands.spells import casters, figures
from hordekeeper.language.commands.spells.aim import Aim, read_aim
from hordekeeper.language.context import Context, Named
from hordekeeper.language.parsing.kinds import ABILITY, CONDITION, SIZE, TYPE
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.parsing.spell_names import castable_terms
from hordekeeper.language.text import quoted
from hordekeeper.rules import limits
from hordekeeper.rules.vocabulary import ABILITIES

_READINGS = 8
_ONLY_FOR_SAVES = (
    *(TYPE, SIZE, ABILITY, CONDITION),
    *("dc", "level", "heroic", "nosave", "negates", "half", "disable", "destroy", "save", "for"),
)


def spell_aim(node: ParseNode, context: Context, spell: Spell) -> Aim:
    return read_aim(node, context, rolls=bool(spell.damage or spell.healing or spell.temp_hp), darts=spell.darts)


def build_spell(node: ParseNode, context: Context, spell: Spell) -> Action:
    aim = spell_aim(node, context, spell)
    named = casters.named_caster(node, context, spell, aim) or casters.unnamed_caster(node, context, spell, aim)
    caster = casters.caster_ref(context.fight, named, spell) if named else None
    if not named or not caster or isinstance(named.one, Character):
        return _cast(node, context, spell, aim, caster)
    block, known = named.one.block, uses.known_spell(named.one, spell.name)
    feature = next((each for each in block.features if known and each.name == known.source), None)
    cast = _cast(node, context, spell, aim, caster, feature.name if feature else "")
    if feature and feature.section == "legendary action":
        return UseFeature(caster, feature, cast, counted_by_it=True)
    is_action = feature.section == "action" if feature else spell.casting_time == "action"
    return AsTurn(caster, cast) if is_action and not _joins_multiattack(block, spell.name) else cast


def _cast(node: ParseNode, context: Context, spell: Spell, aim: Aim, caster: Ref | None, source: str = "") -> Action:
    if spell.name == "Shield":
        who = aim.targets[0].ref if aim.targets else caster
        return Shield(who.id, who.member) if who else Shield(None)
    area = figures.as_called(node, aim, figures.usual_area(node, context.fight, spell, caster, source))
    last = context.fight.last_cast
    if spell.name == COUNTERSPELL and last and counterspell.can_counter(last, area):
        return _counter(node, context, last, area, aim)
    targets = targets_of(node, context, area.spell, aim, caster)
    return Cast(area, targets, figures.read_hits(node, aim, area.spell), source)


def _counter(node: ParseNode, context: Context, last: LastCast, area: Area, aim: Aim) -> Action:
    """`on mage failed` says that the mage's spell is lost, and `saved` that it is not."""
    spell, caster = last.area.spell, last.area.caster_ref
    if caster and any(target.who != caster.id for target in aim.targets):
        raise IllegalError(f"The last spell was cast by {last.before[caster.id].name}. `undo` back to any other.")
    saved = next((target.saved for target in aim.targets), None)
    if saved is not None or counterspell.is_rolled_by_tool(last, area):
        return counterspell.Counter(last, area, None if saved is None else not saved)
    roll = "its caster makes a Constitution save"
    if not area.spell.save:
        roll = f"a DC {counterspell.check_dc(area.spell, spell)} check fails"
    if not caster:
        raise MissingFigureError(f"{spell.name} is lost unless {roll}. If it is lost, `undo` it.", readings=["undo"])
    prefix = f"{quoted(context.prefix.spelling)}: " if context.prefix else ""
    name = bearers.name(last.before, caster)
    on = "" if aim.targets else f" on {quoted(name)}"
    lost, kept = (f"{prefix}{casters.said(node)}{on} {result}" for result in ("failed", "saved"))
    message = (
        f"{spell.name} is lost unless {roll}. End with `on {name} failed` if it is lost, or else `on {name} saved`."
    )
    raise MissingFigureError(message, readings=[lost, kept])


def targets_of(node: ParseNode, context: Context, spell: Spell, aim: Aim, caster: Ref | None) -> tuple[AreaTarget, ...]:
    """Unless the GM names them: the horde in focus for harm, and the caster for help."""
    fight, does_something = context.fight, bool(spell.damage or spell.removes or effect_names(spell))
    by_foe = is_by_foe(node, fight, caster)
    if aim.targets and (by_foe or not aim.adds):
        return aim.targets
    if not is_hostile(spell):
        cures = spell.stabilizes or (spell.ends and not does_something)
        if spell.healing or cures or (not caster and (does_something or spell.temp_hp)):
            raise _on_whom(node, context, caster, f"For whom is {spell.name}? Add `on` and a name.", friends=True)
        own = (AreaTarget(caster.id, member=caster.member),) if caster and (does_something or spell.temp_hp) else ()
        return (*own, *aim.targets)
    if not does_something and not spell.shape and not aim.targets:
        return ()
    if caster and by_foe:
        message = f"On whom does {bearers.name(fight, caster)} cast {spell.name}? Add `on` and their names."
        raise _on_whom(node, context, caster, message)
    casts_it = context.subject and caster and context.subject.id == caster.id
    if fight.focus is None and fight.foes and (casts_it or not context.subject):
        if aim.targets:
            return aim.targets
        raise _on_whom(node, context, None, f"There is no horde, so name someone, as in `on {fight.foes[0].name}`.")
    horde = (without_prefix(context) if casts_it else context).concerned()
    if any(target.who == horde.id for target in aim.targets):
        return aim.targets
    return (AreaTarget(horde.id), *aim.targets)


def is_by_foe(node: ParseNode, fight: Fight, caster: Ref | None) -> bool:
    """`fireball by mage` is aimed at the horde like any other, but `mage: fireball` never is."""
    return caster is not None and not fight[caster.id].ally and not node.has("by")


def without_prefix(context: Context) -> Context:
    return dataclasses.replace(context, prefix=None)


def _on_whom(
    node: ParseNode, context: Context, user: Ref | None, message: str, *, friends: bool = False
) -> MissingFigureError:
    fight = context.fight
    side = (fight[user.id].ally if user else True) == friends
    names = [quoted(one.name) for one in fight.combatants if one.ally == side and (one.standing or friends)]
    prefix = f"{quoted(context.prefix.spelling)}: " if context.prefix else ""
    party = [quoted(one.name) for one in fight.characters if one.standing]
    lists = [*names[:_READINGS], *([", ".join(party)] if side and not friends and len(party) > 1 else [])]
    error = MissingFigureError(message)
    error.readings = tuple(f"{prefix}{casters.said(node)} on {each}" for each in lists)
    return error


def build_feature(node: ParseNode, context: Context, named: Named, feature: Feature) -> Action:
    one = named.one
    assert not isinstance(one, Character)
    if feature.name == uses.LEGENDARY_RESISTANCE:
        return build_resistance(context.fight, named)
    user = casters.one_of(context.fight, named, lambda each: uses.is_ready(each, feature))
    entry = layout.entry_of(one.block, feature)
    figured = reminders.figures_named(one.block, feature.does or feature.name)
    is_action = feature.section == "action"
    if entry.kind == "multiattack":
        return _attack(node, context, replace(one, weapon=None), named.member, None)
    if entry.kind == "spell" and len(entry.does) == 1:
        action = _feature_spell(node, context, user, feature, entry.does[0])
    elif isinstance(figured, Attack) and is_action:
        return _attack(node, context, one, named.member, figured)
    elif isinstance(figured, Attack):
        attack = replace(_attack(node, context, one, user.member, figured), own_turn=False)
        counted = feature.name == figured.name and feature.section != "legendary action"
        action = UseFeature(user, feature, attack, counted)
    elif figured:
        action = UseFeature(user, feature, _save_action(node, context, user, figured))
    elif node.has("hit"):
        raise IllegalError(
            f"The tool only counts {feature.name}. Deal its damage with `hit`, as in `hit Ana, Bram 2d6`."
        )
    else:
        action = UseFeature(user, feature)
    marks_turn = is_action and entry.kind != "spellcasting" and not _joins_multiattack(one.block, feature.name)
    return AsTurn(user, action) if marks_turn else action


def build_resistance(fight: Fight, named: Named) -> Action:
    failed = [save.ref for save in fight.failed_saves if save.ref.id == named.one.id]
    if failed and named.member is None:
        return UseResistance(failed[0])
    return UseResistance(casters.one_of(fight, named, lambda one: True))


def _joins_multiattack(block: StatBlock, name: str) -> bool:
    """Whether it comes in the same action as the attacks, as a dragon's Frightful Presence does."""
    return any(each.name == reminders.MULTIATTACK and name in each.reminder for each in block.features)


def _feature_spell(node: ParseNode, context: Context, user: Ref, feature: Feature, name: str) -> Action:
    listed = (term.value for term in castable_terms(context, "") if term.spelling == name.lower())
    spell = phrases.listed_spell(next(listed, (context.fight.edition, name)))
    known = uses.known_spell(context.fight[user.id], name, feature.name)
    cast = _cast(node, context, spell, spell_aim(node, context, spell), user, feature.name)
    counted = known is not None and known.source == feature.name
    return cast if counted and feature.section != "legendary action" else UseFeature(user, feature, cast, counted)


def _save_action(node: ParseNode, context: Context, user: Ref, action: SaveAction) -> Action:
    aim = read_aim(node, context, rolls=action.damage is not None)
    if not aim.targets:
        message = (
            f"{action.name} calls for a DC {action.dc} {ABILITIES[action.ability]} save. "
            "Add who is caught, with `saved` after each who made it."
        )
        raise _on_whom(node, context, user, message)
    area = replace(area_of(action, action.name, user.id), caster_member=user.member)
    return Cast(figures.as_called(node, aim, area), aim.targets)


def _attack(
    node: ParseNode, context: Context, attacker: Horde | Monster, member: int | None, attack: Attack | None
) -> MakeAttack:
    aim = read_aim(node, context, rolls=False)
    if unfit := [child for child in node.children if child.kind in _ONLY_FOR_SAVES]:
        raise MalformedError(f"“{unfit[0].spelling}” has no meaning for an attack.")
    if aim.hits:
        raise MalformedError(
            f"An attack rolls its own damage. For damage that you rolled, say `hit Ana {aim.hits[0].spelling}`."
        )
    if any(target.saved is not None for target in aim.targets):
        raise IllegalError("An attack allows no save. For the save that its hit calls for, say `rider Ana failed`.")
    targets = tuple(AttackTarget(target.who, target.caught, member=target.member) for target in aim.targets)
    routine = ((attack, limits.ATTACKS.check(aim.caught or 1)),) if attack else ()
    return MakeAttack(attacker, None, targets, phrases.read_roll_options(node), member=member, routine=routine)
