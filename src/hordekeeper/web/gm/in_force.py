"""What is in force or still to come: goals, zones, waves, events and lines."""

from msgspec import Struct

from hordekeeper.fight.model.state import Fight
from hordekeeper.language.text import quoted
from hordekeeper.web.controls import Button


class Item(Struct, frozen=True):
    title: str
    detail: str
    end: Button


def items(fight: Fight) -> tuple[Item, ...]:
    found = []
    for zone in fight.zones:
        spell = zone.area.spell
        by = f" by {quoted(fight[zone.area.caster].name)}" if zone.area.caster else ""
        found.append(_item(spell.name, f"catches {zone.area.caught}", f"zone {quoted(spell.name)} off{by}"))
    for wave in fight.waves:
        found.append(_item(f"{wave.count:,} {fight.horde(wave.horde).noun}", wave.schedule, "wave off"))
    if fight.reach:
        found.append(_item(f"Reach {fight.reach}", "on each target", "reach off"))
    return tuple(found)


def _item(title: str, detail: str, command: str) -> Item:
    return Item(title, detail, Button("✕", command, name=f"Call off {title} {detail}"))
