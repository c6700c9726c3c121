"""Undead Fortitude: a Constitution save can leave a zombie at 1 hit point. A pooled horde goes without."""

from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule, SurvivalSave
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step
from hordekeeper.rules.damage import Hit

TRAIT = "Undead Fortitude"
_BASE_DC = 5


def _has_trait(one: Combatant) -> bool:
    return not isinstance(one, Character) and TRAIT in map(str.title, one.block.traits)


def _save(target: Combatant, hit: Hit) -> SurvivalSave | None:
    if isinstance(target, Character) or not _has_trait(target):
        return None
    if "critical" in hit.qualities or any(kind == "radiant" for _, kind in hit.amounts):
        return None
    return SurvivalSave(target.block.saves["con"], _BASE_DC)


def _point_out(step: Step, before: Fight) -> None:
    """Say so whenever a horde that has the trait starts to be pooled."""
    for horde in step.fight.hordes:
        was = before.roster.get(horde.id)
        was_pooled = isinstance(was, Horde) and was.members is None
        if horde.members is None and not was_pooled and not horde.parent and _has_trait(horde):
            step.tell(events.TraitIgnored(TRAIT))


RULE = Rule(TRAIT, lambda fight: any(map(_has_trait, fight.combatants)), survival_save=_save, after_change=_point_out)
