"""An outcome as the GM is told it."""

from collections.abc import Mapping
from itertools import groupby
from typing import assert_never

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.events import Affected, AnyEvent, Joined, Note, Outcome, Participant
from hordekeeper.language.matching import listed
from hordekeeper.language.wording import areas, flavour, notes, tolls, volleys
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.words import counted, sentences, some

_ONE_BREATH = ("initiative", "rolled_initiative", "effect_ended")


def for_gm(outcome: Outcome) -> list[Line]:
    lines = []
    for topic, run in groupby(outcome.events, lambda event: isinstance(event, Note) and event.topic):
        told = [line for event in run for line in _lines(event, outcome.participants)]
        if topic in _ONE_BREATH:
            told = [replace(told[0], text=" ".join(line.text for line in told))]
        lines += told
    return lines


def _lines(event: AnyEvent, participants: Mapping[int, Participant]) -> list[Line]:
    match event:
        case events.Joined():
            return [_joined(event, participants)]
        case events.Damaged():
            return tolls.struck(event, participants[event.toll.who])
        case events.AreaResolved():
            return areas.blasted(event, participants)
        case events.ZoneCreated():
            return [areas.zoned(event, participants)]
        case events.Attacked():
            return volleys.attacked(event, participants)
        case events.Saved():
            return [areas.saved(event, participants[event.who])]
        case events.Affected():
            return [affected(event, participants)]
        case events.Described():
            return [flavour.described(event, participants[event.who])]
        case events.Note():
            return [notes.for_gm(event, participants)]
        case _:
            assert_never(event)


def arrivals(event: Joined, participants: Mapping[int, Participant]) -> str:
    first = participants[event.who[0]]
    names = some(event.count, first) if first.noun else listed((participants[who].name for who in event.who), most=6)
    return f"{names} {'joins' if event.count == 1 else 'join'} the fight"


def _joined(event: Joined, participants: Mapping[int, Participant]) -> Line:
    source = {"own": "your bestiary", "homebrew": "homebrew"}.get(event.source, f"{event.source} SRD")
    rounded = f", rounded to {event.hp_each:,}" if event.hp_each != event.hp else ""
    figures = f"{event.hp:,} hp{rounded}" + (f", AC {event.ac}" if event.ac is not None else "")
    unseen = ", unseen by the players" if participants[event.who[0]].hidden else ""
    return Line(sentences(f"{arrivals(event, participants)}{unseen}: {event.block} ({source}), {figures}"))


def affected(event: Affected, participants: Mapping[int, Participant]) -> Line:
    participant, until = participants[event.who], ""
    if timer := event.timer:
        until = f" until the {timer.when} of {notes.possessive(participants[timer.who].name)} next turn"
        until = until if timer.turns == 1 else f" for {counted(timer.turns, 'round')}"
    return Line(
        sentences(f"{participant.name} {'are' if participant.noun else 'is'} {notes.state(event.effect)}{until}")
    )
