"""Saving throws by a horde or a monster."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight.events import Saved
from hordekeeper.fight.model.checks import require_standing
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.step import Step
from hordekeeper.rules.successes import (
    D20Rolls,
    RollMode,
    needed_to_save,
    net_mode,
    quarter_rate,
    roll_d20s,
    round_share,
    save_method,
)
from hordekeeper.rules.vocabulary import Ability


def save_mode(
    saver: Horde | Monster, ability: Ability, options: RollOptions, *, spell: bool
) -> tuple[RollMode, int, tuple[str, ...]]:
    """The edge and the situational bonus on a save, and the names of what gives them."""
    modes, bonus, reasons = list(options.modes), options.bonus, []
    for name, modifier in saver.modifiers():
        given = {
            modifier.dex_saves if ability == "dex" else "flat",
            modifier.spell_saves if spell else "flat",
        }
        if (given != {"flat"} or modifier.save_bonus) and not (options.flat and name in saver.block.traits):
            modes, bonus = [*modes, *given], bonus + modifier.save_bonus
            reasons.append(name)
    return net_mode(modes), bonus, tuple(reasons)


def lacks_dc(step: Step, saver: Horde | Monster, dc: int | None, options: RollOptions) -> bool:
    return dc is None and (options.method or step.fight.settings_of(saver).rolls) != "quarter"


def require_dc(step: Step, saver: Horde | Monster, dc: int | None, options: RollOptions) -> None:
    if lacks_dc(step, saver, dc, options):
        raise MissingFigureError(f"What is the DC for {saver.name}? Add it to the command, as in `dc 15`.")


def make_saves(
    step: Step,
    saver: Horde | Monster,
    count: int,
    ability: Ability,
    dc: int | None,
    options: RollOptions,
    *,
    spell: bool,
) -> Saved:
    settings = step.fight.settings_of(saver)
    if helpless := tuple(name for name, modifier in saver.modifiers() if ability in modifier.fails):
        return Saved(saver.id, ability, dc, D20Rolls("quarter", count), 0, helpless)
    require_dc(step, saver, dc, options)
    mode, bonus, reasons = save_mode(saver, ability, options, spell=spell)
    total = saver.block.saves[ability] + bonus
    rolls = roll_d20s(
        save_method(options.method or settings.rolls),
        count,
        mode,
        None if dc is None else needed_to_save(dc, total),
        step.roller,
        rate=quarter_rate(mode, settings, attack=False, bonus=bonus),
        pair=options.pair,
    )
    saved = round_share(rolls.share, options.rounding or settings.rounding, ally=saver.ally)
    return Saved(saver.id, ability, dc, replace(rolls, bonus=total), saved, reasons)


class MakeSaves(Struct, frozen=True):
    """Count who saves, and leave what follows to the GM."""

    saver: Horde | Monster
    count: int | None = None
    ability: Ability = "dex"
    dc: int | None = None
    options: RollOptions = RollOptions()

    def play(self, step: Step) -> None:
        require_standing(self.saver)
        there = self.saver.count if isinstance(self.saver, Horde) else 1
        count = there if self.count is None else self.count
        if not 0 < count <= there:
            raise IllegalError(f"From 1 to {there:,} of {self.saver.name} can make a save.")
        step.tell(make_saves(step, self.saver, count, self.ability, self.dc, self.options, spell=False))
