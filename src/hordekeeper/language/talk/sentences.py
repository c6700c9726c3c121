"""Cutting a sentence into clauses, and supplying what each leaves to be understood from the one before."""

from collections.abc import Iterator
from itertools import islice, product, takewhile

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.language.context import Context
from hordekeeper.language.talk.ellipsis import made_whole
from hordekeeper.language.talk.meaning import Commands, Reading
from hordekeeper.language.talk.meanings import readings_of
from hordekeeper.language.talk.narration import is_narration, may_be_a_list, may_follow_narration
from hordekeeper.language.talk.things import Name, Number, Things, at, trimmed

MOST_READINGS = 6
_JOINTS = ("and", "but", "stop")
_AMOUNTS = ("hit ", "heal ", "death ", "add ", "attack")
_BEFORE_A_ROUND = ("to", "where", "of", "start")
_MOST_JOINTS = 6
"""In one clause, unless it is all that is left of the sentence."""


class Understood(Struct, frozen=True):
    readings: list[Reading]
    last: Things
    """The last clause, made whole."""

    @property
    def sure(self) -> bool:
        return len(self.readings) == 1 and self.readings[0].sure


def understand_clause(things: Things, previous: Things, context: Context) -> Understood | None:
    for whole in made_whole(things, previous):
        if readings := [reading for variant in _variants(whole) for reading in readings_of(variant, context)]:
            return Understood(list(dict.fromkeys(readings)), whole)
    return None


def understand(things: Things, previous: Things, context: Context) -> Understood | None:
    """Now, or else in the round that the sentence names."""
    understood = _in_clauses(things, previous, context)
    rounds = [thing for thing in things if isinstance(thing, Number) and thing.means("round figure")]
    if (understood and understood.sure) or len(rounds) != 1:
        return understood
    place = things.index(rounds[0])
    lead = len(list(takewhile(lambda thing: thing.means(*_BEFORE_A_ROUND), reversed(things[:place]))))
    later = _in_clauses(trimmed([*things[: place - lead], *things[place + 1 :]]), previous, context)
    if not later:
        return understood
    prefix = f"round {rounds[0].figure}: "
    readings = [replace(one, commands=tuple(prefix + command for command in one.commands)) for one in later.readings]
    return Understood(readings, later.last)


def _in_clauses(things: Things, previous: Things, context: Context) -> Understood | None:
    """The longest first clause that leaves a rest that can be understood, and so on. Sure readings come first."""
    dead_ends: dict[int, Understood | None] = {}

    def from_place(start: int, previous: Things) -> Understood | None:
        if start in dead_ends:
            return dead_ends[start]
        fallback = None
        for end in _clause_ends(things, start):
            first = understand_clause(trimmed(things[start:end]), previous, context)
            if first and trimmed(things[end:]):
                rest = from_place(end, first.last)
                first = rest and Understood(_chained(first.readings, rest.readings), rest.last)
            if first and all(reading.sure for reading in first.readings):
                return first
            fallback = fallback or first
            if first and end == len(things) and not any(thing.means("unknown") for thing in things):
                break
        for end in reversed(_clause_ends(things, start)[1:]):
            aside = trimmed(things[start:end])
            is_apart = things[end].means(*_JOINTS) and not may_be_a_list(things[end:])
            if is_apart and is_narration(aside) and (rest := from_place(end, aside)):
                if rest.sure and may_follow_narration(aside, rest.readings[0].commands):
                    return rest
                break
        dead_ends[start] = fallback
        return fallback

    return from_place(0, previous)


def _chained(first: list[Reading], rest: list[Reading]) -> list[Reading]:
    pairs = islice(product(first, rest), MOST_READINGS)
    return [Reading(_without_echo(one.commands, other.commands), one.sure and other.sure) for one, other in pairs]


def _without_echo(first: Commands, rest: Commands) -> Commands:
    """ "Ana kills the ogre, it is dead" says one thing twice. Only what has no amount can be an echo."""
    is_echo = rest[0] == first[-1].partition(" by ")[0] and not rest[0].startswith(_AMOUNTS)
    return first + rest[1:] if is_echo and ":" not in rest[0] and not rest[0][0].isdigit() else first + rest


def _clause_ends(things: Things, start: int) -> list[int]:
    """At a comma or an `and`, the furthest first; then where a terse line moves on, as in `ogre -9 mira +5`."""
    places = range(start + 1, len(things))
    joints = [place for place in places if things[place].means(*_JOINTS) and trimmed(things[start:place])]
    seams = [place for place in places if _is_seam(things, place)]
    return [len(things), *reversed(joints[:_MOST_JOINTS]), *seams[:_MOST_JOINTS]]


def _is_seam(things: Things, place: int) -> bool:
    left, right, following = things[place - 1], things[place], at(things, place + 1)
    if right.means("effect", "kill", "next") or (right.means("plus") and following.means("effect")):
        return left.means("number", "damage")
    ends_with_a_name = things[-1].means("name")
    if right.means("number"):  # `4 zom dead 6 flee`, `bo 14 ogre1 10 ogre2`
        return left.means("kill", "flee") or (ends_with_a_name and left.means("name") and following.means("name"))
    if ends_with_a_name:
        return False
    is_closed = isinstance(left, Number) and (left.sign or left.type or at(things, place - 2).means("name"))
    return right.means("name") and bool(is_closed or left.means("effect", "temp", "damage", "kill"))


def _variants(things: Things) -> Iterator[Things]:
    """The clause once for each combatant that an unclear name may be."""
    unclear = [thing for thing in things if isinstance(thing, Name) and thing.unclear]
    for choice in islice(product(*(name.who for name in unclear)), MOST_READINGS):
        chosen = {name: replace(name, who=(named,), unclear=False) for name, named in zip(unclear, choice, strict=True)}
        yield [chosen[thing] if isinstance(thing, Name) and thing in chosen else thing for thing in things]
