"""Concentration: beginning it, the saves that keep it, and all that ends with it."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.actions.effects import EndEffect, end_effects, expire, give, put_effect
from hordekeeper.fight.events import Toll
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import bearers, members
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.effects import Effect, Ref, Save
from hordekeeper.fight.model.records import Held
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.saves import roll_own_saves
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns import no_initiative
from hordekeeper.rules.effects import CONCENTRATING, concentration_dc


class Concentrate(Struct, frozen=True):
    """By the GM's word. One who is concentrating already keeps its spell."""

    caster: Ref
    effect: Effect | None = None
    """With the timer that the GM gave. None only makes sure that it concentrates."""

    def play(self, step: Step) -> None:
        one = step.fight[self.caster.id]
        if isinstance(one, Horde) and self.caster.member is None:
            raise IllegalError(f"A horde cannot concentrate. Name one creature as the caster, not {one.name}.")
        kept = concentration_of(step.fight, self.caster)
        if self.effect or not kept:
            effect = self.effect or Effect(CONCENTRATING)
            give(step, self.caster, replace(effect, source=kept.source if kept else ""))


class StopConcentrating(Struct, frozen=True):
    """A save that the last volley called for comes before the end of that turn, and so before a zone's damage."""

    casters: tuple[Ref, ...]

    def play(self, step: Step) -> None:
        stop = EndEffect(self.casters, CONCENTRATING)
        open_turn = step.before.open_turn
        if open_turn and any(save_due(open_turn.before, caster) for caster in self.casters):
            with no_initiative.before_turn_ended(step):
                stop.play(step)
        else:
            stop.play(step)


def concentration_of(fight: Fight, caster: Ref) -> Effect | None:
    found = bearers.find(fight, caster)
    return next((effect for effect in found.effects if effect.name == CONCENTRATING), None) if found else None


def save_due(fight: Fight, caster: Ref) -> int | None:
    """The DC of the save that a character owes."""
    effect = concentration_of(fight, caster)
    return effect.save_due if effect else None


def begin(step: Step, caster: Ref, spell: str) -> None:
    """Cast a spell that takes concentration, which ends the caster's last one."""
    release(step, caster)
    effect = Effect(CONCENTRATING, source=spell)
    if concentration_of(step.fight, caster):
        put_effect(step, caster, effect)
    else:
        give(step, caster, effect)


def held_by(fight: Fight, caster: Ref) -> Held:
    removed = [(one.id, 1) for one in fight.monsters if one.removed and one.held_by == caster.id]
    removed += [
        (horde.id, group.count) for horde in fight.hordes for group in horde.removed_groups if group.caster == caster.id
    ]
    effects = ((ref, effect) for ref, each in bearers.with_effects(fight) for effect in each.effects)
    return Held(
        tuple(zone for zone in fight.zones if zone.area.holder == caster),
        tuple((ref, effect) for ref, effect in effects if effect.holder == caster),
        tuple(removed),
    )


def release(step: Step, caster: Ref) -> None:
    """End all that a caster's concentration held."""
    held = held_by(step.fight, caster)
    if step.fight.cast_once and step.fight.cast_once.area.holder == caster:
        step.change(cast_once=None)
    for zone in held.zones:
        step.change(zones=tuple(other for other in step.fight.zones if other is not zone))
        step.tell(events.ZoneEnded(tuple(zone.involves()), zone.area.spell.name))
    for who, count in held.removed:
        one = step.fight[who]
        if isinstance(one, Horde):
            group = next(group for group in one.removed_groups if group.caster == caster.id)
            step.put(back := members.bring_back(one, group, count))
            step.tell(events.Returned(who, count, back.count))
        elif isinstance(one, Monster):
            step.put(replace(one, removed=False))
            step.tell(events.MonsterReturned(who))
    for ref in dict.fromkeys(ref for ref, _ in held.effects):
        expire(step, ref, lambda effect: effect.holder == caster)


def restore(step: Step, caster: Ref, held: Held) -> None:
    """Take back a release."""
    step.change(zones=(*step.fight.zones, *(zone for zone in held.zones if zone not in step.fight.zones)))
    for ref, effect in held.effects:
        found = bearers.find(step.fight, ref)
        if found and all(other.name != effect.name for other in found.effects):
            give(step, ref, effect)
    still_held = dict(held_by(step.fight, caster).removed)
    for who, count in held.removed:
        horde = step.fight.roster.get(who)
        if isinstance(horde, Horde) and who not in still_held and (count := min(count, horde.count)):
            step.put(members.remove(horde, count, caster.id))
            step.tell(events.Removed(who, count, horde.count - count))


