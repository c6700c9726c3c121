"""Reading a character's class, or a monster's stat block, into what the simulator can play."""

from functools import lru_cache

from msgspec.structs import replace

from hordekeeper.bestiary.heroes import Hero
from hordekeeper.bestiary.reminders import features_of
from hordekeeper.bestiary.spell import TURN_UNDEAD, Spell
from hordekeeper.bestiary.statblock import Attack, Feature, KnownSpell
from hordekeeper.fight.hooks import rules as engine_rules
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.targeting import Routine, routine
from hordekeeper.fight.spells.profile import area_of, is_hostile
from hordekeeper.forecast.tactics.options import (
    ACTION_SURGE,
    THE_USER,
    Cost,
    Costs,
    Healing,
    Option,
    Repertoire,
    Smite,
    Timing,
    Uses,
)
from hordekeeper.forecast.tactics.spells import add_spell, can_play, castings, find_spell
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.effects import TRAITS
from hordekeeper.rules.settings import RuleSet
from hordekeeper.rules.vocabulary import Edition

_TIMINGS: dict[str, Timing] = {
    "action": "action",
    "bonus action": "bonus action",
    "legendary action": "legendary action",
}
_SECOND_WIND, _LAY_ON_HANDS = "Second Wind", "Lay on Hands"
_SEAR_UNDEAD_LEVEL = 5


def usual_attacks(one: Combatant) -> Routine:
    if isinstance(one, Character):
        return [(one.attack, one.attacks)] if one.attack else []
    return routine(one) if one.block.attacks else []


def repertoire_of(fight: Fight, one: Combatant) -> Repertoire:
    """Combatants who are alike get the very same one."""
    alike: Combatant
    if isinstance(one, Character):
        alike = replace(one, id=0, name="", initiative=None, hp=None, temp_hp=0, effects=())
    else:
        alike = Monster(id=0, name="", hp=1, block=one.block, ally=one.ally, weapon=one.weapon, spent=one.spent)
    return _repertoire(alike, fight.edition, fight.rule_set, has_surged=fight.round > 1)


@lru_cache(maxsize=256)
def _repertoire(one: Combatant, edition: Edition, rule_set: RuleSet, *, has_surged: bool) -> Repertoire:
    rules = Fight(edition, rule_set)
    counted = {
        name: Uses(uses.left(one, limit), limit.most, limit.recharge, limit.each_round)
        for name, limit in uses.limits(one, edition).items()
    }
    repertoire = Repertoire(counted)
    casting = uses.spellcasting(one)
    for known in casting.spells if casting else ():
        _add_known_spell(repertoire, rules, one, known)
    if isinstance(one, Character):
        for typed in one.casts:
            for spell, costs in castings(one, typed.spell, None):
                add_spell(repertoire, rules, one, spell, costs)
        if one.hero:
            _add_class_features(repertoire, one, one.hero, has_surged=has_surged)
    else:
        for feature in features_of(one.block):
            _add_feature(repertoire, rules, one, feature)
        repertoire.unplayed += [name for attack, _ in usual_attacks(one) for name in _needing_a_word(attack)]
    repertoire.options = [option for option in repertoire.options if _is_ever_affordable(repertoire, option)]
    repertoire.healing.sort(key=lambda healing: _healing_order(one, healing))
    return repertoire


def _is_ever_affordable(repertoire: Repertoire, option: Option) -> bool:
    needed = ((repertoire.uses[name], amount) for name, amount in option.costs)
    return all(has.left >= amount or has.recharge or has.each_round for has, amount in needed)


def _healing_order(healer: Combatant, healing: Healing) -> tuple[bool, bool, int]:
    """What is sure to get someone well clear of dropping comes first, and then what leaves the action free."""
    half = (healer.max_hp or 0) // 2 if isinstance(healer, Character) else healer.block.hp // 2
    is_sure = not healing.dice.pools and healing.dice.bonus >= half
    return not is_sure, healing.takes_action, healing.dice.average


def _add_known_spell(repertoire: Repertoire, rules: Fight, one: Combatant, known: KnownSpell) -> None:
    spell = find_spell(rules, known.name)
    if spell is None:
        repertoire.unplayed.append(known.name)
        return
    if isinstance(one, Character) and one.casts and is_hostile(spell):
        return  # the spells that the GM typed take the place of the class's
    if spell.name == TURN_UNDEAD and isinstance(one, Character):
        spell = _with_sear_undead(one, spell)
    sources = () if isinstance(one, Character) else features_of(one.block)
    section = next((feature.section for feature in sources if feature.name == known.source), None)
    if section != "legendary action":
        for cast, costs in castings(one, spell, known):
            add_spell(repertoire, rules, one, cast, costs, _TIMINGS.get(section or ""))


