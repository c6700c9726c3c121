"""The menu, and the two panels that only show what the table has already worded."""

from collections.abc import Mapping, Sequence

from hordekeeper.language.commands import TOPICS
from hordekeeper.language.parsing.grammar import Command
from hordekeeper.language.wording.recap import Recap, recap
from hordekeeper.table import Table

ENTRIES = (
    ("Players' screen", "panels/share", "Links for a TV or phones, and what they see."),
    ("Initiative", "panels/initiative", "Set the order of turns."),
    ("Fights", "panels/fights", "Start, save or go back to one, and keep your parties."),
    ("Forecast", "panels/forecast", "How this fight is likely to go."),
    ("Rules", "panels/rules", "The edition, and each horde setting."),
    ("Your monsters", "panels/bestiary", "Paste or drop a stat block."),
    ("Recap", "panels/recap", "The slain, XP and kills, to share."),
    ("Help", "panels/help", "Every command, with examples."),
)


def help_topics() -> Mapping[str, Sequence[Command]]:
    return TOPICS


def recap_of(table: Table) -> Recap:
    view = table.view(0)
    return recap(view.fight, view.saved.title if view.saved else "No fight yet")
