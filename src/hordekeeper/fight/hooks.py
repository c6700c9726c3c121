"""How a rule takes part in a fight: it fills in the hooks that it needs, and `rulebook` lists it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from hordekeeper.fight.events import Attacked, Toll
from hordekeeper.fight.model.combatants import Combatant
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.numbers import Whole

if TYPE_CHECKING:
    from hordekeeper.fight.resolving.attack_profile import AttackProfile
    from hordekeeper.fight.step import Step

Result = Literal["won", "lost"]


class SurvivalSave(NamedTuple):
    """A save that leaves a creature at 1 hit point when a hit would kill it."""

    bonus: int
    base_dc: int

    def needed(self, damage: Whole) -> Whole:
        """The d20 roll that succeeds, for one hit or for an array of them."""
        return damage + (self.base_dc - self.bonus)


def _nothing(*_: object) -> None:
    return None


@dataclass(frozen=True)
class Rule:
    name: str
    """As a forecast lists it, if it cannot play the rule."""
    in_play: Callable[[Fight], bool]
    """Whether it could change how this fight goes."""

    round_starts: Callable[["Step"], None] = _nothing
    round_ends: Callable[["Step"], None] = _nothing
    turn_starts: Callable[["Step", int], None] = _nothing
    """Called for the fallen too, where their turn would have been."""
    turn_ends: Callable[["Step", int], None] = _nothing
    after_damage: Callable[["Step", Toll], None] = _nothing
    after_volley: Callable[["Step", Attacked], None] = _nothing
    after_change: Callable[["Step", Fight], None] = _nothing
    """Given the fight as it was, to compare with the step's."""

    before_leaving: Callable[["Step", int, int | None], None] = _nothing
    """Given who is about to leave the roster, and the horde that takes over if it is merging."""

    # These only answer a question, so the simulator and the sheet call the very same functions.
    before_attack: Callable[["AttackProfile", Combatant, RollOptions], "AttackProfile | None"] = _nothing
    survival_save: Callable[[Combatant, Hit], SurvivalSave | None] = _nothing
    fight_over: Callable[[Fight], Result | None] = _nothing


@cache
def rules() -> list[Rule]:
    from hordekeeper.fight.rulebook import RULES  # here, because the rules import the code that calls them

    return RULES


def survival_save(target: Combatant, hit: Hit) -> SurvivalSave | None:
    for rule in rules():
        if save := rule.survival_save(target, hit):
            return save
    return None


def fight_over(fight: Fight) -> Result | None:
    for rule in rules():
        if result := rule.fight_over(fight):
            return result
    return None
