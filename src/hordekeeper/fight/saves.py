"""Saving throws by a horde or a monster."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight.combatants import Horde, Monster
from hordekeeper.fight.events import Saved
from hordekeeper.fight.records import Call
from hordekeeper.fight.step import Step
from hordekeeper.fight.wounds import require_standing
from hordekeeper.rules.successes import (
    Edge,
    Tries,
    make_tries,
    needed_to_save,
    net_edge,
    quarter_rate,
    round_share,
    save_method,
)
from hordekeeper.rules.vocabulary import Ability


def save_edge(
    saver: Horde | Monster, ability: Ability, call: Call, *, spell: bool
) -> tuple[Edge, int, tuple[str, ...]]:
    """The edge and the situational bonus on a save, and the names of what gives them."""
    edges, bonus, reasons = list(call.edges), call.bonus, []
    for name, modifier in saver.modifiers():
        given = {
            modifier.dex_saves if ability == "dex" else "flat",
            modifier.spell_saves if spell else "flat",
        }
        if (given != {"flat"} or modifier.save_bonus) and not (call.flat and name in saver.block.traits):
            edges, bonus = [*edges, *given], bonus + modifier.save_bonus
            reasons.append(name)
    return net_edge(edges), bonus, tuple(reasons)


def lacks_dc(step: Step, saver: Horde | Monster, dc: int | None, call: Call) -> bool:
    return dc is None and (call.method or step.fight.settings_of(saver).rolls) != "quarter"


def require_dc(step: Step, saver: Horde | Monster, dc: int | None, call: Call) -> None:
    if lacks_dc(step, saver, dc, call):
        raise MissingFigureError(f"What is the DC for {saver.name}? Add it to the command, as in `dc 15`.")


def make_saves(
    step: Step,
    saver: Horde | Monster,
    count: int,
    ability: Ability,
    dc: int | None,
    call: Call,
    *,
    spell: bool,
) -> Saved:
    settings = step.fight.settings_of(saver)
    if helpless := tuple(name for name, modifier in saver.modifiers() if ability in modifier.fails):
        return Saved(saver.id, ability, dc, Tries("quarter", count), 0, helpless)
    require_dc(step, saver, dc, call)
    edge, bonus, reasons = save_edge(saver, ability, call, spell=spell)
    total = saver.block.saves[ability] + bonus
    tries = make_tries(
        save_method(call.method or settings.rolls),
        count,
        edge,
        None if dc is None else needed_to_save(dc, total),
        step.roller,
        rate=quarter_rate(edge, settings, attack=False, bonus=bonus),
        pair=call.pair,
    )
    saved = round_share(tries.share, call.rounding or settings.rounding, ally=saver.ally)
    return Saved(saver.id, ability, dc, replace(tries, bonus=total), saved, reasons)


class MakeSaves(Struct, frozen=True):
    """Count who saves, and leave what follows to the GM."""

    saver: Horde | Monster
    count: int | None = None
    ability: Ability = "dex"
    dc: int | None = None
    call: Call = Call()

    def play(self, step: Step) -> None:
        require_standing(self.saver)
        there = self.saver.count if isinstance(self.saver, Horde) else 1
        count = there if self.count is None else self.count
        if not 0 < count <= there:
            raise IllegalError(f"From 1 to {there:,} of {self.saver.name} can make a save.")
        step.tell(make_saves(step, self.saver, count, self.ability, self.dc, self.call, spell=False))
