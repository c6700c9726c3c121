"""What holds of every fight that `apply` returns, and so must hold of one that comes from a file."""

from typing import TypeVar

from hordekeeper.errors import MalformedError
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules import limits
from hordekeeper.rules.settings import CHOICES

_Value = TypeVar("_Value")


def require_bounded(value: _Value) -> _Value:
    return value


def require_consistent(fight: Fight) -> None:
    turns, hordes = fight.turns, {horde.id for horde in fight.hordes}
    roots = {one.id for one in fight.combatants if not (isinstance(one, Horde) and one.parent)}
    effects = [effect for one in fight.combatants for effect in one.effects]
    named = {
        *fight.front,
        *(zone.area.caster for zone in fight.zones),
        *(effect.caster for effect in effects),
        *(effect.timer.who for effect in effects if effect.timer),
    }
    checks = {
        "roster": len(fight.roster) <= limits.COMBATANTS.most
        and all(0 < who == one.id < fight.next_id and _sound(one) for who, one in fight.roster.items()),
        "order": sorted(turns.order) == sorted(roots)
        and {turns.current, *turns.waiting, *turns.acted} <= roots | {None},
        "detachments": {horde.parent for horde in fight.hordes} <= (hordes & roots) | {None},
        "hordes": {fight.focus, *(zone.horde for zone in fight.zones), *(wave.horde for wave in fight.waves)}
        <= hordes | {None},
        "references": named <= {*fight.roster, None},
    }
    for part, holds in checks.items():
        if not holds:
            raise MalformedError(f"The fight is inconsistent in its {part}.")
    if last := fight.amendable:
        require_consistent(last.before)
        if not {last.volley.attacker, *(group.target for group in last.volley.groups)} <= {
            0,
            *last.before.roster,
        }:
            raise MalformedError("The fight is inconsistent in its last volley.")


def _sound(one: Combatant) -> bool:
    if not one.name or not all(effect.name for effect in one.effects):
        return False
    if isinstance(one, Character):
        return one.hp is None or 0 <= one.hp <= (one.max_hp or 0)
    attacks = {attack.name for attack in one.block.attacks}
    routine = (*one.block.multiattack, *filter(None, [one.weapon]))
    if one.block.hp < 1 or not all(name in attacks for name, _ in routine):
        return False
    if not isinstance(one, Horde):
        return 0 <= one.hp <= one.block.hp
    if one.members is not None and (len(one.members) != one.count or any(member.hp < 1 for member in one.members)):
        return False
    ruled = all(value in CHOICES.get(name, ()) for name, value in one.rules)
    return ruled and 0 <= one.count <= limits.HORDE.most and one.tally >= 0 and bool(one.count or not one.tally)
