"""The panel that sets a scene: its goals, its waves, what happens in a round, and the GM's notes."""

from msgspec import Struct

from hordekeeper.fight.model.state import Fight
from hordekeeper.language.text import quoted
from hordekeeper.web.gm import in_force
from hordekeeper.web.parts.forms import Form, Input

_SECRET = Input("Secret", "secret", "tick")

_HOLD = Form("goal hold", (Input("Hold out for rounds", "{} rounds", "number", required=True), _SECRET), "Set", "Hold")
_WAVE = Form(
    "wave",
    (
        Input("How many", "{}", "number"),
        Input("Monster", '"{}"', hint="zombies", required=True),
        Input("In round", "round {}", "number", required=True),
        Input("Then every", "every {}", "number"),
        Input("Times", "x{}", "number"),
    ),
    "Plan",
    "Plan a wave",
)
_EVENT = Form(
    "round",
    (Input("In round", "{}:", "number", required=True), Input("Command", "{}", hint="reveal dragon", required=True)),
    "Plan",
    "Plan an event",
)
_NOTE = Form(
    "",
    (Input("In round", "round {}:", "number", hint="now"), Input("Note, for you alone", "note {}", required=True)),
    "Keep",
    "Keep the note",
)


class Scene(Struct, frozen=True):
    items: tuple[in_force.Item, ...]
    forms: dict[str, list[Form]]


def scene(fight: Fight) -> Scene:
    goals = [_HOLD]
    if foes := [one.name for one in fight.npcs if not one.ally]:
        goals.append(_goal("defeat", foes))
    if friends := [one.name for one in (*fight.npcs, *fight.characters) if one.ally]:
        goals.append(_goal("protect", friends))
    return Scene(in_force.items(fight), {"Goals": goals, "Waves": [_WAVE], "Events and notes": [_EVENT, _NOTE]})


def _goal(kind: str, names: list[str]) -> Form:
    count = Input("How many", "{}", "number", hint="all")
    whom = Input(f"To {kind}", "{}", "choice", choices=tuple((name, quoted(name)) for name in names))
    return Form(f"goal {kind}", (count, whom, _SECRET), "Set", kind.capitalize())