def _with_sear_undead(cleric: Character, turn_undead: Spell) -> Spell:
    """It stands in for 2014's Destroy Undead too."""
    casting = uses.spellcasting(cleric)
    if not casting or (cleric.level or 0) < _SEAR_UNDEAD_LEVEL:
        return turn_undead
    return replace(turn_undead, damage=Damage((Part(Dice(0, ((casting.modifier, 8),)), "radiant"),), ("magic",)))


def _add_class_features(repertoire: Repertoire, one: Character, hero: Hero, *, has_surged: bool) -> None:
    features = hero.features
    if features.action_surges:  # the table does not count these, and they are used at once
        repertoire.uses[ACTION_SURGE] = Uses(0 if has_surged else features.action_surges, features.action_surges)
    if features.second_winds:
        repertoire.uses[_SECOND_WIND] = Uses(1, 1)
        dice = Dice(hero.level, ((1, 10),))
        repertoire.healing.append(Healing(_SECOND_WIND, dice, (Cost(_SECOND_WIND),), on_self=True))
    if features.lay_on_hands:
        repertoire.uses[_LAY_ON_HANDS] = Uses(1, 1)
        repertoire.healing.append(Healing(_LAY_ON_HANDS, Dice(features.lay_on_hands), (Cost(_LAY_ON_HANDS),)))
    if features.smite and hero.spellcasting:
        for level in range(len(hero.spellcasting.slots), 0, -1):
            damage = Damage((Part(Dice(0, ((level + 1, 8),)), "radiant"),), ("magic",))
            repertoire.smites.append(Smite(damage, (Cost(uses.slots_name(level)),)))


def _add_feature(repertoire: Repertoire, rules: Fight, one: Horde | Monster, feature: Feature) -> None:
    block, name, timing = one.block, feature.does or feature.name, _TIMINGS.get(feature.section)
    attack = next((attack for attack in block.attacks if attack.name == name), None)
    action = next((action for action in block.save_actions if action.name == name), None)
    known = _spell_of(one, feature)
    limit = uses.of_feature(one, feature)
    costs: Costs = (Cost(limit.name),) if limit else ()
    if timing == "legendary action" and block.legendary_actions:
        costs += (Cost(uses.LEGENDARY_ACTIONS, feature.cost),)
    if feature.situational:
        repertoire.unplayed.append(feature.name)
    elif feature.name == "Multiattack":
        within = (action.name for action in block.save_actions if action.name in feature.reminder)
        repertoire.unplayed += [f"{name} within its Multiattack" for name in within]
    elif timing and attack and (timing != "action" or limit):
        repertoire.options.append(Option(name, timing, costs, attack=attack))
    elif timing and action and can_play((area := area_of(action, name, THE_USER)).spell):
        repertoire.options.append(Option(name, timing, costs, area))
    elif timing == "legendary action" and known and (spell := find_spell(rules, known.name)):
        cast, own_costs = next(castings(one, spell, known), (spell, ()))
        add_spell(repertoire, rules, one, cast, tuple(dict.fromkeys(costs + own_costs)), timing)
    elif not known and _matters(one, feature, attack):
        repertoire.unplayed.append(feature.name)


def _spell_of(one: Horde | Monster, feature: Feature) -> KnownSpell | None:
    spells = one.block.spellcasting.spells if one.block.spellcasting else ()
    own = next((known for known in spells if known.source == feature.name), None)
    return own or uses.known_spell(one, feature.does or "")


def _matters(one: Horde | Monster, feature: Feature, attack: Attack | None) -> bool:
    if attack and feature.section == "action":
        is_usual = any(usual.name == attack.name for usual, _ in usual_attacks(one))
        return not is_usual and bool(attack.rider)
    if feature.name.endswith("Spellcasting"):
        return not one.block.spellcasting
    if feature.section != "trait":
        return True
    if feature.name in (uses.REGENERATION, uses.LEGENDARY_RESISTANCE):  # a name alone gives no figures to play
        return feature.name not in uses.limits(one)
    if feature.name in TRAITS or feature.name in [rule.name for rule in engine_rules()]:
        return False
    # Only the bundled monsters say which of their traits come up in a fight.
    return bool(feature.moment or one.block.passages or one.block.is_short)


def _needing_a_word(attack: Attack) -> list[str]:
    """What the GM applies by a word, such as `charge`."""
    names = [
        extra.source or extra.needs.capitalize() for extra in attack.extras if extra.needs not in ("advantage", "ally")
    ]
    if attack.rider and attack.rider.needs:
        names.append(attack.rider.source or attack.rider.needs.capitalize())
    return names