def end_unsustained(step: Step) -> None:
    """End what the fallen and the incapacitated cannot keep up, then all that nobody concentrates on any more."""
    for ref, each in bearers.with_effects(step.fight):
        if any(effect.modifier.ends_if_incapacitated for effect in each.effects):
            one = bearers.creature(step.fight, ref)
            if one.incapacitated or not one.standing:
                end_effects(step, ref, lambda effect: effect.modifier.ends_if_incapacitated)
    for holder in _holders(step.fight):
        if not _concentrates(step.fight, holder):
            release(step, holder)


def _after_change(step: Step, before: Fight) -> None:
    end_unsustained(step)
    resisted = any(isinstance(event, events.ResistanceUsed) for event in step.events)
    earlier = _holders(before)
    still = _holders(step.fight) if earlier else []
    for holder in earlier:
        if holder in still:
            continue
        then, now = concentration_of(before, holder), concentration_of(step.fight, holder)
        held = held_by(before, holder)
        shaken_off = held.effects and (resisted or all(effect.save_ends for _, effect in held.effects))
        if shaken_off and then and now and now.source and then.source == now.source:  # nothing is left to hold
            end_effects(step, holder, lambda effect: effect.name == CONCENTRATING)


def _holders(fight: Fight) -> list[Ref]:
    holders = [zone.area.holder for zone in (*fight.zones, fight.cast_once) if zone]
    holders += [effect.holder for _, each in bearers.with_effects(fight) for effect in each.effects]
    casters = [group.caster for horde in fight.hordes for group in horde.removed_groups]
    casters += [one.held_by for one in fight.monsters if one.removed]
    holders += [Ref(caster) for caster in casters if caster]
    return [holder for holder in dict.fromkeys(holders) if holder]


def _concentrates(fight: Fight, holder: Ref) -> bool:
    """A removed group knows its caster's horde but not which member, so any member will do."""
    if holder.member is None and holder.id in fight.roster:
        return any(concentration_of(fight, ref) for ref, _ in bearers.within(fight[holder.id]))
    return concentration_of(fight, holder) is not None


def _call_for_saves(step: Step, toll: Toll) -> None:
    one = step.fight.roster.get(toll.who)
    if isinstance(one, Character):
        if toll.concentration and (effect := concentration_of(step.fight, Ref(one.id))):
            put_effect(step, Ref(one.id), replace(effect, save_due=max(effect.save_due or 0, *toll.concentration)))
            step.tell(events.ConcentrationSaveDue(one.id, effect.source))
        return
    saves: dict[Ref, Counter[int]] = {Ref(toll.who): Counter(toll.concentration)}
    for number, damage, hits in toll.struck:
        if damage:
            saves.setdefault(Ref(toll.who, number), Counter())[concentration_dc(damage, step.fight.edition)] += hits
    for caster, counts in saves.items():
        if concentration_of(step.fight, caster):
            _roll_saves(step, caster, counts)


def _roll_saves(step: Step, caster: Ref, counts: Mapping[int, int]) -> None:
    def ends(effect: Effect) -> bool:
        return effect.name == CONCENTRATING

    for dc, count in sorted(counts.items(), reverse=True):
        if roll_own_saves(step, caster, count, Save("con", dc), CONCENTRATING) < count:
            end_effects(step, caster, ends)
            return


def _forget_saves(step: Step, who: int) -> None:
    for one in step.fight.characters:
        if one.effects and (effect := concentration_of(step.fight, Ref(one.id))) and effect.save_due:
            put_effect(step, Ref(one.id), replace(effect, save_due=None))


def _in_play(fight: Fight) -> bool:
    return any(concentration_of(fight, ref) for ref, _ in bearers.with_effects(fight))


RULE = Rule(
    "Concentration",
    _in_play,
    turn_starts=_forget_saves,
    turn_ends=_forget_saves,
    after_damage=_call_for_saves,
    after_change=_after_change,
    before_leaving=lambda step, who, heir: release(step, Ref(who)),
)
