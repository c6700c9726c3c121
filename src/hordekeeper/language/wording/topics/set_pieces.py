"""Sentences about waves, morale and the end of the fight."""

from hordekeeper.fight import events
from hordekeeper.language.wording.line import Offer
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public

WORDINGS: Wordings = {
    events.WavePlanned: Wording("{some} will arrive {schedule}."),
    events.WaveArrived: Wording("A wave of {some} arrives, making {total:,}.", "A wave of {some.vague} arrives!"),
    events.WavesCancelled: Wording("No more waves will come."),
    events.AtHalfStrength: aside("{who} are at half strength. Do they hold? If they flee, `remove all`."),
    events.LeaderFell: aside("The horde has lost {who}. Does it hold? If it flees, `remove all`."),
    events.NoFoesLeft: Wording(
        "No enemy is left standing. `recap` sums up the fight.", offers=[Offer("Recap", "recap")]
    ),
    events.PartyDown: public("The whole party is down."),
}
