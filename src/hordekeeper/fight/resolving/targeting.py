"""Who attacks whom, and with what."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack, best_attack
from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight.actions.hit_points import require_standing
from hordekeeper.fight.model.combatants import THE_PARTY, Character, Combatant, Horde, Monster
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules.successes import RollMode, net_mode
from hordekeeper.rules.targets import attackers_on, exposure

Routine = list[tuple[Attack, int]]
"""Each kind of attack that one creature makes in a turn, and how many of it."""


class AttackTarget(Struct, frozen=True):
    target: int
    attackers: int | None = None
    options: RollOptions = RollOptions()


def routine(attacker: Horde | Monster, *, ranged: bool = False) -> Routine:
    """The weapon that the GM chose; else the multiattack; else the best melee attack."""
    block = attacker.block
    if not block.attacks:
        raise MissingFigureError(
            f"What is the attack of {attacker.name}? Say `set {attacker.name} attack +4 1d6+2 slashing`."
        )
    by_name = {attack.name: attack for attack in block.attacks}
    chosen = [(by_name[name], times) for name, times in ((attacker.weapon,) if attacker.weapon else block.multiattack)]
    missiles = [attack for attack in block.attacks if attack.reach != "melee"]
    if ranged and missiles and not (chosen and all(attack in missiles for attack, _ in chosen)):
        missile = best_attack([replace(attack, reach="ranged") for attack in missiles])
        chosen = [(missile, block.times_alone(missile.name))]
    chosen = chosen or [(best_attack(list(block.attacks)), 1)]
    return [(replace(attack, reach="ranged"), times) for attack, times in chosen] if ranged else chosen


def default_targets(fight: Fight, attacker: Horde | Monster) -> list[Combatant]:
    """The first of these lines that has anyone standing."""
    if attacker.ally:
        lines = [[fight[fight.focus]] if fight.focus else [], fight.foes]
    else:
        allies = [one for one in fight.combatants if one.ally and not isinstance(one, Character)]
        nobody_entered = not fight.characters and not allies
        lines = [
            [fight[who] for who in fight.front],
            [*fight.characters],
            [*allies],
            [THE_PARTY] if nobody_entered else [],
        ]
    return next((standing for line in lines if (standing := [one for one in line if one.standing])), [])


def spread(
    fight: Fight, attacker: Horde | Monster, number: int | None, aims: tuple[AttackTarget, ...], *, melee: bool
) -> list[AttackTarget]:
    """Give every target its number of attackers, and list them in order of exposure."""
    there = attacker.count if isinstance(attacker, Horde) else 1
    aims = aims or tuple(AttackTarget(target.id) for target in default_targets(fight, attacker))
    if not aims:
        raise IllegalError(f"Nobody is standing for {attacker.name} to attack. Name a target to attack anyway.")
    for aim in aims:
        if aim.target == attacker.id:
            raise IllegalError(f"Name someone other than {attacker.name} as the target.")
        if not isinstance(fight[aim.target], Character):
            require_standing(fight[aim.target])
    typed = sum(aim.attackers or 0 for aim in aims)
    number = max(there, typed) if number is None else number
    if not 0 < number <= there:
        raise IllegalError(f"From 1 to {there:,} of {attacker.name} can attack, not {number:,}.")
    if typed > number:
        raise IllegalError(f"The targets' counts come to {typed:,}, but only {number:,} attack.")
    ranked = sorted(aims, key=lambda aim: exposure(fight[aim.target].ac, aim.target))
    open_targets = [aim.target for aim in ranked if aim.attackers is None]
    shares = {}
    for place, who in enumerate(open_targets):
        share = attackers_on(place, number - typed, len(open_targets))
        shares[who] = min(share, reach_of(fight, fight[who]) or share) if melee else share
    return [replace(aim, attackers=shares.get(aim.target, aim.attackers)) for aim in ranked]


def reach_of(fight: Fight, target: Combatant) -> int | None:
    """The most melee attackers that can get at a target. Each member of a horde can be reached."""
    return fight.reach and fight.reach * (target.count if isinstance(target, Horde) else 1)


class Situation(Struct, frozen=True):
    """All that the two sides' effects and traits do to an attack."""

    mode: RollMode
    attack_bonus: int
    damage_bonus: int
    all_critical: bool
    reasons: tuple[str, ...]


def situation(attacker: Combatant, target: Combatant, options: RollOptions, *, melee: bool) -> Situation:
    modes, attack_bonus, damage_bonus, helpless, reasons = list(options.modes), options.bonus, 0, False, []
    # Traits such as Pack Tactics need fellows at hand, which only a horde can be trusted to have.
    traits_count = isinstance(attacker, Horde) and not options.flat
    left_out = () if traits_count or isinstance(attacker, Character) else attacker.block.traits
    for name, modifier in attacker.modifiers():
        mode = modifier.melee if melee else modifier.ranged
        if (mode != "flat" or modifier.attack_bonus or modifier.damage_bonus) and name not in left_out:
            modes.append(mode)
            attack_bonus, damage_bonus = (
                attack_bonus + modifier.attack_bonus,
                damage_bonus + modifier.damage_bonus,
            )
            reasons.append(name)
    for name, modifier in target.modifiers():
        if (mode := modifier.melee_against if melee else modifier.ranged_against) != "flat":
            modes.append(mode)
            reasons.append(name)
        helpless |= melee and modifier.helpless
    return Situation(net_mode(modes), attack_bonus, damage_bonus, helpless, tuple(reasons))
