"""What is in force or still to come: goals, zones, lines, waves, events and notes."""

from collections.abc import Iterator

from msgspec import Struct

from hordekeeper.fight.model.records import Zone
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.matching import listed
from hordekeeper.language.text import quoted
from hordekeeper.language.wording.set_pieces import Plan, plans
from hordekeeper.language.wording.words import present
from hordekeeper.language.wording.zones import zone_line
from hordekeeper.web.parts.controls import Button


class Item(Struct, frozen=True):
    kind: str
    title: str
    detail: str
    end: Button


def items(fight: Fight) -> tuple[Item, ...]:
    planned = [_plan(plan) for plan in plans(fight)]
    goals = [item for item in planned if item.kind == "goal"]
    to_come = [item for item in planned if item.kind != "goal"]
    return (*goals, *(_zone(fight, zone) for zone in fight.zones), *to_come, *_lines(fight))


def _item(kind: str, title: str, detail: str, command: str) -> Item:
    return Item(kind, title, detail, Button("✕", command, name=f"Call off {title} {detail}".strip()))


def _plan(plan: Plan) -> Item:
    detail = ", ".join(present(plan.detail, plan.result))
    if plan.kind == "event" and plan.title.startswith("note "):
        return _item("note", plan.title.removeprefix("note "), detail, plan.cancel)
    return _item(plan.kind, plan.title, detail, plan.cancel)


def _zone(fight: Fight, zone: Zone) -> Item:
    name, caster = zone.area.spell.name, fight.roster.get(zone.area.caster or 0)
    command = f"zone {quoted(name)} off" + (f" by {quoted(caster.name)}" if caster else "")
    return _item("zone", name, zone_line(fight, zone).removeprefix(name).strip(), command)


def _lines(fight: Fight) -> Iterator[Item]:
    if fight.front:
        yield _item("front", listed(fight[who].name for who in fight.front), "", "front off")
    for one in fight.npcs:
        if one.front:
            names = listed(fight[who].name for who in one.front)
            yield _item("front", one.name, f"against {names}", f"{quoted(one.name)}: front off")
    if fight.reach:
        yield _item("reach", f"{fight.reach} attackers", "on each target", "reach off")
