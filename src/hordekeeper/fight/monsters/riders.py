"""What a hit brings beside its damage: a condition, or a save. Monsters' saves are rolled, and players are asked."""

import re

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary import layout
from hordekeeper.bestiary.statblock import Attack, Rider, StatBlock
from hordekeeper.fight import events
from hordekeeper.fight.actions.effects import inflict
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import bearers, members
from hordekeeper.fight.model.combatants import THE_PARTY, Character, Combatant, Horde
from hordekeeper.fight.model.effects import Ref, Save
from hordekeeper.fight.model.records import Area, RiderHit
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.model.volleys import grouped
from hordekeeper.fight.resolving.areas import profile_against
from hordekeeper.fight.resolving.damage import deal_damage
from hordekeeper.fight.resolving.save_profile import portion_of
from hordekeeper.fight.resolving.saves import roll_own_saves
from hordekeeper.fight.resolving.score import credit
from hordekeeper.fight.spells.profile import area_of, condition_of, effects_of, is_untouched, spared_by
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns import no_initiative

_SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
_SIZE_LIMIT = re.compile(rf"\b({'|'.join(_SIZES)}) or smaller")


class AnswerRider(Struct, frozen=True):
    """A player's save against one hit. It belongs to the turn in which the hit came."""

    attacker: int
    attack: str
    rider: Rider
    target: Ref
    saved: bool

    def play(self, step: Step) -> None:
        area = area_of(self.rider, self.attack, self.attacker)
        with no_initiative.before_turn_ended(step):
            step.tell(events.RiderAnswered(self.target.id, self.attack, self.saved, self.target.members))
            _follow_saves(step, area, self.target, failed=0 if self.saved else 1, saved=1 if self.saved else 0)


def _after_volley(step: Step, volley: events.Attacked) -> None:
    tolls = {toll.who: toll for toll in volley.harm}
    _remember_hits(step, volley)
    for (who, _), groups in grouped(volley.groups, lambda group: (group.target, group.attack.name)).items():
        attack, hits, toll = groups[0].attack, sum(group.hits for group in groups), tolls[who]
        if not hits or not (attack.condition or attack.rider) or who == THE_PARTY.id:
            continue
        if target := _survivor(step.fight, toll):
            _on_hit(step, volley.attacker, attack, target, hits)


def _remember_hits(step: Step, volley: events.Attacked) -> None:
    characters = {one.id for one in step.fight.characters}
    calling = (group for group in volley.groups if group.hits and group.attack.rider and not group.attack.rider.needs)
    new = [
        RiderHit(group.target, volley.attacker, group.attack.name) for group in calling if group.target in characters
    ]
    attacked, hit = {group.target for group in volley.groups}, {each.target for each in new}

    def is_replaced(earlier: RiderHit) -> bool:
        return earlier.target in hit or (earlier.target in attacked and earlier.attacker == volley.attacker)

    kept = (each for each in step.fight.rider_hits if not is_replaced(each))
    step.change(rider_hits=tuple(dict.fromkeys((*kept, *new))))


def _survivor(fight: Fight, toll: events.Toll) -> Ref | None:
    """Hits on a horde that is not pooled fall on its most wounded member."""
    one = fight.roster.get(toll.who)
    if not one or not one.standing:
        return None
    if not isinstance(one, Horde) or one.members is None:
        return Ref(one.id)
    if toll.member:
        return Ref(one.id, toll.member) if toll.member_hp else None
    weakest = members.weakest_first(one)[0]
    return Ref(one.id, weakest.number) if weakest.hp < one.block.hp or not toll.damage else None


def _on_hit(step: Step, attacker: int, attack: Attack, target: Ref, hits: int) -> None:
    user = step.fight[attacker]
    if not isinstance(user, Character) and is_too_large(user.block, attack.name, step.fight[target.id]):
        damaging = replace(attack.rider, condition=None) if attack.rider and attack.rider.damage else None
        attack = replace(attack, condition=None, rider=damaging)
    if attack.condition:
        _give_condition(step, condition_of(attack, attacker), target, hits)
    if not (rider := attack.rider) or rider.needs:
        return
    area, one = area_of(rider, attack.name, attacker), bearers.creature(step.fight, target)
    if is_untouched(area.spell, one):
        return
    if isinstance(one, Character):
        if rider.damage or rider.condition:
            step.tell(events.RiderDue(one.id, attacker, attack.name, rider.half))
        return
    saved = roll_own_saves(step, target, hits, Save(rider.ability, rider.dc), attack.name, area.spell)
    _follow_saves(step, area, target, failed=hits - saved, saved=saved)


def is_too_large(block: StatBlock, attack: str, target: Combatant) -> bool:
    """Whether an attack's text keeps its condition to smaller targets. A character counts as Medium."""
    texts = (layout.describe(block, feature) for feature in block.features if feature.name == attack)
    limit = _SIZE_LIMIT.search(next(texts, "").lower())
    size = "medium" if isinstance(target, Character) else (target.block.size or "").lower()
    return limit is not None and size in _SIZES[_SIZES.index(limit[1]) + 1 :]


def _follow_saves(step: Step, area: Area, target: Ref, *, failed: int, saved: int) -> None:
    one, damage = bearers.creature(step.fight, target), area.spell.damage
    profile = profile_against(step.fight, area, one)
    if damage and profile and (failed or profile.on_save != "none"):
        hit = damage.roll(step.roller) if failed + saved == 1 else damage.average
        hits = [(portion_of(hit, profile.on_fail, one.defences), failed)]
        if profile.on_save != "none":
            hits.append((portion_of(hit, profile.on_save, one.defences), saved))
        toll = deal_damage(step, step.fight[target.id], hits, member=target.member)
        step.tell(events.Damaged(toll, (f"{area.spell.name}: {damage} → {hit.total}",)))
        credit(step, toll, hit, area.caster)
    if failed and area.spell.condition:
        _give_condition(step, area, target, failed)


def _give_condition(step: Step, area: Area, target: Ref, count: int) -> None:
    if not bearers.find(step.fight, target) or not area.spell.condition:
        return
    one = bearers.creature(step.fight, target)
    if not one.standing or spared_by(area.spell, one):
        return
    if isinstance(one, Horde) and target.member is None:
        step.tell(events.ConditionNotTracked(one.id, min(count, one.count), area.spell.condition))
        return
    effects = effects_of(step.fight, area, one.id)
    if not one.has(area.spell.condition) or effects[0].timer:
        inflict(step, [target], [replace(effect, source="") for effect in effects], area.caster)


def _in_play(fight: Fight) -> bool:
    return any(attack.rider or attack.condition for one in fight.npcs for attack in one.block.attacks)


RULE = Rule("Saves and conditions on a hit", _in_play, after_volley=_after_volley)
