"""The `bless` command, which unlike `cast bless` can take in a whole horde, for as long as the GM says."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight.actions.effects import AddEffects
from hordekeeper.fight.mechanics import concentration, incapacity
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.effects import Effect, Ref
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.monsters.spending import spend_casting, spend_known_spell
from hordekeeper.fight.spells.casting import kept_open, may_be_countered
from hordekeeper.fight.step import Step


class Bless(Struct, frozen=True):
    area: Area
    blessed: tuple[tuple[Ref, Effect], ...]

    def play(self, step: Step) -> None:
        if not (step.can_be_amended and may_be_countered(step.fight, self.area)):
            self._bless(step)
            return
        with kept_open(step, self.area, seed=0, blessed=self.blessed):  # it rolls nothing
            self._bless(step)

    def _bless(self, step: Step) -> None:
        """A caster whose class has the spell concentrates on it. Any other does so only by the GM's word."""
        caster, spell = self.area.caster_ref, self.area.spell
        incapacity.point_out(step, caster, spell.name)
        if caster and uses.class_can_cast(step.fight[caster.id], spell):
            concentration.begin(step, caster, spell.name)
            spend_casting(step, caster, spell)
            held = ((ref, replace(effect, caster=caster.id, source=spell.name)) for ref, effect in self.blessed)
            AddEffects(tuple(held)).play(step)
            return
        if caster and any(effect.holder for _, effect in self.blessed):
            concentration.Concentrate(caster).play(step)
        AddEffects(self.blessed).play(step)
        if caster:
            spend_known_spell(step, caster, spell.name)
