"""A character at 0 hit points: death saves, and what further damage does."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.combatants import DEATH_SAVES, Character
from hordekeeper.fight.step import Step
from hordekeeper.rules.defences import DamageTaken

_DEATH_SAVE_DC = 10


class DeathSave(Struct, frozen=True):
    character: Character
    result: int | Literal["saved", "failed", "stable"]
    """The player's d20, or what came of it."""

    def play(self, step: Step) -> None:
        one = self.character
        if one.standing or one.dead:
            raise IllegalError(f"{one.name} is {'dead' if one.dead else 'not dying'}.")
        if self.result == 20:
            step.put(one.with_hp(1))
            step.tell(events.Revived(one.id))
            return
        one = self._counted(one)
        if one.dead:
            step.tell(events.Died(one.id))
        elif one.stable:
            one = replace(one, death_successes=DEATH_SAVES, death_failures=0)
            step.tell(events.Stabilised(one.id))
        else:
            step.tell(events.DeathSaveMade(one.id, one.death_successes, one.death_failures))
        step.put(one)

    def _counted(self, one: Character) -> Character:
        if self.result == "stable":
            return replace(one, death_successes=DEATH_SAVES)
        if self.result == "saved" or (isinstance(self.result, int) and self.result >= _DEATH_SAVE_DC):
            return replace(one, death_successes=one.death_successes + 1)
        return with_failures(one, 2 if self.result == 1 else 1)


def with_failures(one: Character, more: int) -> Character:
    return replace(one, death_failures=min(DEATH_SAVES, one.death_failures + more))


def is_massive(one: Character, damage: int) -> bool:
    """Whether this much damage, past 0 hit points, kills outright."""
    return damage >= (one.max_hp or 0)


def hit_while_down(one: Character, taken: DamageTaken, times: int) -> Character:
    if not taken.dealt:
        return one
    if one.stable:
        one = replace(one, death_successes=0)
    if is_massive(one, taken.dealt):
        return with_failures(one, DEATH_SAVES)
    each = 2 if "critical" in taken.hit.qualities else 1
    return with_failures(one, each * times)


def _ask_for_save(step: Step, who: int) -> None:
    one = step.fight[who]
    if isinstance(one, Character) and not (one.standing or one.stable or one.dead):
        step.tell(events.DeathSaveDue(who))


RULE = Rule("Death saves", lambda fight: bool(fight.characters), turn_starts=_ask_for_save)
