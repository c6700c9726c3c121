"""Spells and zones falling on a horde, in every fight at once."""

from typing import NamedTuple

import numpy as np

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.mechanics.zones import on_later_turns, timing
from hordekeeper.fight.model.combatants import Casting, Character, Horde
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.model.state import Fight, Zone
from hordekeeper.fight.resolving.areas import spared_by
from hordekeeper.fight.resolving.saves import save_mode
from hordekeeper.forecast.attacks import quarry
from hordekeeper.forecast.blows import best_roll
from hordekeeper.forecast.bodies import Burn, Mask, Tracked
from hordekeeper.forecast.distribution import Wholes
from hordekeeper.forecast.field import Field
from hordekeeper.forecast.landing import fortitude
from hordekeeper.rules.defences import defend
from hordekeeper.rules.effects import fortitude_dc
from hordekeeper.rules.settings import Method, Settings
from hordekeeper.rules.successes import (
    WHOLE,
    RollMode,
    needed_to_save,
    quarter_rate,
    round_share,
    save_method,
    shortcut_share,
    true_rate,
)


def disables(spell: Spell, horde: Horde) -> bool:
    return spell.removes and not spell.hit_point_pool and not spared_by(spell, horde)


def hurts(spell: Spell, horde: Horde) -> bool:
    if not spell.damage or spell.hit_point_pool or (spell.only_types and spared_by(spell, horde)):
        return False
    return defend(best_roll(spell.damage), horde.defences).dealt > 0


class Save(NamedTuple):
    """A horde's saving throw against one area."""

    method: Method
    mode: RollMode
    needed: int | None
    rate: int

    @classmethod
    def against(cls, area: Area, horde: Horde, settings: Settings) -> "Save | None":
        """None where all fail without a roll. Without a DC, a quarter save, as they do against a zone at the table."""
        ability = area.spell.save
        if not ability or area.heroic or any(ability in modifier.fails for _, modifier in horde.modifiers()):
            return None
        mode, bonus, _ = save_mode(horde, ability, area.options, spell=area.spell.is_spell)
        needed = None if area.dc is None else needed_to_save(area.dc, horde.block.saves[ability] + bonus)
        rate = quarter_rate(mode, settings, attack=False, bonus=bonus)
        return cls(save_method(area.options.method or settings.rolls), mode, needed, rate)


class Blast:
    """One area on one horde."""

    def __init__(self, fight: Fight, area: Area, horde: Horde) -> None:
        self._area, self._horde, self._settings = area, horde, fight.settings_of(horde)
        self._save = Save.against(area, horde, self._settings)
        self._damage = area.spell.damage if hurts(area.spell, horde) else None
        self._fortitude = fortitude(fight, horde, self._damage) if self._damage else None
        self._disables = disables(area.spell, horde)

    def play(self, field: Field, among: Mask) -> None:
        body = field.horde(self._horde.id)
        before = body.count
        caught = before.clip(max=min(self._area.caught, int(before.max()))) * among
        width = int(caught.max())
        if not width:
            return
        field.spend(10 + 6 * width * isinstance(body, Tracked))
        saved = self._saves(field, caught)
        if self._damage:
            on_fail, on_save = field.filled(0), field.filled(0)
            for full, halved in field.luck.bag.area(self._damage, self._horde.defences, field.spend):
                throws = field.luck.throw(field.size)
                on_fail, on_save = on_fail + full.take(throws), on_save + halved.take(throws) * self._area.spell.half
            burn = Burn(caught - saved, on_fail, saved, on_save)
            if isinstance(body, Tracked) and self._fortitude is not None:
                saves = field.luck.d20(field.size * width).reshape(-1, width) + self._fortitude
                body.burn(burn, (saves >= fortitude_dc(on_fail)[:, None], saves >= fortitude_dc(on_save)[:, None]))
            else:
                body.burn(burn)
        if self._disables:
            body.remove(np.maximum(0, caught - saved - (before - body.count)))

    def _saves(self, field: Field, caught: Wholes) -> Wholes:
        if not self._save:
            return field.filled(0)
        (method, mode, needed, rate), options = self._save, self._area.options
        if method == "dice" and needed is not None:
            return field.luck.successes(caught, true_rate(needed, mode) / WHOLE)
        pair = [field.filled(roll) for roll in options.pair]
        pair = pair or [field.luck.d20(field.size, mode) for _ in range(2 * (method == "twice"))]
        share = shortcut_share(method, caught, mode, needed, rate, pair)
        return round_share(share, options.rounding or self._settings.rounding, ally=self._horde.ally)


class Bite:
    """A zone, which lasts while its caster stands. One that is yet to be cast bites only where it has been."""

    def __init__(self, fight: Fight, zone: Zone, *, raised: bool) -> None:
        area = on_later_turns(zone.area)
        self.turn, self.when, self._raised = fight.turn_of(zone.horde), timing(area).when, raised
        self._holder = area.caster if area.spell.concentration else None
        self._blast = Blast(fight, area, fight.horde(zone.horde))

    def raise_in(self, field: Field, among: Mask) -> None:
        field.counters[self] = field.counters.get(self, field.filled(0)) + among

    def play(self, field: Field, among: Mask) -> None:
        if not self._raised:
            if self not in field.counters:
                return
            among = among & (field.counters[self] > 0)
        self._blast.play(field, among & field.bodies[self._holder].standing if self._holder else among)


class Casts:
    """One spell of a character's budget, spent on the first horde that it can harm."""

    def __init__(self, fight: Fight, caster: Character, casting: Casting) -> None:
        spell, self._times = casting.spell, casting.times
        area = Area(spell, fight.caught_by(spell), caster.dc, caster=caster.id)
        foes = (fight[who] for who in quarry(fight))
        hordes = [one for one in foes if isinstance(one, Horde) and (hurts(spell, one) or disables(spell, one))]
        self._hordes = [horde.id for horde in hordes]
        at_once = not spell.lingers or spell.lingers.on_cast
        self._blasts = {horde.id: Blast(fight, area, horde) for horde in hordes if at_once}
        self.zones = {horde.id: Bite(fight, Zone(area, horde.id), raised=False) for horde in hordes if spell.lingers}

    def play(self, field: Field, acting: Mask) -> Mask:
        """Return the fights in which the caster still has its action."""
        spent = field.counters.get(self, field.filled(0))
        for who, among in field.first_standing(self._hordes, acting & (spent < self._times)):
            if who in self._blasts:
                self._blasts[who].play(field, among)
            if who in self.zones:
                self.zones[who].raise_in(field, among)
            spent, acting = spent + among, acting ^ among
        field.counters[self] = spent
        return acting
