"""Saving throws that the tool rolls: those of hordes and monsters."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight import events
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.checks import require_standing
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Effect, Ref, Save
from hordekeeper.fight.model.records import NO_OPTIONS, FailedSave, RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.save_profile import SaveProfile, save_profile
from hordekeeper.fight.step import Step
from hordekeeper.rules.defences import DamageTaken
from hordekeeper.rules.settings import Settings
from hordekeeper.rules.successes import D20Rolls, roll_d20s, round_share
from hordekeeper.rules.vocabulary import ABILITIES, Ability


class MakeSaves(Struct, frozen=True):
    """Count who saves, and leave what follows to the GM."""

    saver: Ref
    count: int | None = None
    ability: Ability = "dex"
    dc: int | None = None
    options: RollOptions = NO_OPTIONS

    def play(self, step: Step) -> None:
        one = bearers.creature(step.fight, self.saver)
        require_standing(one)
        there = one.count if isinstance(one, Horde) else 1
        count = there if self.count is None else self.count
        if not 0 < count <= there:
            raise IllegalError(f"From 1 to {there:,} of {one.name} can make a save.")
        saves = make_saves(step, one, count, self.ability, self.dc, self.options)
        step.tell(replace(saves, members=self.saver.members))
        if not saves.saved:
            keep_for_amendment(step, self.saver, f"the {ABILITIES[self.ability]} save")


def make_saves(
    step: Step, saver: Combatant, count: int, ability: Ability, dc: int | None, options: RollOptions
) -> events.Saved:
    """Plain saves, against no spell."""
    profile = save_profile(saver, ability, dc, settings_of(step.fight, saver), options)
    return events.Saved(saver.id, ability, dc, *roll_saves(step, saver, count, profile, options), profile.reasons)


def settings_of(fight: Fight, one: Combatant) -> Settings:
    return fight.settings if isinstance(one, Character) else fight.settings_of(one)


def lacks_dc(profile: SaveProfile) -> bool:
    return profile.needed is None and profile.method != "quarter" and not profile.fails


def require_dc(saver: Combatant, profile: SaveProfile) -> None:
    if lacks_dc(profile):
        raise MissingFigureError(f"What is the DC for {saver.name}? Add it to the command, as in `dc 15`.")


def roll_saves(
    step: Step, saver: Combatant, count: int, profile: SaveProfile, options: RollOptions = NO_OPTIONS
) -> tuple[D20Rolls, int]:
    """The rolls, and how many of them succeed."""
    if profile.fails:
        return D20Rolls("quarter", count), 0
    require_dc(saver, profile)
    rolls = roll_d20s(
        profile.method, count, profile.mode, profile.needed, step.roller, rate=profile.rate, pair=options.pair
    )
    return replace(rolls, bonus=profile.bonus), round_share(rolls.share, profile.rounding, ally=saver.ally)


def roll_own_saves(
    step: Step,
    ref: Ref,
    count: int,
    save: Save,
    label: str,
    against: Spell | None = None,
    *,
    ends: Callable[[Effect], bool] | None = None,
) -> int:
    """Roll and tell saves that a rule calls for, and return how many succeed. `ends` is what a success would end.

    They are real dice wherever the DC is known: a quarter of one save would never succeed.
    """
    one = bearers.creature(step.fight, ref)
    options = RollOptions(method="quarter" if save.dc is None else "dice")
    profile = save_profile(one, save.ability, save.dc, settings_of(step.fight, one), options, against)
    rolls, saved = roll_saves(step, one, count, profile)
    step.tell(events.SaveRolled(ref.id, label, save, rolls, saved, profile.reasons, ref.members))
    if saved < count:
        keep_for_amendment(step, ref, f"the {ABILITIES[save.ability]} save", ends=ends)
    return saved


def keep_for_amendment(
    step: Step,
    ref: Ref,
    against: str,
    on_save: DamageTaken | None = None,
    by: int | None = None,
    *,
    ends: Callable[[Effect], bool] | None = None,
) -> None:
    """Call this between a failed save and what comes of it, in case Legendary Resistance is to undo that."""
    one, own = bearers.creature(step.fight, ref), bearers.bearer(step.fight, ref)
    limit = uses.limits(one).get(uses.LEGENDARY_RESISTANCE)
    if not limit or isinstance(own, Horde | Character):
        return
    earlier = next((save for save in step.fight.failed_saves if save.ref == ref), None)
    if earlier and all(earlier is not save for save in step.before.failed_saves):
        return  # this one follows from that one, as a concentration save does from a fireball
    effects = tuple(effect for effect in own.effects if not (ends and ends(effect)))
    temp_hp = own.temp_hp if isinstance(own, Monster) else 0
    failure = FailedSave(ref, against, own.hp, temp_hp, effects, own.spent, on_save, by=by)
    step.change(failed_saves=(*(save for save in step.fight.failed_saves if save.ref != ref), failure))
