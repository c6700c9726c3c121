"""Rough worths, in hit points, by which a combatant chooses what to do. No result is made of them."""

from functools import lru_cache

from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import Attack
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.records import NO_OPTIONS, Area, RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.attack_profile import attack_profile
from hordekeeper.fight.resolving.save_profile import portion_of, save_profile
from hordekeeper.fight.resolving.targeting import is_melee
from hordekeeper.fight.spells.profile import disables, is_untouched, on_later_turns, spared_by
from hordekeeper.forecast.tactics.options import Option
from hordekeeper.forecast.tactics.repertoires import repertoire_of, usual_attacks
from hordekeeper.forecast.tactics.sides import is_bystander
from hordekeeper.forecast.tactics.spells import hindrance
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import defend
from hordekeeper.rules.settings import Settings
from hordekeeper.rules.successes import WHOLE, true_rate

SPREAD_OUT = {2: 1, 16: 2, 32: 3}
"""An area that catches up to so many of a horde catches so many of those who keep apart: characters and leaders."""

_ROUNDS = 3
"""About how long a creature lasts."""
_ZONE_TURNS = {"start": 1.5, "end": 0.75}
"""What a zone's later turns are worth. One that acts as a turn ends lets its targets attack its caster first."""
_PUT_OFF = 0.4
"""What it is worth, as a share of killing a foe, to fight it later."""
_MOVING_ZONES = ("Spirit Guardians", "Moonbeam", "Flaming Sphere", "Conjure Animals", "Conjure Woodland Beings")
_ANYONE = Character(id=0, name="", hp=100, ac=16)
_WITH_ALLY = RollOptions(applies=("ally",))
_PLAIN = Settings()


def settings_of(fight: Fight, one: Combatant) -> Settings:
    return fight.settings if isinstance(one, Character) else fight.settings_of(one)


def options_of(attacker: Combatant) -> RollOptions:
    """A character always has an ally at hand, as a horde has."""
    return _WITH_ALLY if isinstance(attacker, Character) else NO_OPTIONS


def hit_points(one: Combatant) -> int:
    """Of one creature."""
    if isinstance(one, Horde):
        return one.block.hp
    return one.hp or one.max_hp or 1


def against_singles(area: Area) -> Area:
    """An area as it falls on those who keep apart, and who step out of a zone unless it follows them."""
    if area.spell.shape:
        area = replace(area, caught=next((few for most, few in SPREAD_OUT.items() if area.caught <= most), 3))
    if area.spell.lingers and area.spell.name not in _MOVING_ZONES:
        area = replace(area, spell=replace(area.spell, lingers=None, concentration=False))
    return area


def attack_worth(attacker: Combatant, target: Combatant, attack: Attack, times: int, *, quarter: bool = False) -> float:
    profile = attack_profile(attacker, target, attack, _PLAIN, options_of(attacker))
    chance = (profile.rate if quarter or profile.needed is None else true_rate(profile.needed, profile.mode)) / WHOLE
    damage = defend(profile.attack.damage.average, profile.defences).dealt
    first = defend(profile.attack.damage.with_extra(profile.once_a_turn or Damage()).average, profile.defences).dealt
    return chance * (first + (times - 1) * damage)


def usual_worth(attacker: Combatant, target: Combatant) -> float:
    return sum(attack_worth(attacker, target, attack, times) for attack, times in usual_attacks(attacker))


def option_worth(user: Combatant, option: Option, target: Combatant) -> float:
    """To each creature that it catches."""
    if option.attack:
        return min(attack_worth(user, target, option.attack, option.times), option.times * hit_points(target))
    assert option.area
    area = option.area if isinstance(target, Horde) else against_singles(option.area)
    if not area.spell.lingers:
        return option.times * _area_worth(area, target)
    at_once = _area_worth(area, target) if area.spell.lingers.on_cast else 0
    return at_once + _ZONE_TURNS[area.spell.lingers.when] * _area_worth(on_later_turns(area), target)


def _area_worth(area: Area, target: Combatant) -> float:
    spell, hp = area.spell, hit_points(target)
    if is_untouched(spell, target) or (spell.most_hp and (isinstance(target, Horde) or hp > spell.most_hp)):
        return 0
    if spell.kills:
        return hp
    fails, on_fail, on_save = 1.0, 0, 0
    profile = spell.save and save_profile(target, spell.save, area.dc, _PLAIN, against=spell)
    if profile and not profile.fails:
        fails -= (profile.rate if profile.needed is None else true_rate(profile.needed, profile.mode)) / WHOLE
    if spell.damage:
        on_fail = portion_of(spell.damage.average, profile.on_fail if profile else "full", target.defences).dealt
        on_save = portion_of(spell.damage.average, profile.on_save if profile else "none", target.defences).dealt
    damage = fails * min(on_fail, hp) + (1 - fails) * min(on_save, hp)
    return damage + fails * (hp - min(on_fail, hp)) * _effect_worth(spell, target, fails)


def _effect_worth(spell: Spell, target: Combatant, fails: float) -> float:
    """As a share of killing it."""
    if spell.removes:  # damage wakes most of those, so it is for thinning a horde or a group
        return _PUT_OFF if isinstance(target, Horde) and disables(spell, target) else 0
    if isinstance(target, Horde) or spared_by(spell, target):
        return 0
    rounds = spell.rounds or 1.0
    if spell.save_ends:
        rounds = 1 / max(1 - fails, 1 / _ROUNDS)
    resistance = uses.limits(target).get(uses.LEGENDARY_RESISTANCE)
    tries = 1 + (uses.left(target, resistance) if resistance and spell.save else 0)
    return hindrance(spell) * min(rounds, _ROUNDS) / (_ROUNDS + 1) / tries**2


def threat(fight: Fight, one: Combatant) -> float:
    """The damage that it deals in a round, with all its members and those of its first waves."""
    if is_bystander(one):
        return 0
    quarter = isinstance(one, Horde) and fight.settings_of(one).rolls == "quarter"
    each = sum(attack_worth(one, _ANYONE, attack, times, quarter=quarter) for attack, times in usual_attacks(one))
    options = repertoire_of(fight, one).options
    if options:
        best = dict.fromkeys(("action", "bonus action", "legendary action"), 0.0)
        for option in options:
            best[option.timing] = max(best[option.timing], _worth_to_anyone(option))
        each = (each + max(each, best["action"])) / 2 + best["bonus action"] + 2 * best["legendary action"]
    if not isinstance(one, Horde):
        return each
    count = strength(fight, one)
    if fight.reach and is_melee(usual_attacks(one)):
        targets = len(one.front or fight.front or fight.characters) or count
        count = min(count, fight.reach * targets)
    return each * count


def strength(fight: Fight, one: Combatant) -> int:
    if not isinstance(one, Horde):
        return 1
    return max(1, one.count or one.removed or sum(wave.count for wave in fight.waves if wave.horde == one.id))


@lru_cache(maxsize=1024)
def _worth_to_anyone(option: Option) -> float:
    caught = against_singles(option.area).caught if option.area else 1
    return caught * option_worth(_ANYONE, option, _ANYONE)
