"""The 2024 Turn Undead ends when its cleric is incapacitated or dies."""

from hordekeeper.bestiary.spell import TURN_UNDEAD
from hordekeeper.fight.actions.effects import expire
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.mechanics import timed_removals
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step


def _after_change(step: Step, before: Fight) -> None:
    def is_over(spell: str, cast_by: int | None) -> bool:
        cleric = step.fight.roster.get(cast_by or 0) if spell == TURN_UNDEAD else None
        return cleric is not None and (cleric.incapacitated or not cleric.standing)

    if step.fight.edition != "2024":
        return
    timed_removals.end_early(step, lambda removal: is_over(removal.spell, removal.cast_by))
    for ref, each in bearers.with_effects(step.fight):
        if any(effect.cast_by for effect in each.effects):
            expire(step, ref, lambda effect: is_over(effect.source, effect.cast_by))


RULE = Rule("The end of Turn Undead", lambda fight: False, after_change=_after_change)
