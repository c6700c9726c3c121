"""Spells that end a condition, end another spell, or stop a character from dying."""

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight import events
from hordekeeper.fight.actions.effects import expire
from hordekeeper.fight.mechanics.dying import DeathSave
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.step import Step
from hordekeeper.rules.effects import CONCENTRATING


def cure(step: Step, spell: Spell, target: Ref) -> None:
    if not bearers.find(step.fight, target):
        return
    if spell.stabilizes:
        _stabilize(step, spell, target)
    if spell.ends:
        _end_conditions(step, spell, target)
    if spell.name == "Dispel Magic":
        _offer_spells(step, spell, target)


def _stabilize(step: Step, spell: Spell, target: Ref) -> None:
    one = step.fight[target.id]
    if isinstance(one, Character) and not one.standing:
        DeathSave(one, "stable").play(step)
    else:
        step.tell(events.NothingToEnd(target.id, spell.name, target.members))


def _end_conditions(step: Step, spell: Spell, target: Ref) -> None:
    held = [effect for effect in bearers.bearer(step.fight, target).effects if effect.name in spell.ends]
    if spell.ends_one and not held:
        step.tell(events.NothingToEnd(target.id, spell.name, target.members))
    elif spell.ends_one and len(held) > 1:
        step.tell(events.EndingDue(target.id, spell.name, tuple(effect.name for effect in held), target.members))
    else:
        for effect in held:
            expire(step, target, effect.goes_with)


def _offer_spells(step: Step, spell: Spell, target: Ref) -> None:
    """The level at which each was cast is not kept, so the GM says which of them end."""
    spells = bundled.spells(step.fight.edition)
    held = (effect for effect in bearers.bearer(step.fight, target).effects if effect.name != CONCENTRATING)
    if names := {effect.source: effect.name for effect in held if effect.source in spells}:
        step.tell(events.EndingDue(target.id, spell.name, tuple(names.values()), target.members))
