"""Sentences about goals, waves, scheduled commands, notes, morale and the party."""

from hordekeeper.fight import events
from hordekeeper.fight.events import Participants
from hordekeeper.fight.model.set_pieces import Goal
from hordekeeper.language.matching import listed
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.rolls import saves_working
from hordekeeper.language.wording.set_pieces import goal_title
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public
from hordekeeper.language.wording.tolls import of_members
from hordekeeper.language.wording.words import present, remaining, sentences, some

_RECAP = Offer("Recap", "recap")


def _title(goal: Goal, participants: Participants) -> str:
    title = goal_title(goal, [participants[who] for who in goal.who])
    return title[0].lower() + title[1:]


def goal_set(event: events.GoalSet, participants: Participants) -> list[Line]:
    kind = "Secret goal" if event.goal.secret else "Goal"
    either = "any one goal wins the fight" if event.alternative else None
    return [Line(sentences(f"{kind}: {_title(event.goal, participants)}", either))]


def _goal_dropped(event: events.GoalDropped, participants: Participants) -> list[Line]:
    return [Line(f"It is no longer a goal to {_title(event.goal, participants)}.")]


def goal_decided(event: events.GoalDecided, participants: Participants) -> list[Line]:
    text = f"The fight is {event.goal.decides}: the goal was to {_title(event.goal, participants)}."
    return [Line(text, offers=(_RECAP,))]


def _morale_checked(event: events.MoraleChecked, participants: Participants) -> list[Line]:
    one, saves = of_members(participants[event.who], event.members), event.saves
    working = f"DC {saves.dc} Wisdom: {saves_working(saves.rolls, saves.saved, saves.reasons)}"
    if not one.noun:
        return [Line(f"{one.name} {'flees' if event.count else 'holds'}.", (working,))]
    if not event.count:
        return [Line(f"{one.name} hold, and none flees.", (working,))]
    fled = f"{some(event.count, one)} {'flees' if event.count == 1 else 'flee'}"
    return [Line(sentences(fled, remaining(event.left)), (working,))]


def _party_taken(event: events.PartyTaken, participants: Participants) -> list[Line]:
    if not event.who:
        return [Line(f"{event.name or 'A new party'} has nobody yet. Say `pc Ana hp 44 ac 18`.")]
    wounds = {who: f" ({hp:,} of {max_hp:,} hp)" for who, hp, max_hp in event.wounds}
    names = listed(participants[who].name + wounds.get(who, "") for who in event.who)
    text = f"This fight takes {event.name or 'the party'} as its last fight left it: {names}."
    keeping = f"in place of {listed(event.replaced)}; to keep the old characters, say `undo` and then `party save`"
    kept = listed(f"{effect} on {participants[who].name}" for who, effect in event.kept)
    return [Line(text, present(keeping if event.replaced else None, kept and f"kept, as set up here: {kept}"))]


def _notes_dropped(event: events.NotesDropped, participants: Participants) -> list[Line]:
    return [Line("The note is struck out." if event.count == 1 else f"All {event.count} notes are struck out.")]


WORDINGS: Wordings = {
    events.GoalSet: Wording(goal_set),
    events.GoalDropped: Wording(_goal_dropped),
    events.GoalDecided: Wording(goal_decided),
    events.GoalRemains: Wording(
        "No enemy is left standing, but the goal is still to be reached.", offers=[Offer("End the round", "end round")]
    ),
    events.NoFoesLeft: Wording("No enemy is left standing. `recap` sums up the fight.", offers=[_RECAP]),
    events.PartyDown: public("The whole party is down.")._replace(offers=[_RECAP]),
    events.WavePlanned: Wording("{some} will arrive {schedule}."),
    events.WaveArrived: Wording("A wave of {some} arrives, making {total:,}.", "A wave of {some.vague} arrives!"),
    events.WaveCutShort: aside("The horde is at its limit, so {some} of that wave never come."),
    events.LeaderArrived: Wording("{who} arrives.", "{who} arrives!"),
    events.WaveCancelled: Wording("Called off: {some} {schedule}."),
    events.WavesCancelled: Wording("No more waves will come."),
    events.Scheduled: Wording("As round {round} begins: `{command}`"),
    events.EventCancelled: Wording("Called off: `{command}` in round {round}."),
    events.EventFailed: aside("`{command}` was due now, but could not be carried out. {reason}"),
    events.Noted: aside("Note: {text}"),
    events.NotesDropped: Wording(_notes_dropped),
    events.AtHalfStrength: aside(
        "{who} are at half strength. Do they hold? `morale` finds out.",
        offers=[Offer("Check morale", "morale {who.quoted}")],
    ),
    events.LeaderFell: aside(
        "The horde has lost {who}. Does it hold? `morale all` finds out.", offers=[Offer("Check morale", "morale all")]
    ),
    events.MoraleChecked: Wording(_morale_checked),
    events.Fearless: Wording("{who} cannot be frightened, and hold{who.s}.", "{who} hold{who.s}."),
    events.CannotFlee: Wording("{who} {who.are} incapacitated, and cannot flee."),
    events.PartyTaken: Wording(_party_taken),
}
