"""The panel that sets the order of turns."""

from msgspec import Struct

from hordekeeper.fight.model.state import Fight
from hordekeeper.language.text import quoted
from hordekeeper.web.parts.controls import Button, Figure


class Place(Struct, frozen=True):
    name: str
    place: int
    number: Figure
    earlier: Button


class Initiative(Struct, frozen=True):
    rows: tuple[Place, ...]
    """In the order of joining, so that no row moves while she types."""
    order: tuple[str, ...]
    start: Button | None


def initiative(fight: Fight) -> Initiative:
    order = fight.turns.order
    rows = []
    for who in sorted(order):
        one, place = fight[who], order.index(who)
        command = f"init {quoted(one.name)}"
        ahead = fight[order[max(0, place - 1)]]
        number = Figure(f"init-{who}", f"Initiative of {one.name}", command, one.initiative)
        earlier = Button("↑", f"{command} before {quoted(ahead.name)}", f"Move up {one.name}", disabled=not place)
        rows.append(Place(one.name, place + 1, number, earlier))
    start = Button(f"Start round {max(1, fight.round)}", "next", closes=True)
    return Initiative(tuple(rows), tuple(fight[who].name for who in order), None if fight.turns.running else start)
