"""Sentences about effects beginning and ending."""

from hordekeeper.fight import events
from hordekeeper.fight.events import Affected, Participants
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public
from hordekeeper.language.wording.words import counted, possessive, sentences, state


def affected(event: Affected, participants: Participants) -> list[Line]:
    bearer, until = participants[event.who], ""
    if event.timer and event.timer.turns == 1:
        until = f" until the {event.timer.when} of {possessive(participants[event.timer.who].name)} next turn"
    elif event.timer:
        until = f" for {counted(event.timer.turns, 'round')}"
    return [Line(sentences(f"{bearer.name} {'are' if bearer.noun else 'is'} {state(event.effect)}{until}"))]


WORDINGS: Wordings = {
    events.Affected: Wording(affected),
    events.EffectEnded: public("{who} {who.are} no longer {effect}.")._replace(one_line=True),
    events.ImmunityOverruled: aside(
        "By the stat block, {who} cannot be {condition}. `undo` if that should hold.", offers=[Offer("Undo", "undo")]
    ),
}
