"""Areas that last, and bite once in each of a horde's turns."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.spell import Lingering
from hordekeeper.fight import events
from hordekeeper.fight.actions.effects import concentrate, end_effects, end_unsustained_effects
from hordekeeper.fight.events import ZoneCreated
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.records import Area, Zone
from hordekeeper.fight.resolving.areas import AreaTarget, resolve_area
from hordekeeper.fight.resolving.saves import lacks_dc, require_dc
from hordekeeper.fight.step import Step
from hordekeeper.rules import limits
from hordekeeper.rules.effects import CONCENTRATING


def timing(area: Area) -> Lingering:
    """A spell that the bestiary does not know as a zone acts at the start of the turn."""
    return area.spell.lingers or Lingering()


def on_later_turns(area: Area) -> Area:
    """Some zones allow a save only when they are cast."""
    return area if timing(area).save else replace(area, spell=replace(area.spell, save=None))


class CreateZone(Struct, frozen=True):
    """Said again of a zone that stands, it changes that zone's figures and is no new casting."""

    area: Area
    horde: Horde

    def play(self, step: Step) -> None:
        area, horde = self.area, self.horde.id
        same = [zone for zone in step.fight.zones if _same_casting(zone.area, area)]
        if same and area.caster is None:
            area = replace(area, caster=same[0].area.caster, dc=area.dc or same[0].area.dc)
        if area.spell.save and not area.heroic:
            require_dc(step, self.horde, area.dc, area.options)
        if area.caster and area.spell.concentration and all(zone.area.caster is None for zone in same):
            concentrate(step, area.caster)
            # Ending the caster's last spell may have merged this very detachment.
            horde = horde if horde in step.fight.roster else step.before.turn_of(horde)
        others = tuple(zone for zone in step.fight.zones if zone not in same or zone.horde != horde)
        limits.PENDING.check(len(others) + 1)
        changed = len(others) < len(step.fight.zones)
        step.change(zones=(*others, Zone(area, horde)))
        step.tell(ZoneCreated(area, horde, timing(area).when, changed))
        if timing(area).on_cast and not changed and step.fight[horde].standing:
            resolve_area(step, area, (AreaTarget(horde),))


def _same_casting(old: Area, new: Area) -> bool:
    return old.spell.name == new.spell.name and (old.caster == new.caster or None in (old.caster, new.caster))


class EndZones(Struct, frozen=True):
    zones: tuple[Zone, ...]

    def play(self, step: Step) -> None:
        step.change(zones=tuple(zone for zone in step.fight.zones if zone not in self.zones))
        for zone in self.zones:
            step.tell(
                events.ZoneEnded(
                    (
                        zone.horde,
                        *filter(None, [zone.area.caster]),
                    ),
                    zone.area.spell.name,
                )
            )
        for caster in {zone.area.caster for zone in self.zones if zone.area.spell.concentration}:
            if caster and all(zone.area.caster != caster for zone in step.fight.zones):
                end_effects(step, caster, lambda effect: effect.name == CONCENTRATING)


def trigger_zones(step: Step, turn: int, when: Literal["start", "end"]) -> None:
    """Settle the zones of the horde whose turn is starting or ending, and those of its detachments."""
    end_unsustained_effects(step)
    for zone in step.fight.zones:
        area, horde = on_later_turns(zone.area), step.fight.horde(zone.horde)
        if step.fight.turn_of(horde.id) != turn or timing(area).when != when or not horde.standing:
            continue
        if area.spell.save and lacks_dc(step, horde, area.dc, area.options):
            # The horde has changed its method since the casting, and the turn must still go on.
            area = replace(area, options=replace(area.options, method="quarter"))
            step.tell(events.ZoneLacksDc(area.spell.name))
        resolve_area(step, area, (AreaTarget(horde.id),))


RULE = Rule(
    "Zones",
    lambda fight: bool(fight.zones),
    turn_starts=lambda step, who: trigger_zones(step, who, "start"),
    turn_ends=lambda step, who: trigger_zones(step, who, "end"),
)
