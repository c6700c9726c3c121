"""Effects beginning and ending."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.actions.detachments import Merge, fits_back
from hordekeeper.fight.mechanics import spell_prompts
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.effects import Effect, Ref, Timer
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.profile import creature_type
from hordekeeper.fight.step import Step
from hordekeeper.rules import limits
from hordekeeper.rules.effects import CONCENTRATING, EFFECTS

Ends = Callable[[Effect], bool]


class AddEffects(Struct, frozen=True):
    effects: tuple[tuple[Ref, Effect], ...]
    """Each with who is to bear it."""

    def play(self, step: Step) -> None:
        for ref, effect in self.effects:
            give(step, ref, effect)
            one = step.fight[ref.id]
            if not isinstance(one, Character) and effect.name in one.block.condition_immunities:
                step.tell(events.ImmunityOverruled(ref.id, effect.name))


class EndEffect(Struct, frozen=True):
    """Naming a whole horde ends it for each member too."""

    targets: tuple[Ref, ...]
    name: str

    def play(self, step: Step) -> None:
        for target in self.targets:
            found = [(target, bearers.bearer(step.fight, target))]
            if target.member is None:
                found = list(bearers.within(step.fight[target.id]))
            held = [(ref, effect) for ref, each in found for effect in each.effects if effect.name == self.name]
            if not held:
                raise IllegalError(f"There is no “{self.name}” on {bearers.name(step.fight, target)} to end.")
            for ref, effect in held:
                end_effects(step, ref, effect.goes_with)


def give(step: Step, ref: Ref, effect: Effect) -> None:
    one = bearers.creature(step.fight, ref)
    if effect.modifier.ends_if_incapacitated and (one.incapacitated or not one.standing):
        raise IllegalError(f"{bearers.name(step.fight, ref)} cannot be {effect.name} while down or incapacitated.")
    if effect.modifier.lasts_a_turn and not effect.timer:
        effect = replace(effect, timer=Timer(step.fight.turn_of(ref.id)))
    put_effect(step, ref, effect)
    step.tell(events.Affected(ref.id, effect.label, effect.timer, ref.members, effect.save_ends))


def inflict(step: Step, refs: Sequence[Ref], effects: Sequence[Effect], by: int | None) -> None:
    """Give what one spell or hit gives, to one combatant or to some of its members."""
    refs = [ref for ref in refs if not _is_prevented(step, ref, effects, by)]
    if not refs or not effects:
        return
    who, first = refs[0].id, effects[0]
    for ref in refs:
        spell_prompts.remind(step, ref, "is affected")
        for effect in effects:
            put_effect(step, ref, _outlasting_the_round(step.fight, effect, who, by))
    members = tuple(sorted(member for ref in refs for member in ref.members))
    label = " and ".join(effect.label for effect in effects)
    step.tell(events.Affected(who, label, first.timer, members, first.save_ends))


def _is_prevented(step: Step, ref: Ref, effects: Sequence[Effect], by: int | None) -> bool:
    """Whether a spell such as Heroism keeps these from a creature, which is then told."""
    giver = step.fight.roster.get(by or 0)
    for held in bearers.creature(step.fight, ref).effects:
        prevents, only_from = EFFECTS[held.name].prevents if held.name in EFFECTS else (), held.modifier.hinders
        name = next((effect.name for effect in effects if effect.name in prevents), None)
        if name and (not only_from or (giver and creature_type(giver) in only_from)):
            step.tell(events.SpellStopped(ref.id, held.source or f"Being {held.name}", f"being {name}", ref.members))
            return True
    return False


def _outlasting_the_round(fight: Fight, effect: Effect, bearer: int, by: int | None) -> Effect:
    """Without initiative the foes close each round, so what they inflict must last into the party's next turn."""
    source = fight.roster.get(by) if by else None
    if fight.turns.running or not source or source.ally or not fight[bearer].ally:
        return effect
    if (timer := effect.timer) and (timer.who, timer.when) != (bearer, "start"):
        effect = replace(effect, timer=replace(timer, turns=timer.turns + 1))
    if save := effect.save_ends:
        effect = replace(effect, save_ends=replace(save, first_round=max(1, fight.round) + 1))
    return effect


def put_effect(step: Step, ref: Ref, effect: Effect) -> None:
    """Store an effect in place of any of its name, and tell nothing. A bonus replaces only its own kinds."""
    kept = []
    for held in bearers.bearer(step.fight, ref).effects:
        if held.name != effect.name:
            kept.append(held)
        elif held.bonus and effect.bonus and (rest := held.bonus.without(effect.bonus)):
            kept.append(replace(held, bonus=rest))
    limits.PENDING.check(len(kept) + 1)
    step.put(bearers.changed(step.fight, ref, effects=(*kept, effect)))


def end_effects(step: Step, ref: Ref, ends: Ends) -> None:
    found = bearers.find(step.fight, ref)  # a detachment may have merged as an earlier effect ended
    ended = [effect for effect in found.effects if ends(effect)] if found else []
    if not found or not ended:
        return
    step.put(bearers.changed(step.fight, ref, effects=tuple(held for held in found.effects if held not in ended)))
    labels: dict[str, list[str]] = {}
    for effect in ended:
        if not _ends_unremarked(effect):
            together = effect.source if effect.name != CONCENTRATING else ""
            labels.setdefault(together or effect.label, []).append(effect.label)
    for alike in labels.values():
        _tell_ending(step, ref, " or ".join(alike))
    spell_prompts.remind_of_ending(step, ref, ended)


def _ends_unremarked(effect: Effect) -> bool:
    has_run_out = effect.timer is not None and effect.timer.turns == 0
    return has_run_out and effect.name in EFFECTS and EFFECTS[effect.name].ends_quietly


def _tell_ending(step: Step, ref: Ref, label: str) -> None:
    """Members who lose the same effect one after another share an event."""
    last = step.events[-1] if step.events else None
    if (
        ref.member
        and isinstance(last, events.EffectEnded)
        and last.members
        and (last.who, last.effect) == (ref.id, label)
    ):
        step.events[-1] = replace(last, members=(*last.members, ref.member))
    else:
        step.tell(events.EffectEnded(ref.id, label, ref.members))


def expire(step: Step, ref: Ref, ends: Ends) -> None:
    """End effects that have run their course. Those whom a spell detached then rejoin their horde."""
    before = step.fight.roster.get(ref.id)
    end_effects(step, ref, ends)
    part = step.fight.roster.get(ref.id)
    if part is before or not isinstance(part, Horde) or not part.parent or not part.detached_by_spell:
        return
    shared = {effect.name for effect in step.fight[part.parent].effects}
    if all(effect.name in shared for effect in part.effects) and fits_back(step.fight, part):
        Merge((part.id,)).play(step)
