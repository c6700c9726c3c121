"""Effects beginning and ending: by the GM's word, by their timers, or with their caster's concentration."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.actions.detachments import Merge, fits_back
from hordekeeper.fight.events import Affected
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.effects import Effect, Timer
from hordekeeper.fight.step import Step
from hordekeeper.rules import limits
from hordekeeper.rules.effects import CONCENTRATING


class AddEffects(Struct, frozen=True):
    effects: tuple[tuple[int, Effect], ...]
    """Each with who is to bear it."""

    def play(self, step: Step) -> None:
        for who, effect in self.effects:
            if effect.caster and not step.fight[effect.caster].has(CONCENTRATING):
                concentrate(step, effect.caster)
            one = step.fight[who]
            if effect.name == CONCENTRATING and isinstance(one, Horde):
                raise IllegalError(f"A horde cannot concentrate. Name one creature as the caster, not {one.name}.")
            if effect.modifier.lasts_a_turn and not effect.timer:
                effect = replace(effect, timer=Timer(step.fight.turn_of(who)))
            if effect.modifier.ends_if_incapacitated and (one.incapacitated or not one.standing):
                raise IllegalError(f"{one.name} cannot be {effect.name} while down or incapacitated.")
            others = tuple(held for held in one.effects if held.name != effect.name)
            limits.PENDING.check(len(others) + 1)
            step.put(replace(one, effects=(*others, effect)))
            step.tell(Affected(who, effect.label, effect.timer))
            if not isinstance(one, Character) and effect.name in one.block.condition_immunities:
                step.tell(events.ImmunityOverruled(who, effect.name))


class EndEffect(Struct, frozen=True):
    targets: tuple[int, ...]
    name: str

    def play(self, step: Step) -> None:
        for who in self.targets:
            if not step.fight[who].has(self.name):
                raise IllegalError(f"There is no “{self.name}” on {step.fight[who].name} to end.")
        for who in self.targets:
            end_effects(step, who, lambda effect: effect.name == self.name)


def end_effects(step: Step, who: int, ends: Callable[[Effect], bool]) -> None:
    one = step.fight.roster.get(who)  # a detachment may have merged as an earlier effect ended
    ended = [effect for effect in one.effects if ends(effect)] if one else []
    if not one or not ended:
        return
    step.put(replace(one, effects=tuple(effect for effect in one.effects if effect not in ended)))
    for effect in ended:
        step.tell(events.EffectEnded(who, effect.label))
        if effect.name == CONCENTRATING:
            release(step, who)


def concentrate(step: Step, caster: int) -> None:
    """Begin a spell that takes concentration, which ends the caster's last one."""
    release(step, caster)
    if not step.fight[caster].has(CONCENTRATING):
        AddEffects(((caster, Effect(CONCENTRATING)),)).play(step)


def release(step: Step, caster: int) -> None:
    """End all that a caster's concentration held."""
    for zone in step.fight.zones:
        if zone.area.caster == caster and zone.area.spell.concentration:
            step.change(zones=tuple(other for other in step.fight.zones if other is not zone))
            step.tell(
                events.ZoneEnded(
                    (
                        zone.horde,
                        caster,
                    ),
                    zone.area.spell.name,
                )
            )
    for horde in step.fight.hordes:
        for group in (group for group in horde.removed_groups if group.caster == caster):
            step.put(back := members.bring_back(horde, group, group.count))
            step.tell(events.Returned(horde.id, group.count, back.count))
    for monster in step.fight.monsters:
        if monster.removed and monster.held_by == caster:
            step.put(replace(monster, removed=False))
            step.tell(events.MonsterReturned(monster.id))
    for one in step.fight.combatants:
        if any(effect.caster == caster for effect in one.effects):
            end_effects(step, one.id, lambda effect: effect.caster == caster)
            if isinstance(one, Horde) and one.parent and one.detached_by_spell and fits_back(step.fight, one):
                Merge((one.id,)).play(step)


def end_unsustained_effects(step: Step) -> None:
    """End what the fallen and the incapacitated cannot keep up."""
    for one in step.fight.combatants:
        if one.effects and (one.incapacitated or not one.standing):
            end_effects(step, one.id, lambda effect: effect.modifier.ends_if_incapacitated)
