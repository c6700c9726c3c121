"""The menu, and the two panels that only show what the table has already worded."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from hordekeeper.language.commands import TOPICS
from hordekeeper.language.parsing.grammar import Command
from hordekeeper.language.wording.recap import Recap, recap
from hordekeeper.table import Table
from hordekeeper.table.audience import recap_for_chat
from hordekeeper.web.parts.controls import Button

ENTRIES = (
    ("Players' screen", "panels/share", "Links for a TV or phones, and what they see."),
    ("Initiative", "panels/initiative", "Set the order of turns."),
    ("Scene", "panels/scene", "Goals, waves, events and your notes."),
    ("Fights", "panels/fights", "Start, save or go back to one, and keep your parties."),
    ("Forecast", "panels/forecast", "How this fight is likely to go."),
    ("Rules", "panels/rules", "The edition, and each horde setting."),
    ("Your monsters", "panels/bestiary", "Paste or drop a stat block."),
    ("Recap", "panels/recap", "The slain, XP and kills, to share."),
    ("Help", "panels/help", "Every command, with examples."),
)


def help_topics() -> Mapping[str, Sequence[Command]]:
    return TOPICS


class RecapView(Struct, frozen=True):
    recap: Recap
    for_chat: str
    """As the players may know it."""
    most_kills: int
    buttons: tuple[Button, ...]


def recap_of(table: Table) -> RecapView:
    view = table.view(0)
    summary = recap(view.fight, view.title, for_gm=True)
    most_kills = max((slain for _, slain in summary.kills), default=0)
    buttons = (Button("Start the next fight", "fight new", closes=True),) if summary.outcome else ()
    return RecapView(summary, recap_for_chat(view), most_kills, buttons)
