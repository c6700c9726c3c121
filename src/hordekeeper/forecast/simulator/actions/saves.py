"""Saving throws."""

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model.records import Area, RollOptions
from hordekeeper.fight.resolving.areas import profile_against
from hordekeeper.fight.resolving.save_profile import SaveProfile
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.units import Unit, Variant
from hordekeeper.rules.settings import Method
from hordekeeper.rules.successes import QUARTER_NEEDS, WHOLE, round_share, shortcut_share, true_rate
from hordekeeper.rules.vocabulary import Ability

_HUGE_BONUS = 1_000


def within_reason(bonus: int) -> int:
    """A bonus that fits the narrowest integers. Beyond this, a save against any likely DC is certain either way."""
    return max(-_HUGE_BONUS, min(_HUGE_BONUS, bonus))


def plain_save(ability: Ability, dc: int | None, method: Method | None = None) -> Area:
    """One that is against no spell."""
    return Area(Spell("", save=ability, is_spell=False), 0, dc, RollOptions(method=method))


class Saves:
    """One combatant's save against one thing, with a profile for each set of effects that it has."""

    def __init__(self, batch: Batch, saver: Unit, area: Area) -> None:
        """Whatever calls for the save comes as an area, and it must have one."""
        self._batch, self._saver, self._dc, self._pair = batch, saver, area.dc, area.options.pair
        self.profiles: list[tuple[Variant, SaveProfile]] = []
        known = saver.known.setdefault(area, {})
        for variant in saver.variants:
            if variant.added not in known:
                known[variant.added] = profile_against(batch.fight, area, variant.one)
            self.profiles.append((variant, known[variant.added]))

    def failures(self, among: Mask, dc: Ints | None = None) -> Mask:
        """Where one creature fails. `dc` is for a save whose DC differs from fight to fight."""
        batch = self._batch
        bonuses = [bonus for hook in batch.hooks["before_save"] if (bonus := hook(self._saver)) is not None]
        failed = batch.nowhere()
        for variant, profile in self.profiles:
            where = variant.within(among)
            if not profile.fails:
                needed: Ints | int = QUARTER_NEEDS
                if dc is not None:
                    needed = dc - within_reason(profile.bonus)
                elif self._dc is not None:
                    needed = self._dc - profile.bonus
                where = where & (sum(bonuses, batch.dice.d20(profile.mode)) < needed)
            failed |= where
        return failed

    def successes(self, savers: Ints) -> Ints:
        """How many of a horde save."""
        saved = self._batch.filled(0)
        for variant, profile in self.profiles:
            if not profile.fails:
                saved += self._count(profile, savers if variant.where is None else savers * variant.where)
        return saved

    def _count(self, profile: SaveProfile, savers: Ints) -> Ints:
        """Without a DC a quarter save, as they do against a zone at the table."""
        batch = self._batch
        if profile.method == "dice" and profile.needed is not None:
            return batch.dice.successes(savers, true_rate(profile.needed, profile.mode) / WHOLE)
        pair = [batch.filled(roll) for roll in self._pair]
        if profile.method == "twice" and not pair:
            pair = [batch.dice.d20(profile.mode), batch.dice.d20(profile.mode)]
        share = shortcut_share(profile.method, batch.widened(savers), profile.mode, profile.needed, profile.rate, pair)
        return round_share(share, profile.rounding, ally=self._saver.one.ally).astype(batch.int_type)
