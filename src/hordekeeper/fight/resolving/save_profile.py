"""One creature's saving throw, with all that bears on it. The engine, forecast, odds and sheet all start here."""

from typing import Literal

from msgspec import Struct

from hordekeeper.bestiary.spell import TURN_UNDEAD, Spell
from hordekeeper.bestiary.statblock import Saves
from hordekeeper.fight.model.combatants import Character, Combatant
from hordekeeper.fight.model.records import NO_OPTIONS, RollOptions
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import DamageTaken, Defences, defend
from hordekeeper.rules.effects import Modifier
from hordekeeper.rules.settings import Method, Rounding, Settings
from hordekeeper.rules.successes import RollMode, needed_to_save, net_mode, quarter_rate, save_method
from hordekeeper.rules.vocabulary import Ability

Portion = Literal["full", "half", "none"]


class SaveProfile(Struct, frozen=True, cache_hash=True):
    method: Method
    rounding: Rounding
    mode: RollMode
    bonus: int
    """All that is added to the d20."""
    needed: int | None
    """The d20 roll that succeeds. None without a DC, which only `quarter` can do without."""
    rate: int
    """The share that succeeds under `quarter`, in 400ths."""
    fails: bool = False
    """Whether it fails without a roll."""
    on_fail: Portion = "full"
    """How much of the damage a failure takes, after Evasion."""
    on_save: Portion = "none"
    reasons: tuple[str, ...] = ()
    """The names of the effects and traits that made a difference."""


def save_profile(
    saver: Combatant,
    ability: Ability,
    dc: int | None,
    settings: Settings,
    options: RollOptions = NO_OPTIONS,
    against: Spell | None = None,
) -> SaveProfile:
    """A character's own bonus is that of its class, or else +0."""
    modes, bonus, reasons, failing = list(options.modes), options.bonus, [], []
    halves = against is not None and against.half
    evades = False
    for name, modifier in _modifiers(saver, options):
        given = _modes(modifier, ability, against)
        added = modifier.save_bonus + (modifier.dex_save_bonus if ability == "dex" else 0)
        evasion = modifier.evasion and halves and ability == "dex" and not saver.incapacitated
        if given or added or evasion:
            reasons.append(name)
            modes += given
            bonus += added
            evades = evades or evasion
        if ability in modifier.fails:
            failing.append(name)
    mode, total = net_mode(modes), _own_saves(saver)[ability] + bonus
    return SaveProfile(
        save_method(options.method or settings.rolls),
        options.rounding or settings.rounding,
        mode,
        total,
        needed=None if dc is None else needed_to_save(dc, total),
        rate=quarter_rate(mode, settings, attack=False, bonus=bonus),
        fails=bool(failing),
        on_fail="half" if evades else "full",
        on_save="half" if halves and not evades else "none",
        reasons=tuple(failing or reasons),
    )


def portion_of(hit: Hit, portion: Portion, defences: Defences) -> DamageTaken:
    if portion == "none":
        return DamageTaken(hit, 0)
    return defend(hit, defences, halved=portion == "half")


def _own_saves(saver: Combatant) -> Saves:
    if isinstance(saver, Character):
        return saver.hero.saves if saver.hero else Saves()
    return saver.block.saves


def _modifiers(saver: Combatant, options: RollOptions) -> list[tuple[str, Modifier]]:
    """`flat` leaves out the advantage that a stat block's traits give."""
    left_out = saver.block.traits if options.flat and not isinstance(saver, Character) else ()
    return [(name, modifier) for name, modifier in saver.modifiers() if modifier.evasion or name not in left_out]


def _modes(modifier: Modifier, ability: Ability, against: Spell | None) -> list[RollMode]:
    modes = [modifier.saves]
    if ability == "dex":
        modes.append(modifier.dex_saves)
    if ability == "wis":
        modes.append(modifier.wis_saves)
    if against and against.is_spell:
        modes.append(modifier.spell_saves)
    if against and against.name == TURN_UNDEAD:
        modes.append(modifier.turning_saves)
    if against and against.condition in modifier.guards_against:
        modes.append("advantage")
    return [mode for mode in modes if mode != "flat"]
