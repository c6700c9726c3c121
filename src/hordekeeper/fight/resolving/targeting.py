"""Who attacks whom, and with what."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack, best_attack
from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight.model.checks import require_standing
from hordekeeper.fight.model.combatants import THE_PARTY, Character, Combatant, Horde, Monster
from hordekeeper.fight.model.records import NO_OPTIONS, RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules.targets import attackers_on, exposure

Routine = list[tuple[Attack, int]]
"""Each kind of attack that one creature makes in a turn, and how many of it."""


class AttackTarget(Struct, frozen=True):
    target: int
    attackers: int | None = None
    options: RollOptions = NO_OPTIONS
    member: int | None = None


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


def is_melee(attacks: Routine) -> bool:
    return any(attack.reach != "ranged" for attack, _ in attacks)


def target_lines(fight: Fight, attacker: Horde | Monster) -> list[list[Combatant]]:
    """Whom it attacks unless told otherwise. Nobody in a line is attacked while anyone in an earlier one stands."""
    own_front = [fight[who] for who in attacker.front]
    if attacker.ally:
        in_focus = [fight[fight.focus]] if fight.focus else []
        return [own_front, in_focus, [one for one in fight.combatants if not one.ally]]
    allies = [one for one in fight.npcs if one.ally]
    if not fight.characters and not allies:
        return [[THE_PARTY]]
    return [
        own_front,
        [fight[who] for who in fight.front],
        [*fight.characters],
        [one for one in allies if not one.bystander],
        [one for one in allies if one.bystander],
    ]


def default_targets(fight: Fight, attacker: Horde | Monster) -> list[Combatant]:
    for line in target_lines(fight, attacker):
        if standing := [one for one in line if one.standing]:
            return standing
    return []


def require_valid(fight: Fight, attacker: Horde | Monster, number: int | None, targets: Sequence[AttackTarget]) -> None:
    for named in targets:
        if named.target == attacker.id:
            raise IllegalError(f"Name someone other than {attacker.name} as the target.")
        if not isinstance(fight[named.target], Character):
            require_standing(fight[named.target])
    there = attacker.count if isinstance(attacker, Horde) else 1
    typed = sum(named.attackers or 0 for named in targets)
    if number is None:
        number = max(there, typed)
    if not 0 < number <= there:
        raise IllegalError(f"From 1 to {there:,} of {attacker.name} can attack, not {number:,}.")
    if typed > number:
        raise IllegalError(f"The targets' counts come to {typed:,}, but only {number:,} attack.")
    if targets and all(named.attackers == 0 for named in targets):
        raise IllegalError("Nobody attacks: every target has a count of 0.")


def spread(
    fight: Fight,
    attacker: Horde | Monster,
    number: int,
    targets: Sequence[AttackTarget],
    *,
    melee: bool,
    already: int = 0,
) -> list[tuple[AttackTarget, int]]:
    """Each target with its number of attackers, in order of exposure.

    `already` is how many of the same volley have been spread, so that the spare ones go round.
    """
    targets = targets or [AttackTarget(one.id) for one in default_targets(fight, attacker)]
    if not targets:
        raise IllegalError(f"Nobody is standing for {attacker.name} to attack. Name a target to attack anyway.")
    shares = {}
    for named in targets:
        if named.attackers is not None:
            shares[named] = min(named.attackers, number)  # a zone may have thinned them as their turn began
            number -= shares[named]
    ranked = sorted(targets, key=lambda named: exposure(fight[named.target].ac, named.target))
    uncounted = [named for named in ranked if named.attackers is None]
    rivals = _rivals(fight, attacker) if melee and fight.reach else {}
    for place, named in enumerate(uncounted):
        shares[named] = attackers_on((place - already) % len(uncounted), number, len(uncounted))
        if melee and fight.reach:
            room = _room(fight.reach, fight[named.target], attacker, rivals)
            shares[named] = min(shares[named], room)
    return [(named, shares[named]) for named in ranked if shares[named]]


def shares_reach(attacker: Horde | Monster) -> bool:
    """Whether it takes up room around its targets. Those who lie hidden take none."""
    if not isinstance(attacker, Horde) or attacker.ally or attacker.hidden or not attacker.block.attacks:
        return False
    return is_melee(routine(attacker))


def _rivals(fight: Fight, attacker: Horde | Monster) -> dict[int, set[int]]:
    """The other hordes that would attack in melee, each with its targets."""
    if attacker.ally or isinstance(attacker, Monster):
        return {}
    others = [horde for horde in fight.hordes if horde.id != attacker.id and horde.can_act and shares_reach(horde)]
    return {horde.id: {one.id for one in default_targets(fight, horde)} for horde in others}


def _room(reach: int, target: Combatant, attacker: Horde | Monster, rivals: dict[int, set[int]]) -> int:
    """The attacker's even share of the room around a target, or around each member of a target horde."""
    room = reach * target.count if isinstance(target, Horde) else reach
    sharing = sorted([attacker.id, *(who for who, targets in rivals.items() if target.id in targets)])
    return attackers_on(sharing.index(attacker.id), room, len(sharing))
