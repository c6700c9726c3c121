"""An outcome as the GM is told it."""

from collections.abc import Mapping
from itertools import groupby
from typing import assert_never

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.events import Affected, Event, Joined, Note, Outcome, Role
from hordekeeper.language.matching import listed
from hordekeeper.language.wording import areas, flavour, notes, tolls, volleys
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.words import counted, sentences, some

_ONE_BREATH = ("initiative", "rolled_initiative", "effect_ended")


def for_gm(outcome: Outcome) -> list[Line]:
    lines = []
    for topic, run in groupby(outcome.events, lambda event: isinstance(event, Note) and event.topic):
        told = [line for event in run for line in _lines(event, outcome.cast)]
        if topic in _ONE_BREATH:
            told = [replace(told[0], text=" ".join(line.text for line in told))]
        lines += told
    return lines


def _lines(event: Event, cast: Mapping[int, Role]) -> list[Line]:
    match event:
        case events.Joined():
            return [_joined(event, cast)]
        case events.Struck():
            return tolls.struck(event, cast[event.toll.who])
        case events.Blasted():
            return areas.blasted(event, cast)
        case events.Zoned():
            return [areas.zoned(event, cast)]
        case events.Attacked():
            return volleys.attacked(event, cast)
        case events.Saved():
            return [areas.saved(event, cast[event.who])]
        case events.Affected():
            return [affected(event, cast)]
        case events.Described():
            return [flavour.described(event, cast[event.who])]
        case events.Note():
            return [notes.for_gm(event, cast)]
        case _:
            assert_never(event)


def arrivals(event: Joined, cast: Mapping[int, Role]) -> str:
    first = cast[event.who[0]]
    names = some(event.count, first) if first.noun else listed((cast[who].name for who in event.who), most=6)
    return f"{names} {'joins' if event.count == 1 else 'join'} the fight"


def _joined(event: Joined, cast: Mapping[int, Role]) -> Line:
    source = {"own": "your bestiary", "homebrew": "homebrew"}.get(event.source, f"{event.source} SRD")
    rounded = f", rounded to {event.hp_each:,}" if event.hp_each != event.hp else ""
    figures = f"{event.hp:,} hp{rounded}" + (f", AC {event.ac}" if event.ac is not None else "")
    unseen = ", unseen by the players" if cast[event.who[0]].hidden else ""
    return Line(sentences(f"{arrivals(event, cast)}{unseen}: {event.block} ({source}), {figures}"))


def affected(event: Affected, cast: Mapping[int, Role]) -> Line:
    role, until = cast[event.who], ""
    if timer := event.timer:
        until = f" until the {timer.edge} of {notes.possessive(cast[timer.who].name)} next turn"
        until = until if timer.turns == 1 else f" for {counted(timer.turns, 'round')}"
    return Line(sentences(f"{role.name} {'are' if role.noun else 'is'} {notes.state(event.effect)}{until}"))
