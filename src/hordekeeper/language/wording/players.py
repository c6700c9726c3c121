"""What has happened, as the players are told it.

These sentences are built apart from the GM's, and only from what the table may know: never a monster's hit
points, AC, defences or tally, never the command as typed, and nothing of a hidden combatant.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.events import AreaResolved, AreaResult, Attacked, Event, Outcome, Participant, Participants, Toll
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.model.volleys import grouped
from hordekeeper.fight.secrets import Witnessed, witnessed
from hordekeeper.language.wording import flavour, tolls
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.templates import fill
from hordekeeper.language.wording.topics import WORDINGS, attacks
from hordekeeper.language.wording.topics.effects import affected
from hordekeeper.language.wording.topics.roster import arrivals
from hordekeeper.language.wording.topics.set_pieces import goal_decided
from hordekeeper.language.wording.words import capital, counted, present, sentences, some, verb
from hordekeeper.language.wording.zones import area_name


def news(outcomes: Sequence[Outcome | None], fight: Fight) -> Iterator[list[Line]]:
    """The lines of each step, from the latest back. `outcomes` must run up to the step that left `fight`."""
    for step in witnessed(outcomes, fight):
        yield [line for seen in step for line in _lines(seen)]


def for_players(outcome: Outcome, fight: Fight) -> list[Line]:
    """The lines of the very last step, which left `fight`."""
    return next(news([outcome], fight))


def _lines(seen: Witnessed) -> list[Line]:
    if isinstance(seen.event, Attacked):
        return [Line(text) for text in _attacked(seen.event, seen)]
    if isinstance(seen.event, AreaResolved):
        return [Line(text) for text in _area_resolved(seen.event, seen)]
    if seen.unseen.isdisjoint(seen.event.involves()) and (line := _plain(seen)):
        return [Line(line.text, tone=line.tone)]
    return []


def _plain(seen: Witnessed) -> Line | None:
    event, participants = seen.event, seen.participants
    exact = seen.exact or all(participants[who].ally for who in event.involves())
    if not exact:
        event, participants = _without_member_numbers(event, participants)
    match event:
        case events.Joined(who=(first, *_)) if participants[first].noun and not exact:
            return Line(f"A horde of {participants[first].noun} joins the fight.")
        case events.Joined():
            return Line(sentences(arrivals(event, participants)))
        case events.Damaged(toll=toll):
            return Line(sentences(*_harm(toll, participants[toll.who], exact=exact)))
        case events.Killed(left=0) if not exact:
            return Line(sentences(_last_fall(participants[event.who])))
        case events.Removed() if not exact:
            return Line(sentences(f"{_some_of(participants[event.who], every_one=not event.left)} leave the fight"))
        case events.MoraleChecked():
            return Line(
                sentences(_morale(event, tolls.of_members(participants[event.who], event.members), exact=exact))
            )
        case events.GoalDecided():
            return None if event.goal.secret else goal_decided(event, participants)[0]
        case events.ZoneCreated(changed=False):
            return Line(sentences(f"{area_name(event.area)} takes hold"))
        case events.SpellCast(caster=int(who)):
            return Line(f"{tolls.of_members(participants[who], event.members).name} casts {event.spell}.")
        case events.Affected():
            return affected(event, participants)[0]
        case events.Described():
            return flavour.described(event, participants[event.who])
        case _ if template := WORDINGS[type(event)].players:
            return Line(capital(fill(template, event, participants, exact=exact)))
        case _:
            return None


def _without_member_numbers(event: Event, participants: Participants) -> tuple[Event, Participants]:
    """`Ogres 1, 2 and 3` would count them."""
    members = getattr(event, "members", ())
    if not members:
        return event, participants
    who = next(iter(event.involves()))
    horde = participants[who]
    if len(members) == 1:
        named = replace(horde, name=f"One of the {horde.noun}", noun=None)
    else:
        named = replace(horde, name=f"Some of the {horde.noun}")
    return replace(event, members=()), {**participants, who: named}


def _some_of(horde: Participant, *, every_one: bool) -> str:
    return f"the {horde.noun}" if every_one else f"some of the {horde.noun}"


def _last_fall(horde: Participant) -> str:
    return f"the last of the {horde.noun} fall"


def _morale(event: events.MoraleChecked, one: Participant, *, exact: bool) -> str:
    if not one.noun:
        return f"{one.name} {'flees' if event.count else 'holds'}"
    if not event.count:
        return f"{one.name} hold"
    if exact:
        return f"{some(event.count, one)} {'flees' if event.count == 1 else 'flee'}"
    return f"{_some_of(one, every_one=not event.left)} flee"


def _harm(toll: Toll, target: Participant, *, exact: bool) -> list[str]:
    if target.character:
        return [f"{target.name} takes {toll.damage:,} damage", *tolls.fate(toll, target)]
    if not toll.slain:
        return [f"{target.name} {'are' if target.noun else 'is'} hit"]
    if target.noun and not toll.left and not exact:
        return [_last_fall(target)]
    return [tolls.falling(toll, target)]


def _attacked(event: Attacked, seen: Witnessed) -> list[str]:
    """An amended volley is told whole, as it takes the place of the one before."""
    by_target, told = grouped(event.groups, lambda group: group.target), []
    attacker = None if event.attacker in seen.unseen else seen.participants[event.attacker]
    for toll in event.harm:
        if toll.who in seen.unseen:
            continue
        target, groups = seen.participants[toll.who], by_target[toll.who]
        hits = sum(group.hits for group in groups)
        if not hits:
            told.append(f"Nothing hits {target.name}.")
        elif target.character:
            riders = attacks.riders(groups, toll) if attacker else []
            taken = f"{target.name} takes {counted(hits, 'hit')} for {toll.damage:,} damage"
            told.append(sentences(taken, *tolls.fate(toll, target), *riders))
        else:
            told.append(sentences(*_harm(toll, target, exact=seen.exact or target.ally)))
    if told and attacker:
        told.insert(0, f"{attacker.name} {'attack' if attacker.noun else 'attacks'}!")
    return told


def _area_resolved(event: AreaResolved, seen: Witnessed) -> list[str]:
    told: list[str] = []
    name = area_name(event.area)
    for result in _by_combatant(event.results):
        if result.toll.who in seen.unseen:
            continue
        target = seen.participants[result.toll.who]
        exact = seen.exact or target.ally
        if exact and result.toll.member:
            target = tolls.of_members(target, [result.toll.member])
        if event.area.caster in seen.unseen:  # the name of its breath would give it away
            told += present(result.toll.damage and sentences(*_harm(result.toll, target, exact=exact)))
        elif not result.caught or (result.spared and not result.on_fail):
            told.append(sentences(f"{name} has no effect on {target.name}"))
        elif target.noun:
            told.append(sentences(_horde_caught(name, result, target, exact=exact)))
        else:
            told.append(_creature_caught(name, result, target, saves=bool(event.area.spell.save)))
    return told


def _by_combatant(results: Iterable[AreaResult]) -> Iterator[AreaResult]:
    """A few individuals have a result each, which the players are told as one."""
    for _, alike in groupby(results, lambda result: result.toll.who):
        first, *others = alike
        for other in others:
            slain, removed = first.toll.slain + other.toll.slain, first.toll.removed + other.toll.removed
            toll = replace(other.toll, slain=slain, removed=removed, member=None)
            first = replace(first, toll=toll, caught=first.caught + other.caught, saved=first.saved + other.saved)
        yield first


def _horde_caught(name: str, result: AreaResult, horde: Participant, *, exact: bool) -> str:
    toll, failed = result.toll, result.caught - result.saved
    effects = []
    if toll.slain:
        effects.append(verb(toll.slain, "fall") if exact or toll.left else "the last of them fall")
    elif result.on_fail:
        effects.append("none falls")
    if toll.removed:
        effects.append(f"{verb(toll.removed, 'are') if exact else 'some are'} out of the fight")
    if not effects:
        effects.append((verb(failed, "fail") if exact else "some fail") if failed else "none fails")
    whom = some(result.caught, horde) if exact else f"the {horde.noun}"
    return f"{name} catches {whom} and {', and '.join(effects)}"


def _creature_caught(name: str, result: AreaResult, target: Participant, *, saves: bool) -> str:
    toll, meets = result.toll, "is caught by"
    if saves:
        meets = "saves against" if result.saved else "fails against"
    damage = target.character and result.on_fail is not None and f"takes {toll.damage:,} damage"
    clause = " and ".join(present(f"{target.name} {meets} {name}", damage, toll.removed and "is out of the fight"))
    return sentences(clause, *(tolls.fate(toll, target) if target.character or toll.slain else ()))
