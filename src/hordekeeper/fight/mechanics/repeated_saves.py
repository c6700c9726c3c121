"""Effects that a save ends, at the end of each of the bearer's turns: rolled for monsters, asked of players."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight import events
from hordekeeper.fight.actions.detachments import Detach
from hordekeeper.fight.actions.effects import expire, give
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.mechanics import concentration
from hordekeeper.fight.model import bearers, members
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.effects import Effect, Ref, Save
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.saves import roll_own_saves
from hordekeeper.fight.step import Step
from hordekeeper.rules.effects import CONCENTRATING
from hordekeeper.rules.vocabulary import CONDITIONS, Ability, Condition


class AnswerSave(Struct, frozen=True):
    """A save that a player rolled: to keep concentrating, or else against an effect."""

    saver: Ref
    result: int | Literal["saved", "failed"]
    """Its total, or what came of it."""
    ability: Ability | None = None
    effect: str | None = None

    def play(self, step: Step) -> None:
        dc = self.concentration_dc(step.before)
        held = bearers.bearer(step.fight, self.saver).effects
        repeated = [(effect, effect.save_ends) for effect in held if effect.save_ends and self._fits(effect)]
        concentrating = any(effect.name == CONCENTRATING for effect in held)
        if concentrating and self._fits_concentration and (dc or not repeated):
            if self.succeeds(dc):
                step.tell(events.EffectKept(self.saver.id, CONCENTRATING, self.saver.members))
            else:
                concentration.StopConcentrating((self.saver,)).play(step)
        elif not repeated:
            raise IllegalError(
                f"No save is due from {bearers.name(step.fight, self.saver)}. "
                "For one against a hit, say `rider`, and in a zone, `zone`. For an earlier spell, `undo` back to it."
            )
        elif self.succeeds(repeated[0][1].dc):
            expire(step, self.saver, repeated[0][0].goes_with)
        elif repeated[0][1].worsens_to:
            _worsen(step, self.saver, repeated[0][0], repeated[0][1].worsens_to)
        else:
            step.tell(events.EffectKept(self.saver.id, repeated[0][0].label, self.saver.members))

    def concentration_dc(self, fight: Fight) -> int | None:
        """Of the concentration save that is due, if this could be it."""
        if not self._fits_concentration:
            return None
        return concentration.save_due(fight.open_turn.before if fight.open_turn else fight, self.saver)

    @property
    def _fits_concentration(self) -> bool:
        return self.ability in (None, "con") and self.effect in (None, CONCENTRATING)

    def _fits(self, effect: Effect) -> bool:
        ability = effect.save_ends.ability if effect.save_ends else None
        return self.ability in (None, ability) and self.effect in (None, effect.name)

    def succeeds(self, dc: int | None) -> bool:
        if isinstance(self.result, str):
            return self.result == "saved"
        if dc is None:
            raise MissingFigureError("The DC of that save is not known. Say `saved` or `failed` in place of the roll.")
        return self.result >= dc


def _turn_ends(step: Step, who: int) -> None:
    for part in step.fight.with_detachments(who):
        for ref, each in bearers.within(part) if part.standing else ():
            done: list[Effect] = []
            for effect in each.effects:
                save = effect.save_ends
                if save and save.first_round <= step.fight.round and not any(map(effect.goes_with, done)):
                    done.append(effect)
                    _repeat(step, ref, effect, save)


def _repeat(step: Step, ref: Ref, effect: Effect, save: Save) -> None:
    if not bearers.find(step.fight, ref):
        return
    one = bearers.creature(step.fight, ref)
    count = one.count if isinstance(one, Horde) else 1
    if isinstance(one, Character) or (save.dc is None and count == 1):
        step.tell(events.RepeatedSaveDue(ref.id, effect.name, save, ref.members))
        return
    condition = next((name for name in CONDITIONS if name == effect.name), None)
    against = Spell(effect.source, condition=condition, is_spell=save.against_spell)
    saved = roll_own_saves(step, ref, count, save, effect.name, against, ends=effect.goes_with)
    if saved == count:
        expire(step, ref, effect.goes_with)
    elif saved and isinstance(one, Horde):
        _free_some(step, one, saved, effect)
    elif save.worsens_to:
        _worsen(step, ref, effect, save.worsens_to)


def _worsen(step: Step, ref: Ref, effect: Effect, condition: Condition) -> None:
    others = tuple(held for held in bearers.bearer(step.fight, ref).effects if held != effect)
    step.put(bearers.changed(step.fight, ref, effects=others))
    give(step, ref, replace(effect, name=condition, save_ends=None))


def _free_some(step: Step, horde: Horde, saved: int, effect: Effect) -> None:
    """Those who saved part from those who did not."""
    if horde.parent and horde.detached_by_spell and horde.members is None:
        parent = step.fight.horde(horde.parent)
        if parent.count + parent.removed + saved <= members.largest(parent):
            step.put(members.shrink(horde, saved)[0])
            step.put(members.grow(parent, saved))
            step.tell(events.Rejoined(horde.id, parent.id, saved))
            return
    held = tuple(filter(effect.goes_with, horde.effects))
    freed = replace(horde, effects=tuple(other for other in horde.effects if other not in held))
    Detach(freed, horde.count - saved, effects=held, by_spell=True).play(step)


def _in_play(fight: Fight) -> bool:
    return any(effect.save_ends for _, each in bearers.with_effects(fight) for effect in each.effects)


RULE = Rule("Repeated saves", _in_play, turn_ends=_turn_ends)
