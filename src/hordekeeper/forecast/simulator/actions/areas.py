"""A spell, a breath or a rider falling on a horde or on one creature."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from hordekeeper.fight.model.effects import Effect, Timer
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.resolving.save_profile import Portion
from hordekeeper.fight.spells.profile import disables, effects_of, is_untouched, spared_by
from hordekeeper.forecast.exact.damage import parts
from hordekeeper.forecast.exact.distribution import Ints, Mask
from hordekeeper.forecast.simulator.actions.saves import Saves
from hordekeeper.forecast.simulator.actions.weapons import survival_of
from hordekeeper.forecast.simulator.hooks import Damaged
from hordekeeper.forecast.simulator.state.batch import Batch
from hordekeeper.forecast.simulator.state.dice import Deck
from hordekeeper.forecast.simulator.state.hit_points import AreaDamage, Single, SurvivalRoll
from hordekeeper.forecast.simulator.state.removal import set_aside
from hordekeeper.forecast.simulator.state.tracked import Tracked
from hordekeeper.forecast.simulator.state.units import Unit, Variant, changes_rolls
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import Defences


class Blast:
    """One casting. Its damage is rolled once for all whom it catches."""

    def __init__(self, batch: Batch, area: Area) -> None:
        self._batch, self._area, self._spell = batch, area, area.spell
        self._cuts = [batch.dice.cut() for _ in area.spell.damage.parts] if area.spell.damage else []

    def on(self, target: Unit, among: Mask, caught: int) -> None:
        """`caught` is the most of a horde that it catches."""
        if is_untouched(self._spell, target.one):
            return
        if isinstance(target.hit_points, Single):
            self._on_single(target, target.hit_points, among & target.standing)
        else:
            self._on_horde(target, among, caught)

    def _on_single(self, target: Unit, hit_points: Single, among: Mask) -> None:
        batch, spell, saves = self._batch, self._spell, self._saves(target)
        failed = hurt = among
        if spell.most_hp:  # a power word works on the weak, and deals its damage to any other
            failed = among & (hit_points.hp <= spell.most_hp)
            hurt = among ^ failed
            if spell.kills:
                batch.deal(Damaged(target, hit_points.hp * failed, Damage(), failed))
        elif saves:
            failed = saves.failures(among)
            for hook in batch.hooks["after_save"]:
                failed = hook(target, failed)
        if spell.damage:
            on_fail, on_save = self._damage(target, spell.damage, saves)
            amount = on_fail * failed + on_save * (among ^ failed) if saves else on_fail * hurt
            survival = self._survival(target, spell.damage)
            batch.deal(Damaged(target, amount, spell.damage, among), survival(amount) if survival else None)
        if (spell.condition or spell.effect or spell.removes) and not spared_by(spell, target.one):
            for effect in passing_effects(batch, self._area, target):
                batch.give(target, effect, failed & target.standing)

    def _on_horde(self, target: Unit, among: Mask, most: int) -> None:
        batch, spell, hit_points = self._batch, self._spell, target.hit_points
        assert not isinstance(hit_points, Single)
        before = hit_points.count
        caught = np.minimum(before, batch.filled(min(most, int(before.max())))) * among
        widest = int(caught.max())
        if not widest:
            return
        batch.spend(10 + widest if isinstance(hit_points, Tracked) else 10)
        saves = self._saves(target)
        saved = saves.successes(caught) if saves else batch.filled(0)
        failed = caught - saved
        if spell.damage:
            on_fail, on_save = self._damage(target, spell.damage, saves)
            hit_points.take_area(AreaDamage(failed, on_fail, saved, on_save), self._survival(target, spell.damage))
            if batch.hooks["after_damage"]:
                batch.tell_damage(Damaged(target, on_fail * (failed > 0), spell.damage, among))
        if spell.removes and disables(spell, target.one):
            leaving = (failed - (before - hit_points.count)).clip(0)
            set_aside(batch, target, leaving, self._area.caster if spell.concentration else None)

    def _survival(self, target: Unit, damage: Damage) -> SurvivalRoll | None:
        save = survival_of(target, damage)
        return None if save is None else lambda amount: self._batch.dice.d20() >= save.needed(amount)

    def _saves(self, target: Unit) -> Saves | None:
        area = self._area
        if not area.spell.save or area.heroic:
            return None
        return Saves(self._batch, target, area)

    def _damage(self, target: Unit, damage: Damage, saves: Saves | None) -> tuple[Ints, Ints]:
        """What a failure takes, and what a success does."""
        on_fail, on_save = self._batch.filled(0), self._batch.filled(0)
        for variant, failing, saving in _portions(target, saves):
            for decks, cut in zip(self._decks(damage, variant.defences), self._cuts, strict=False):
                for total, portion in ((on_fail, failing), (on_save, saving)):
                    if portion != "none":
                        rolled = decks[portion][cut]
                        total += rolled if variant.where is None else rolled * variant.where
        return on_fail, on_save

    def _decks(self, damage: Damage, defences: Defences) -> list[dict[Portion, Deck]]:
        dice = self._batch.dice

        def make() -> list[dict[Portion, Deck]]:
            rolls = parts(damage, defences)
            return [
                {"full": dice.deck(full, chances), "half": dice.deck(half, chances)} for chances, full, half in rolls
            ]

        return dice.kept(("area", damage, defences), make)


def passing_effects(batch: Batch, area: Area, bearer: Unit) -> list[Effect]:
    """What a failure gives. One that nothing would end lasts a turn, as its bearer breaks free."""
    key = "effects", area
    if key not in bearer.known:
        effects = filter(changes_rolls, effects_of(batch.fight, area, bearer.id))
        bearer.known[key] = [_passing(effect, batch.fight.turn_of(bearer.id)) for effect in effects]
    found: list[Effect] = bearer.known[key]
    return found


def _passing(effect: Effect, turn: int) -> Effect:
    if effect.timer or effect.save_ends or effect.caster:
        return replace(effect, source="")
    return Effect(effect.name, Timer(turn, "end"))


def _portions(target: Unit, saves: Saves | None) -> Iterator[tuple[Variant, Portion, Portion]]:
    if saves:
        return ((variant, profile.on_fail, profile.on_save) for variant, profile in saves.profiles)
    return ((variant, "full", "none") for variant in target.variants)
