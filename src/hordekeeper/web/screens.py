"""The two screens, each as a frame of named regions of HTML."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.table import Reply, View
from hordekeeper.table.audience import public
from hordekeeper.web import players
from hordekeeper.web.gm import bar, cards, editor, in_force, log, pad, result, roster, start, verbs
from hordekeeper.web.rendering import draw

_START = "start"


class Frame(Struct, frozen=True):
    regions: dict[str, str]
    under_way: bool
    """Whether a foe is standing."""
    revision: int | None = None
    fight: int | None = None
    staged: tuple[str, ...] = ()
    """The cards that the middle of the GM's screen shows while nobody is chosen."""
    turn: int | None = None
    """Whose turn it is. What the GM has chosen is let go when this changes."""
    starting: bool = False
    """Whether the fight has no monster yet."""

    def since(self, shown: "Frame") -> "Frame":
        """With only the regions that differ from those of an earlier frame."""
        changed = {name: html for name, html in self.regions.items() if shown.regions.get(name) != html}
        return replace(self, regions=changed)


def gm_frame(view: View) -> Frame:
    """It holds every combatant's card and editor, so that choosing one asks nothing of the table."""
    fight = view.fight
    regions = {
        "status": draw("gm/status", bar.status(view)),
        "list": "".join(draw("gm/row", row) for row in roster.rows(fight)),
        "in-force": draw("gm/in_force", in_force.items(fight)),
        "latest": draw("gm/result", result.latest(view)),
        "log": "".join(draw("gm/log_entry", entry) for entry in log.entries(view)),
        "chips": "".join(draw("gm/chips", page) for page in pad.pages(view)),
        _START: draw("gm/start", start.first_screen()),
    }
    for one in fight.combatants:
        regions |= {card.heading.target.card: draw(card.template, card) for card in cards.cards(fight, one)}
        regions[f"edit-{one.id}"] = draw("panels/editor", editor.editor(one))
    staged = cards.staged(fight)
    return Frame(
        regions,
        under_way=bool(fight.foes),
        revision=view.revision,
        fight=view.saved.id if view.saved else None,
        staged=tuple(map(verbs.card_name, staged)) or (_START,),
        turn=fight.turns.current,
        starting=not staged,
    )


def reply_region(reply: Reply) -> str:
    """The answer to a command that leaves no entry in the log."""
    return draw("gm/result", result.answer(reply))


def players_frame(view: View) -> Frame:
    screen = players.screen(public(view))
    regions = {name: draw(f"players/{name}", screen) for name in ("heading", "field", "news", "side")}
    return Frame(regions, screen.under_way)
