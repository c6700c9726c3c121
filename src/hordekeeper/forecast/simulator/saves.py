"""Saving throws."""

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model.records import NO_OPTIONS, RollOptions
from hordekeeper.fight.resolving.save_profile import SaveProfile, save_profile
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.batch import Batch
from hordekeeper.forecast.simulator.units import Unit, Variant
from hordekeeper.forecast.tactics.values import settings_of
from hordekeeper.rules.successes import QUARTER_NEEDS, WHOLE, round_share, shortcut_share, true_rate
from hordekeeper.rules.vocabulary import Ability


class Saves:
    """One combatant's save against one thing, with a profile for each set of effects that it has."""

    def __init__(
        self,
        batch: Batch,
        saver: Unit,
        ability: Ability,
        dc: int | None,
        against: Spell | None = None,
        options: RollOptions = NO_OPTIONS,
    ) -> None:
        self._batch, self._saver, self._dc = batch, saver, dc
        self.profiles: list[tuple[Variant, SaveProfile]] = []
        for variant in saver.variants:
            key = variant.added, ability, dc, against, options
            if key not in saver.known:
                settings = settings_of(batch.fight, variant.one)
                saver.known[key] = save_profile(variant.one, ability, dc, settings, options, against)
            self.profiles.append((variant, saver.known[key]))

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
                    needed = dc - profile.bonus
                elif self._dc is not None:
                    needed = self._dc - profile.bonus
                where = where & (sum(bonuses, batch.dice.d20(profile.mode)) < needed)
            failed |= where
        return failed

    def successes(self, savers: Ints, options: RollOptions) -> Ints:
        """How many of a horde save."""
        saved = self._batch.filled(0)
        for variant, profile in self.profiles:
            if not profile.fails:
                saved += self._count(profile, savers if variant.where is None else savers * variant.where, options)
        return saved

    def _count(self, profile: SaveProfile, savers: Ints, options: RollOptions) -> Ints:
        """Without a DC a quarter save, as they do against a zone at the table."""
        batch = self._batch
        if profile.method == "dice" and profile.needed is not None:
            return batch.dice.successes(savers, true_rate(profile.needed, profile.mode) / WHOLE)
        pair = [batch.filled(roll) for roll in options.pair]
        if profile.method == "twice" and not pair:
            pair = [batch.dice.d20(profile.mode), batch.dice.d20(profile.mode)]
        share = shortcut_share(profile.method, batch.widened(savers), profile.mode, profile.needed, profile.rate, pair)
        return round_share(share, profile.rounding, ally=self._saver.one.ally).astype(batch.int_type)
