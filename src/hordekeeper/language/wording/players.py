"""An outcome as the players are told it.

These sentences are built apart from the GM's, and only from what the table may know: never a monster's hit
points, AC, defences or tally, never the command as typed, and nothing of a hidden combatant.
"""

from collections.abc import Mapping

from hordekeeper.fight import events
from hordekeeper.fight.events import Attacked, Blasted, Event, Outcome, Role, Toll
from hordekeeper.fight.records import grouped
from hordekeeper.fight.state import Fight
from hordekeeper.language.wording import areas, flavour, gm, notes, tolls, volleys
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.words import capital, counted, present, sentences, some


def for_players(outcome: Outcome, fight: Fight) -> list[Line]:
    """`fight` is the fight as it stands now: whoever is hidden now stays out of old sentences too."""
    cast = outcome.cast
    unseen = {who for who, role in cast.items() if role.hidden or (who in fight.roster and fight[who].hidden)}
    lines: list[Line] = []
    for event in outcome.events:
        if isinstance(event, Attacked):
            lines += map(Line, _attacked(event, cast, unseen))
        elif isinstance(event, Blasted):
            lines += map(Line, _blasted(event, cast, unseen, exact=fight.exact_count))
        elif unseen.isdisjoint(event.involves()) and (line := _plain(event, cast, exact=fight.exact_count)):
            lines.append(line)
    return lines


def _plain(event: Event, cast: Mapping[int, Role], *, exact: bool) -> Line | None:
    match event:
        case events.Joined(who=(first, *_)) if cast[first].noun and not exact:
            return Line(f"A horde of {cast[first].noun} joins the fight.")
        case events.Joined():
            return Line(sentences(gm.arrivals(event, cast)))
        case events.Struck(toll=toll):
            return Line(sentences(*_harm(toll, cast[toll.who])))
        case events.Zoned(changed=False):
            return Line(sentences(f"{areas.area_name(event.area)} takes hold"))
        case events.Affected():
            return gm.affected(event, cast)
        case events.Described():
            return flavour.described(event, cast[event.who])
        case events.Note() if template := notes.TEMPLATES[event.topic].players:
            return Line(capital(notes.fill(template, event, cast, exact=exact)))
        case _:
            return None


def _harm(toll: Toll, role: Role) -> list[str]:
    if role.character:
        return [f"{role.name} takes {toll.damage:,} damage", *tolls.fate(toll, role)]
    if toll.slain:
        return [tolls.falling(toll, role)]
    return [f"{role.name} {'are' if role.noun else 'is'} hit"]


def _attacked(event: Attacked, cast: Mapping[int, Role], unseen: set[int]) -> list[str]:
    by_target, told = grouped(event.salvos, lambda salvo: salvo.target), []
    for toll in event.harm:
        if toll.who in unseen or (event.amended and toll.who not in event.amended):
            continue
        role, salvos = cast[toll.who], by_target[toll.who]
        if not (hits := sum(salvo.hits for salvo in salvos)):
            told.append(f"Nothing hits {role.name}.")
        elif role.character:
            riders = [] if event.attacker in unseen else volleys.riders(salvos, toll)
            taken = f"{role.name} takes {counted(hits, 'hit')} for {toll.damage:,} damage"
            told.append(sentences(taken, *tolls.fate(toll, role), *riders))
        else:
            told.append(sentences(*_harm(toll, role)))
    attacker = cast[event.attacker]
    if told and not event.amended and event.attacker not in unseen:
        told.insert(0, f"{attacker.name} {'attack' if attacker.noun else 'attacks'}!")
    return told


def _blasted(event: Blasted, cast: Mapping[int, Role], unseen: set[int], *, exact: bool) -> list[str]:
    told: list[str] = []
    for catch in (catch for catch in event.catches if catch.toll.who not in unseen):
        role = cast[catch.toll.who]
        if event.area.caster in unseen:  # the name of its breath would give it away
            told += present(catch.toll.damage and sentences(*_harm(catch.toll, role)))
            continue
        whom = some(catch.caught, role) if exact else f"the {role.noun}"
        fate = tolls.fate(catch.toll, role) if role.character or (catch.toll.slain and not role.noun) else []
        told.append(sentences(areas.caught(event, catch, role, whom, figures=role.character), *fate))
    return told
