"""A hit point maximum that Aid raises, or that a drain lowers."""

import re
from typing import TypeVar

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.events import Toll
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.mechanics.spell_prompts import cause_of
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import DamageTaken, defend
from hordekeeper.rules.effects import AIDED

_Single = TypeVar("_Single", bound=Character | Monster)
_DRAINS = re.compile(r"hit point maximum falls by the (?:(\w+) )?damage")


def aid(step: Step, who: int, amount: int) -> None:
    """Two castings do not stack, so the higher figure stands."""
    one = step.fight[who]
    if isinstance(one, Horde) or one.max_hp is None or (isinstance(one, Character) and one.dead):
        step.tell(events.MaximumUnchanged(who, amount))
    elif amount > one.aid:
        _set_aid(step, one, amount)


def with_aid(one: _Single, amount: int) -> _Single:
    """Losing it costs only the hit points that are above the old maximum."""
    gain = amount - one.aid
    if not gain or one.max_hp is None:
        return one
    most = max(1, one.max_hp + gain)
    hp = min(most, (one.hp or 0) + max(0, gain))
    if isinstance(one, Character):
        return replace(one, max_hp=most, aid=amount).with_hp(hp)
    return replace(one, block=replace(one.block, hp=most), aid=amount, hp=hp)


def _set_aid(step: Step, one: Character | Monster, amount: int) -> None:
    step.put(one := with_aid(one, amount))
    step.tell(events.MaximumChanged(one.id, one.hp or 0, one.max_hp or 0))


def _end_aid(step: Step, before: Fight) -> None:
    for one in step.fight.combatants:
        if not isinstance(one, Horde) and one.aid and not one.has(AIDED):
            _set_aid(step, one, 0)


def _offer_drain(step: Step, toll: Toll) -> None:
    """The GM lowers it, because a player's save may yet come and only she knows when it is restored."""
    one = step.fight.roster.get(toll.who)
    if not isinstance(one, Character | Monster) or not one.max_hp or not one.standing:
        return
    cause = cause_of(step, toll)
    if isinstance(cause, events.Attacked):
        for attack in dict.fromkeys(group.attack for group in cause.groups if group.target == one.id and group.hits):
            if found := _DRAINS.search(_reminder(step.fight, cause.attacker, attack.name)):
                hits = [hit for hit in toll.taken if _kinds(hit[0].hit) == set(attack.damage.by_type)]
                is_all = len(hits) == len(toll.taken) and not found[1]
                loss = toll.damage if is_all else sum(_part(one, taken, found[1]) * times for taken, times in hits)
                _tell_drain(step, one, attack.name, loss, save=attack.rider is not None)
    elif isinstance(cause, events.AreaResolved):
        spell, result = cause.area.spell, next(result for result in cause.results if result.toll == toll)
        found = _DRAINS.search(spell.reminder or _reminder(step.fight, cause.area.caster, spell.name))
        if found and result.on_fail and not result.saved:
            _tell_drain(step, one, spell.name, _part(one, result.on_fail, found[1]), save=False)


def _reminder(fight: Fight, user: int | None, name: str) -> str:
    one = fight.roster.get(user or 0)
    features = one.block.features if isinstance(one, Horde | Monster) else ()
    return next((feature.reminder for feature in features if feature.name == name), "")


def _kinds(hit: Hit) -> set[str | None]:
    return {kind for _, kind in hit.amounts}


def _part(target: Character | Monster, taken: DamageTaken, kind: str | None) -> int:
    """What a hit dealt of one type of damage, or of all."""
    if not kind:
        return taken.dealt
    amounts = tuple(amount for amount in taken.hit.amounts if amount[1] == kind)
    return defend(Hit(amounts, taken.hit.qualities), target.defences).dealt


def _tell_drain(step: Step, one: Character | Monster, name: str, loss: int, *, save: bool) -> None:
    if loss and one.max_hp:
        step.tell(events.DrainDue(one.id, name, one.max_hp, max(1, one.max_hp - loss), save))


RULE = Rule("Hit point maximums", lambda fight: False, after_damage=_offer_drain, after_change=_end_aid)
