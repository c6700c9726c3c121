"""Sentences about waves, morale and the end of the fight."""

from hordekeeper.fight import events
from hordekeeper.fight.events import Participants
from hordekeeper.language.matching import listed
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public


def _party_taken(event: events.PartyTaken, participants: Participants) -> list[Line]:
    party = event.name or "the party"
    if not event.who:
        return [Line(f"{event.name or 'A new party'} has nobody yet. Say `pc Ana hp 44 ac 18`.")]
    wounds = {who: f" ({hp:,} of {max_hp:,} hp)" for who, hp, max_hp in event.wounds}
    names = listed(participants[who].name + wounds.get(who, "") for who in event.who)
    return [Line(f"This fight takes {party} as its last fight left it: {names}.")]


WORDINGS: Wordings = {
    events.PartyTaken: Wording(_party_taken),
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
