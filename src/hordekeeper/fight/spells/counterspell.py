"""Counterspell, said straight after the spell that it is to stop."""

from msgspec import Struct

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight import events
from hordekeeper.fight.actions.effects import end_effects
from hordekeeper.fight.mechanics import incapacity
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.effects import Save
from hordekeeper.fight.model.records import Area, RollOptions
from hordekeeper.fight.model.state import Fight, LastCast
from hordekeeper.fight.monsters.features import end_turn_behind
from hordekeeper.fight.resolving.save_profile import save_profile
from hordekeeper.fight.resolving.saves import roll_saves, settings_of
from hordekeeper.fight.spells.amendments import cast_again
from hordekeeper.fight.spells.casting import count_casting
from hordekeeper.fight.step import Step
from hordekeeper.rules.effects import CONCENTRATING


class Counter(Struct, frozen=True):
    last: LastCast
    area: Area
    """The Counterspell."""
    stops: bool | None = None
    """What came of a player's roll."""

    def play(self, step: Step) -> None:
        last, caster = self.last, self.area.caster_ref
        step.rewind(last)
        step.tell(events.SpellCast(self.area.spell.name, self.area.caster, caster.members if caster else ()))
        incapacity.point_out(step, caster, self.area.spell.name)
        count_casting(step, self.area)
        if self._roll(step) if self.stops is None else self.stops:
            self._take_back(step)
        else:
            step.tell(events.CounterspellFailed())
            cast_again(step, last)

    def _roll(self, step: Step) -> bool:
        if self.area.spell.save:
            return not self._caster_saves(step)
        if not (dc := check_dc(self.area.spell, self.last.area.spell)):
            return True
        assert self.area.caster
        casting = uses.spellcasting(step.fight[self.area.caster])
        rolled, bonus = step.roller.d(20), casting.modifier if casting else 0
        step.tell(events.CounterspellChecked(self.area.caster, dc, rolled, bonus))
        return rolled + bonus >= dc

    def _caster_saves(self, step: Step) -> bool:
        ref, spell = self.last.area.caster_ref, self.area.spell
        assert ref
        one = bearers.creature(step.fight, ref)
        options = RollOptions(self.area.options.modes, method="dice")
        profile = save_profile(one, "con", self.area.dc, settings_of(step.fight, one), options, spell)
        rolls, saved = roll_saves(step, one, 1, profile)
        save = Save("con", self.area.dc)
        step.tell(events.SaveRolled(ref.id, spell.name, save, rolls, saved, profile.reasons, ref.members))
        resistance = uses.limits(one).get(uses.LEGENDARY_RESISTANCE)
        if not saved and resistance and uses.left(one, resistance):
            step.tell(events.CounterspellResistible(ref.id, ref.members))
        return bool(saved)

    def _take_back(self, step: Step) -> None:
        area, source = self.last.area, self.last.source
        step.tell(events.Countered(area.spell.name, area.caster))
        if area.holder:
            end_effects(step, area.holder, lambda effect: effect.name == CONCENTRATING)
        keeps_slot = self.area.spell.save and not _is_counted_apart(step.fight, area, source)
        if not keeps_slot:
            count_casting(step, area, source)
        if self.last.ends_turn:
            end_turn_behind(step)


def _is_counted_apart(fight: Fight, area: Area, source: str) -> bool:
    """Whether a spell takes one of so many uses a day, and no slot."""
    limit = uses.of_spell(fight[area.caster], area.spell, area.spell.level, source) if area.caster else None
    return limit is not None and limit.name != uses.slots_name(area.spell.level or 0)


def check_dc(counterspell: Spell, spell: Spell) -> int | None:
    """Of the check that the 2014 Counterspell takes against a spell of a higher level."""
    level = spell.level or 0
    return 10 + level if level > (counterspell.level or 0) else None


def can_counter(last: LastCast, counter: Area) -> bool:
    """Whether that was a spell of the other side's."""
    casters = [last.before.roster.get(who or 0) for who in (last.area.caster, counter.caster)]
    if not last.area.spell.is_spell or (counter.caster and not casters[1]):
        return False
    return len({one.ally for one in casters if one}) == len([one for one in casters if one])


def is_rolled_by_tool(last: LastCast, counter: Area) -> bool:
    """Players roll their own dice: the caster's save in 2024, and the counterspeller's check in 2014."""
    if not counter.spell.save and not check_dc(counter.spell, last.area.spell):
        return True
    roller = last.area.caster if counter.spell.save else counter.caster
    return roller is not None and not isinstance(last.before[roller], Character)
