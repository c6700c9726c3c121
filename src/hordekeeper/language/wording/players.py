"""An outcome as the players are told it.

These sentences are built apart from the GM's, and only from what the table may know: never a monster's hit
points, AC, defences or tally, never the command as typed, and nothing of a hidden combatant.
"""

from collections.abc import Mapping

from hordekeeper.fight import events
from hordekeeper.fight.events import AreaResolved, Attacked, Event, Outcome, Participant, Toll
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.model.volleys import grouped
from hordekeeper.language.wording import flavour, tolls
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.templates import fill
from hordekeeper.language.wording.topics import WORDINGS, areas, attacks
from hordekeeper.language.wording.topics.effects import affected
from hordekeeper.language.wording.topics.roster import arrivals
from hordekeeper.language.wording.words import capital, counted, present, sentences, some


def for_players(outcome: Outcome, fight: Fight) -> list[Line]:
    """`fight` is the fight as it stands now: whoever is hidden now stays out of old sentences too."""
    participants = outcome.participants
    unseen = {
        who
        for who, participant in participants.items()
        if participant.hidden or (who in fight.roster and fight[who].hidden)
    }
    lines: list[Line] = []
    for event in outcome.events:
        if isinstance(event, Attacked):
            lines += map(Line, _attacked(event, participants, unseen))
        elif isinstance(event, AreaResolved):
            lines += map(Line, _blasted(event, participants, unseen, exact=fight.exact_count))
        elif unseen.isdisjoint(event.involves()) and (line := _plain(event, participants, exact=fight.exact_count)):
            lines.append(line)
    return lines


def _plain(event: Event, participants: Mapping[int, Participant], *, exact: bool) -> Line | None:
    match event:
        case events.Joined(who=(first, *_)) if participants[first].noun and not exact:
            return Line(f"A horde of {participants[first].noun} joins the fight.")
        case events.Joined():
            return Line(sentences(arrivals(event, participants)))
        case events.Damaged(toll=toll):
            return Line(sentences(*_harm(toll, participants[toll.who])))
        case events.ZoneCreated(changed=False):
            return Line(sentences(f"{areas.area_name(event.area)} takes hold"))
        case events.Affected():
            return affected(event, participants)[0]
        case events.Described():
            return flavour.described(event, participants[event.who])
        case _ if template := WORDINGS[type(event)].players:
            return Line(capital(fill(template, event, participants, exact=exact)))
        case _:
            return None


def _harm(toll: Toll, participant: Participant) -> list[str]:
    if participant.character:
        return [f"{participant.name} takes {toll.damage:,} damage", *tolls.fate(toll, participant)]
    if toll.slain:
        return [tolls.falling(toll, participant)]
    return [f"{participant.name} {'are' if participant.noun else 'is'} hit"]


def _attacked(event: Attacked, participants: Mapping[int, Participant], unseen: set[int]) -> list[str]:
    by_target, told = grouped(event.groups, lambda group: group.target), []
    for toll in event.harm:
        if toll.who in unseen or (event.amended and toll.who not in event.amended):
            continue
        participant, groups = participants[toll.who], by_target[toll.who]
        if not (hits := sum(group.hits for group in groups)):
            told.append(f"Nothing hits {participant.name}.")
        elif participant.character:
            riders = [] if event.attacker in unseen else attacks.riders(groups, toll)
            taken = f"{participant.name} takes {counted(hits, 'hit')} for {toll.damage:,} damage"
            told.append(sentences(taken, *tolls.fate(toll, participant), *riders))
        else:
            told.append(sentences(*_harm(toll, participant)))
    attacker = participants[event.attacker]
    if told and not event.amended and event.attacker not in unseen:
        told.insert(0, f"{attacker.name} {'attack' if attacker.noun else 'attacks'}!")
    return told


def _blasted(
    event: AreaResolved, participants: Mapping[int, Participant], unseen: set[int], *, exact: bool
) -> list[str]:
    told: list[str] = []
    for result in (result for result in event.results if result.toll.who not in unseen):
        participant = participants[result.toll.who]
        if event.area.caster in unseen:  # the name of its breath would give it away
            told += present(result.toll.damage and sentences(*_harm(result.toll, participant)))
            continue
        whom = some(result.caught, participant) if exact else f"the {participant.noun}"
        fate = (
            tolls.fate(result.toll, participant)
            if participant.character or (result.toll.slain and not participant.noun)
            else []
        )
        told.append(sentences(areas.caught(event, result, participant, whom, figures=participant.character), *fate))
    return told
