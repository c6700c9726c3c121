"""Sentences about a monster's traits and limited uses."""

from hordekeeper.fight import events
from hordekeeper.language.wording.templates import Wordings, aside

WORDINGS: Wordings = {
    events.LegendaryActionDue: aside("{who} may take a legendary action ({uses} a round)."),
    events.LairActionDue: aside("Initiative 20: {who.possessive} lair acts."),
    events.Recharged: aside("{who.possessive} {action} recharges on a {roll}."),
    events.NotRecharged: aside("{who.possessive} {action} does not recharge on a {roll}."),
}
