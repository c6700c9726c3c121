"""Changes to the last spell or breath. Each goes back to before it, and casts it again with the same rolls."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight.actions.effects import give
from hordekeeper.fight.mechanics import incapacity
from hordekeeper.fight.mechanics.zones import CreateZone
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.effects import Effect, Ref
from hordekeeper.fight.model.state import LastCast
from hordekeeper.fight.monsters.features import end_turn_behind
from hordekeeper.fight.monsters.spending import spend_known_spell
from hordekeeper.fight.spells.bless import Bless
from hordekeeper.fight.spells.casting import MAGIC_MISSILE, Cast
from hordekeeper.fight.step import Step
from hordekeeper.rules.effects import SHIELDED


class AmendSave(Struct, frozen=True):
    """A player's save, which was taken to fail until the GM heard the roll."""

    last: LastCast
    who: int
    saved: bool

    def play(self, step: Step) -> None:
        last = self.last
        targets = tuple(replace(each, saved=self.saved) if each.who == self.who else each for each in last.targets)
        step.rewind(last)
        cast_again(step, replace(last, targets=targets))


def cast_again(step: Step, last: LastCast) -> None:
    if last.covers is not None:
        CreateZone(last.area, last.covers, seed=last.seed).play(step)
    elif last.blessed:
        Bless(last.area, last.blessed).play(step)
    else:
        Cast(last.area, last.targets, last.hits, last.source, last.seed).play(step)
    if last.ends_turn:
        end_turn_behind(step)


def hit_by_missiles(last: LastCast | None) -> list[Ref]:
    """The single creatures at which the last command cast Magic Missile."""
    if not last or last.area.spell.name != MAGIC_MISSILE:
        return []
    refs = (target.ref for target in last.targets)
    return [ref for ref in refs if ref.member or not isinstance(last.before[ref.id], Horde)]


def shield_from_missiles(step: Step, last: LastCast, caster: Ref) -> None:
    step.rewind(last)
    raise_shield(step, caster)
    cast_again(step, last)


def raise_shield(step: Step, caster: Ref) -> None:
    incapacity.point_out(step, caster, "Shield")
    give(step, caster, Effect(SHIELDED))
    spend_known_spell(step, caster, "Shield")
