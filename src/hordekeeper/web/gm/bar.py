"""The top bar: the fight's name, the round, undo and the next turn."""

from msgspec import Struct

from hordekeeper.table import View
from hordekeeper.web.parts.controls import Button


class Status(Struct, frozen=True):
    title: str
    round: int
    acting: str
    undo: Button
    redo: Button
    next_turn: Button | None


def status(view: View) -> Status:
    return Status(
        title=view.saved.title if view.saved else "Hordekeeper",
        round=view.fight.round,
        acting=view.fight.acting.name if view.fight.acting else "",
        undo=Button("Undo", "undo", name="Undo", disabled=not view.can_undo),
        redo=Button("Redo", "redo", name="Redo", disabled=not view.can_redo),
        next_turn=Button("Next", "next", name="Next turn") if view.fight.turns.running else None,
    )
