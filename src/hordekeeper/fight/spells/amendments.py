"""A player's save against the last spell or breath, which was taken to fail until the GM heard the roll."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight.model.state import LastCast
from hordekeeper.fight.monsters.features import end_turn_behind
from hordekeeper.fight.spells.casting import Cast
from hordekeeper.fight.step import Step


class AmendSave(Struct, frozen=True):
    """Cast it again, with the same rolls."""

    last: LastCast
    who: int
    saved: bool

    def play(self, step: Step) -> None:
        last = self.last
        targets = tuple(replace(each, saved=self.saved) if each.who == self.who else each for each in last.targets)
        step.rewind(last)
        Cast(last.area, targets, source=last.source, seed=last.seed).play(step)
        if last.ends_turn:
            end_turn_behind(step)
