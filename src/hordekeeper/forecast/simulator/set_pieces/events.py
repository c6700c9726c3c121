"""Scheduled events. Each makes the changes that it made in its rehearsal; whom it brings comes as a wave."""

from msgspec.structs import replace

from hordekeeper.fight.model.combatants import Combatant, Horde, Monster
from hordekeeper.forecast.simulator.hooks import Damaged, Rule
from hordekeeper.forecast.simulator.rules import dying, zones
from hordekeeper.forecast.simulator.set_pieces import morale
from hordekeeper.forecast.simulator.state.batch import Batch, as_timed, lasting_only
from hordekeeper.forecast.simulator.state.hit_points import Single
from hordekeeper.forecast.simulator.state.removal import remove
from hordekeeper.forecast.simulator.state.units import Unit
from hordekeeper.forecast.tactics.events import Rehearsed
from hordekeeper.forecast.tactics.targeting import can_end
from hordekeeper.rules.damage import Damage


class Events(Rule):
    plays = ("Events",)

    @staticmethod
    def in_play(batch: Batch) -> bool:
        return bool(batch.tactics.staging.events)

    def round_starts(self) -> None:
        batch = self.batch
        for event in batch.tactics.staging.events:
            if event.round == batch.round:
                self._carry_out(event)

    def _carry_out(self, event: Rehearsed) -> None:
        batch, before, after = self.batch, event.before, event.after
        batch.tactics = batch.tactics.after(event)
        if after.reach != before.reach:
            batch.versions = [replace(version, reach=after.reach) for version in batch.versions]
        for who, unit in batch.units.items():
            was, now = before.roster.get(who), after.roster.get(who)
            if was is not now:
                unit.become(lasting_only(batch.fight[who]))
                self._change_effects(unit, was, now)
                if was:
                    self._take_away(unit, was, now)
        for who, change in event.hp_changes.items():
            self._change_hp(batch.units[who], change)
        for who, dc in event.morale.items():
            morale.check(batch, batch.units[who], dc, batch.going)
        for zone in (zone for zone in before.zones if zone not in after.zones):
            zones.lift(batch, zone)
        for zone in (zone for zone in after.zones if zone not in before.zones):
            zones.put_up(batch, zone)

    def _change_effects(self, unit: Unit, was: Combatant | None, now: Combatant | None) -> None:
        had, has = was.effects if was else (), now.effects if now else ()
        ended = {effect.name for effect in had} - {effect.name for effect in has}
        for effect in [effect for effect in unit.effects if effect.name in ended]:
            unit.end_effect(effect, self.batch.going)
        for effect in has:
            if effect not in had and can_end(effect):
                self.batch.give(unit, as_timed(self.batch.fight, effect), self.batch.going)

    def _take_away(self, unit: Unit, was: Combatant, now: Combatant | None) -> None:
        """One who leaves in the rehearsal leaves in every fight, and a horde that shrinks loses as many."""
        batch, count = self.batch, unit.hit_points.count * self.batch.going
        is_gone = now is None or (now.removed if isinstance(now, Monster) else isinstance(now, Horde) and not now.count)
        if is_gone and was.standing:
            remove(batch, unit, count)
        elif isinstance(was, Horde) and isinstance(now, Horde) and now.count < was.count:
            remove(batch, unit, count.clip(max=was.count - now.count))

    def _change_hp(self, unit: Unit, change: int) -> None:
        batch, hit_points = self.batch, unit.hit_points
        assert isinstance(hit_points, Single)
        assert not isinstance(unit.one, Horde)
        hit_points.most = max(hit_points.most, unit.one.max_hp or 0)
        amount = batch.only(batch.going, min(abs(change), max(hit_points.most, int(hit_points.hp.max()))))
        if change < 0:
            batch.deal(Damaged(unit, amount * unit.standing, Damage(), unit.standing))
        else:
            dying.heal(batch, unit, amount if unit.one.ally else amount * unit.standing)
