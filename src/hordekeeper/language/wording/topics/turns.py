"""Sentences about initiative, turns and rounds."""

from hordekeeper.fight import events
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public

WORDINGS: Wordings = {
    events.InitiativeSet: Wording("{who} act{who.s} on {initiative}.", one_line=True),
    events.InitiativeRolled: Wording(
        "{who} roll{who.s} {initiative} for initiative ({roll}{bonus:+}).", tone="aside", one_line=True
    ),
    events.Reordered: Wording("{who} now act{who.s} {side} {other}."),
    events.RoundEndMoved: aside("This attack is still part of round {round}, which now ends after it."),
    events.RoundStarted: public("Round {round} begins."),
    events.TurnStarted: public("{who.possessive} turn."),
    events.Idled: public("{who} make no attack."),
}
