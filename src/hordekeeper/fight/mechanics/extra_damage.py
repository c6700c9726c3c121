"""Damage that a hit adds on a condition: advantage, an ally at hand, or the GM's word, such as `charge`."""

from msgspec.structs import replace

from hordekeeper.bestiary.statblock import ExtraDamage
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.combatants import Combatant
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.attack_profile import AttackProfile, has_ally_at_hand
from hordekeeper.rules.damage import Damage

_SNEAK_ATTACK = "Sneak Attack"
"""It needs an ally, or else advantage."""


def _applies(extra: ExtraDamage, profile: AttackProfile, attacker: Combatant, options: RollOptions) -> bool:
    if extra.needs in options.applies:
        return True
    if profile.mode == "advantage" and (extra.needs == "advantage" or extra.source == _SNEAK_ATTACK):
        return True
    return extra.needs == "ally" and has_ally_at_hand(attacker, options)


def _add_extras(profile: AttackProfile, attacker: Combatant, options: RollOptions) -> AttackProfile:
    attack, added = profile.attack, set()
    for extra in attack.extras:
        name = extra.source or "extra damage"
        if (name, extra.damage) in added or not _applies(extra, profile, attacker, options):
            continue
        added.add((name, extra.damage))
        profile = replace(profile, extras=(*profile.extras, f"{name} +{extra.damage.average.total}"))
        if extra.once_a_turn:
            profile = replace(profile, once_a_turn=(profile.once_a_turn or Damage()).with_extra(extra.damage))
        else:
            attack = replace(attack, damage=attack.damage.with_extra(extra.damage))
    # What is left on the attack is what the result must name as not applied.
    unapplied = tuple(extra for extra in attack.extras if (extra.source or "extra damage", extra.damage) not in added)
    return replace(profile, attack=replace(attack, extras=unapplied))


def _in_play(fight: Fight) -> bool:
    return any(attack.extras for one in fight.npcs for attack in one.block.attacks)


RULE = Rule("Extra damage", _in_play, before_attack=_add_extras)
