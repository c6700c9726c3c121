"""What each foe has lost, which the recap counts even once that foe has been deleted."""

from msgspec.structs import replace

from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.state import DeletedFoe, Fight
from hordekeeper.fight.set_pieces.waves import awaited
from hordekeeper.fight.step import Step


def losses_of(fight: Fight, one: Horde | Monster) -> DeletedFoe:
    if isinstance(one, Horde):
        return DeletedFoe(one.name, one.block.cr, one.slain, one.removed)
    if not one.hp:
        return DeletedFoe(one.name, one.block.cr, slain=1, removed=0)
    fled = one.removed and one.id not in awaited(fight)
    return DeletedFoe(one.name, one.block.cr, slain=0, removed=1 if fled else 0)


def _remember(step: Step, who: int, heir: int | None) -> None:
    one, score = step.fight[who], step.fight.score
    if heir is not None or isinstance(one, Character) or one.ally:
        return
    losses = losses_of(step.fight, one)
    if losses.slain or losses.removed:
        step.change(score=replace(score, deleted=(*score.deleted, losses)))


RULE = Rule("Losses", lambda fight: False, before_leaving=_remember)
