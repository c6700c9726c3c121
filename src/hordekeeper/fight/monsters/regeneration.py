"""Regeneration: hit points back at the start of each turn, unless the wrong kind of damage came between."""

from collections.abc import Collection

from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Regeneration
from hordekeeper.fight import events
from hordekeeper.fight.actions.effects import put_effect
from hordekeeper.fight.events import Toll
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import bearers, members
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Member, Monster
from hordekeeper.fight.model.effects import Effect, Ref
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.model.uses import REGENERATION
from hordekeeper.fight.monsters.spending import set_spent
from hordekeeper.fight.step import Step
from hordekeeper.rules.effects import REGENERATING
from hordekeeper.rules.vocabulary import DamageType


def will_rise(one: Combatant, types: Collection[DamageType]) -> bool:
    """Whether it outlives being at 0 hit points after damage of these types, as a troll does."""
    trait = _trait(one)
    if not trait or not trait.from_zero or REGENERATION in one.spent:
        return False
    return not any(kind in trait.stopped_by for kind in types)


def _trait(one: Combatant | None) -> Regeneration | None:
    return None if one is None or isinstance(one, Character) else one.block.regeneration


def _after_damage(step: Step, toll: Toll) -> None:
    one = step.fight.roster.get(toll.who)
    if not one or not (trait := _trait(one)):
        return
    hurt = [Ref(one.id)]
    if isinstance(one, Horde) and one.members is not None:
        hurt = list(dict.fromkeys(Ref(one.id, number) for number, damage, _ in toll.struck if damage))
    stopped = any(kind in trait.stopped_by for kind in toll.types)
    for ref in hurt:
        if stopped and bearers.find(step.fight, ref):
            set_spent(step, ref, REGENERATION, 1)
        elif ref.member and not bearers.find(step.fight, ref):
            _member_falls(step, ref.member, toll, trait)
    if isinstance(one, Monster) and not one.hp and not toll.slain:
        put_effect(step, Ref(one.id), Effect(REGENERATING))
        step.tell(events.WillRise(one.id, trait.stopped_by))
    elif isinstance(one, Monster) and toll.slain:
        _no_longer_down(step, one.id)


def _member_falls(step: Step, number: int, toll: Toll, trait: Regeneration) -> None:
    earlier = bearers.find(step.before, Ref(toll.who, number))
    horde = step.fight.horde(toll.who)
    if will_rise(horde.alone(earlier) if isinstance(earlier, Member) else horde, toll.types):
        step.put(replace(horde, downed=(*horde.downed, number)))
        step.tell(events.WillRise(horde.id, trait.stopped_by, (number,)))


def _no_longer_down(step: Step, who: int) -> None:
    one = step.fight[who]
    step.put(replace(one, effects=tuple(effect for effect in one.effects if effect.name != REGENERATING)))


def _turn_starts(step: Step, who: int) -> None:
    for one in step.fight.with_detachments(who):
        if not (trait := _trait(one)):
            continue
        for ref in bearers.individuals(one) if one.standing or one.may_rise else ():
            _regenerate(step, ref, trait)
        for ref, each in bearers.within(step.fight[one.id]):
            if REGENERATION in each.spent:
                set_spent(step, ref, REGENERATION, 0)
        if isinstance(one, Horde) and one.downed:
            _raise_members(step, step.fight.horde(one.id), trait)


def _regenerate(step: Step, ref: Ref, trait: Regeneration) -> None:
    one, own = bearers.creature(step.fight, ref), bearers.bearer(step.fight, ref)
    if isinstance(one, Character) or isinstance(own, Character):
        return
    amount = min(trait.amount, own.tally if isinstance(own, Horde) else one.block.hp - own.hp)
    if not amount:
        return
    if REGENERATION in one.spent:
        step.tell(events.RegenerationStopped(ref.id, ref.members))
    elif isinstance(own, Horde):
        step.put(eased := replace(own, tally=own.tally - amount))
        step.tell(events.TallyEased(ref.id, amount, step.fight.to_next_kill(eased)))
    else:
        step.put(bearers.changed(step.fight, ref, hp=own.hp + amount))
        step.tell(events.Regenerated(ref.id, amount, own.hp + amount, not own.hp, ref.members))
    if one.has(REGENERATING):
        _no_longer_down(step, ref.id)


def _raise_members(step: Step, horde: Horde, trait: Regeneration) -> None:
    hp = min(trait.amount, horde.block.hp)
    room = members.largest(horde) - horde.count - horde.removed
    risen = tuple(Member(number, hp) for number in horde.downed[:room])
    step.put(members.grow(replace(horde, downed=(), slain=max(0, horde.slain - len(risen))), len(risen), risen))
    for member in risen:
        step.tell(events.Regenerated(horde.id, hp, hp, True, (member.number,)))


def _after_change(step: Step, before: Fight) -> None:
    for one in step.fight.monsters:
        if one.hp and one.has(REGENERATING) and one.block.regeneration:
            _no_longer_down(step, one.id)


def _in_play(fight: Fight) -> bool:
    return any(one.block.regeneration for one in fight.npcs)


RULE = Rule(REGENERATION, _in_play, turn_starts=_turn_starts, after_damage=_after_damage, after_change=_after_change)
