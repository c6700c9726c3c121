"""Sentences about combatants joining, changing and leaving."""

from hordekeeper.fight import events
from hordekeeper.fight.events import Described, Joined, Participants
from hordekeeper.language.matching import listed
from hordekeeper.language.wording import flavour
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public
from hordekeeper.language.wording.words import sentences, some


def arrivals(event: Joined, participants: Participants) -> str:
    first = participants[event.who[0]]
    names = some(event.count, first) if first.noun else listed((participants[who].name for who in event.who), most=6)
    return f"{names} {'joins' if event.count == 1 else 'join'} the fight"


def _joined(event: Joined, participants: Participants) -> list[Line]:
    source = {"own": "your bestiary", "homebrew": "homebrew"}.get(event.source, f"{event.source} SRD")
    figures = f"{event.hp:,} hp"
    if event.hp_each != event.hp:
        figures += f", rounded to {event.hp_each:,}"
    if event.ac is not None:
        figures += f", AC {event.ac}"
    unseen = ", unseen by the players" if participants[event.who[0]].hidden else ""
    return [Line(sentences(f"{arrivals(event, participants)}{unseen}: {event.block} ({source}), {figures}"))]


def _character_added(event: events.CharacterAdded, participants: Participants) -> list[Line]:
    fields = f" ({event.fields})" if event.fields else ""
    return [Line(sentences(f"{participants[event.who].name} joins the party{fields}"))]


def _described(event: Described, participants: Participants) -> list[Line]:
    return [flavour.described(event, participants[event.who])]


WORDINGS: Wordings = {
    events.StandBy: aside(
        "{who} can be attacked, but take{who.s} no turn.", [Offer("Let them fight", "set {who.quoted} bystander off")]
    ),
    events.Joined: Wording(_joined),
    events.Described: Wording(_described),
    events.CharacterAdded: Wording(_character_added, "{who} joins the party."),
    events.FieldsSet: Wording("{who}: {fields}."),
    events.Renamed: Wording("{old_name} {who.are} now called {who}."),
    events.MaximumRaised: aside(
        "That is above the old maximum of {old_maximum:,}, so it is the new maximum too.",
        offers=[Offer("Undo", "undo")],
    ),
    events.Deleted: Wording("Deleted from the fight: {who}."),
    events.Hidden: Wording("{who} {who.are} hidden from the players."),
    events.Revealed: Wording("The players can now see {who}.", "{who} appear{who.s}!"),
    events.ShortRested: Wording("A short rest for {who}. Enter their hit dice with `heal`.", "A short rest for {who}."),
    events.Rested: public("A long rest restores {who}."),
    events.AddedAgain: aside("That is a second horde. To swell {who} instead, `undo` and `reinforce {count}`."),
    events.HordesMixed: aside("The rules advise one kind of monster to a battle, told apart by description."),
    events.TraitIgnored: aside("{trait} is ignored while the horde is pooled."),
    events.NameGuessed: aside("If “{typed}” is a monster of your own, `undo` and add `homebrew`."),
}
