"""What a spell does that the fight does not apply, named whenever it counts."""

from collections.abc import Collection, Iterable, Iterator
from string import Formatter

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Prompt, Trigger
from hordekeeper.fight import events
from hordekeeper.fight.events import Toll
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.effects import Effect, Ref
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.profile import is_hostile
from hordekeeper.fight.step import Step
from hordekeeper.rules.vocabulary import WEAPON_TYPES


def remind(step: Step, ref: Ref, *triggers: Trigger, **figures: str | int | None) -> None:
    """Name each spell on one creature that counts now. `figures` fill in the commands that it offers."""
    if found := bearers.find(step.fight, ref):
        _remind(step, ref, found.effects, triggers, figures)


def remind_of_casting(step: Step, area: Area, targets: Iterable[Ref]) -> None:
    spell, caster = area.spell, area.caster_ref
    targets = [ref for ref in targets if bearers.find(step.fight, ref)]
    if caster and spell.is_spell and (found := bearers.find(step.fight, caster)):
        _remind(step, caster, (effect for effect in found.effects if effect.source != spell.name), ["casts"], {})
    for ref in targets if spell.is_spell and is_hostile(spell) else ():
        remind(step, ref, "is targeted")
    if spell.prompt and "cast" in spell.prompt.at:
        for ref in targets or ([caster] if caster else []):
            _tell(step, ref, spell.name, spell.prompt)


def remind_of_ending(step: Step, ref: Ref, ended: Iterable[Effect]) -> None:
    if step.fight[ref.id].standing:
        _remind(step, ref, ended, ["ends"], {})


def _tell(step: Step, ref: Ref, spell: str, prompt: Prompt, **figures: str | int | None) -> None:
    """A command that lacks one of its figures is not offered."""
    known = {name: str(figure) for name, figure in figures.items() if figure is not None}
    known["who"] = bearers.name(step.fight, ref)
    offers = tuple((label, command) for label, command in prompt.offers if _slots(command) <= known.keys())
    used = {name: known[name] for _, command in offers for name in sorted(_slots(command))}
    event = events.SpellNotApplied(ref.id, spell, prompt.text, offers, used, ref.members)
    if "damage" in used or event not in step.events:
        step.tell(event)


def _slots(command: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(command) if name}


def _remind(
    step: Step, ref: Ref, effects: Iterable[Effect], triggers: Collection[Trigger], figures: dict[str, str | int | None]
) -> None:
    for effect, prompt in _prompts(step.fight, effects):
        if any(trigger in triggers for trigger in prompt.at):
            caster = step.fight.roster.get(effect.cast_by or 0)
            _tell(
                step, ref, effect.source, prompt, effect=effect.name, caster=caster.name if caster else None, **figures
            )


def _prompts(fight: Fight, effects: Iterable[Effect]) -> Iterator[tuple[Effect, Prompt]]:
    """A monster's action can share a spell's name, so the effect must be that spell's too."""
    for effect in effects:
        spell = bundled.spells(fight.edition).get(effect.source) if effect.source else None
        if spell and spell.prompt and effect.name == (spell.condition or spell.effect):
            yield effect, spell.prompt


def _remind_all(step: Step, who: int, trigger: Trigger) -> None:
    one = step.fight.roster.get(who)
    for ref, _ in bearers.within(one) if one and one.standing else ():
        remind(step, ref, trigger)


def _in_turn(step: Step, who: int, trigger: Trigger) -> None:
    for part in step.fight.with_detachments(who):
        _remind_all(step, part.id, trigger)


def _after_damage(step: Step, toll: Toll) -> None:
    damage_to = {Ref(toll.who, number): each * hits for number, each, hits in toll.struck}
    if (one := step.fight.roster.get(toll.who)) and one.effects:
        damage_to[Ref(toll.who)] = toll.damage
    if not damage_to:
        return
    cause = cause_of(step, toll)
    triggers = _triggers(toll, cause)
    attacker = fewer = None
    if isinstance(cause, events.Attacked) and cause.attacker in step.fight.roster:
        attacker, fewer = bearers.name(step.fight, Ref(cause.attacker, cause.member)), toll.hits - 1
    for ref, damage in damage_to.items():
        if bearers.find(step.fight, ref):
            remind(step, ref, *triggers, attacker=attacker, fewer=fewer, damage=damage)
        elif fallen := bearers.find(step.before, ref):
            _remind(step, ref, fallen.effects, ["falls"], {})


def cause_of(step: Step, toll: Toll) -> events.Event:
    return next(event for event in reversed(step.events) if any(each is toll for each in event.tolls()))


def _triggers(toll: Toll, cause: events.Event) -> list[Trigger]:
    triggers: list[Trigger] = ["takes damage", *toll.types] if toll.damage else []
    if not isinstance(cause, events.AreaResolved):
        triggers += ["is attacked", "is hit"]
    if any("magic" in taken.hit.qualities and set(taken.types) & set(WEAPON_TYPES) for taken, _ in toll.taken):
        triggers.append("magic weapon")
    return triggers


def _after_volley(step: Step, volley: events.Attacked) -> None:
    for toll in volley.harm:
        if not toll.hits:
            remind(step, Ref(toll.who, toll.member), "is attacked")
    if volley.member:
        remind(step, Ref(volley.attacker, volley.member), "attacks")
    else:
        for who in (volley.attacker, *volley.joined):
            _remind_all(step, who, "attacks")


RULE = Rule(
    "Reminders of spells",
    lambda fight: False,
    turn_starts=lambda step, who: _in_turn(step, who, "turn start"),
    turn_ends=lambda step, who: _in_turn(step, who, "turn end"),
    after_damage=_after_damage,
    after_volley=_after_volley,
)
