"""Cutting a sentence into clauses, and supplying what each leaves to be understood from the one before."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.language.context import Context
from hordekeeper.language.talk.meaning import Reading
from hordekeeper.language.talk.meanings import readings_of
from hordekeeper.language.talk.things import Name, Number, Thing

Things = Sequence[Thing]

MOST_READINGS = 6
_JOINTS = ("and", "but", "stop")
_MOST_JOINTS = 6
"""In one clause, unless it is all that is left of the sentence."""
_NO_VERB = ("name", "number", "for", "to", "again", "damage", "hp", "mode", "with", "of", "each", "plus", "colon")
"""All that "and Mira for 5" or "again for 12" may hold."""


class Understood(Struct, frozen=True):
    readings: list[Reading]
    last: Things
    """The last clause, made whole."""

    @property
    def sure(self) -> bool:
        return len(self.readings) == 1 and self.readings[0].sure


def trimmed(things: Things) -> Things:
    """Without the commas, `and` and full stops at either end."""
    kept = [place for place, thing in enumerate(things) if not thing.means(*_JOINTS, "colon")]
    return things[kept[0] : kept[-1] + 1] if kept else []


def understand_clause(things: Things, previous: Things, context: Context) -> Understood | None:
    for whole in _made_whole(things, previous):
        if readings := [reading for variant in _variants(whole) for reading in readings_of(variant, context)]:
            return Understood(list(dict.fromkeys(readings)), whole)
    return None


def understand(things: Things, previous: Things, context: Context) -> Understood | None:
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
        dead_ends[start] = fallback
        return fallback

    return from_place(0, previous)


def _chained(first: list[Reading], rest: list[Reading]) -> list[Reading]:
    pairs = islice(product(first, rest), MOST_READINGS)
    return [Reading(one.commands + other.commands, one.sure and other.sure) for one, other in pairs]


def _clause_ends(things: Things, start: int) -> list[int]:
    """At a comma or an `and`, the furthest first; then where a terse line moves on, as in `ogre -9 mira +5`."""
    places = range(start + 1, len(things))
    joints = [place for place in places if things[place].means(*_JOINTS) and trimmed(things[start:place])]
    seams = [place for place in places if _is_seam(things[place - 1], things[place])]
    return [len(things), *reversed(joints[:_MOST_JOINTS]), *seams[:_MOST_JOINTS]]


def _is_seam(left: Thing, right: Thing) -> bool:
    if right.means("effect", "kill"):
        return left.means("number", "damage")
    is_marked = isinstance(left, Number) and bool(left.sign or left.type)
    return right.means("name") and (is_marked or left.means("effect", "temp", "damage"))


def _variants(things: Things) -> Iterator[Things]:
    """The clause once for each combatant that an unclear name may be."""
    unclear = [thing for thing in things if isinstance(thing, Name) and thing.unclear]
    for choice in islice(product(*(name.who for name in unclear)), MOST_READINGS):
        chosen = {name: replace(name, who=(named,), unclear=False) for name, named in zip(unclear, choice, strict=True)}
        yield [chosen[thing] if isinstance(thing, Name) and thing in chosen else thing for thing in things]


def _made_whole(things: Things, previous: Things) -> Iterator[Things]:
    """The ways to read a clause after another, the likeliest first."""
    earlier = [thing for thing in previous if isinstance(thing, Name)]
    if not things or not earlier:
        yield things
        return
    names = [thing for thing in things if isinstance(thing, Name)]
    numbers = [thing for thing in things if isinstance(thing, Number)]
    is_fragment = all(thing.means(*_NO_VERB) for thing in things)
    if is_fragment and not any(number.sign for number in numbers) and (gapped := _gapped(things, previous)):
        yield gapped
    is_marked = any(number.sign or number.type for number in numbers) or any(thing.means("damage") for thing in things)
    if is_fragment and not is_marked and len(names) < 2:
        return  # alone, "Mira 5" would be damage, whatever came before it
    subjects = _subjects(previous)
    targets = [name for name in earlier if name not in subjects] or subjects
    resolved = [part for thing in things for part in _antecedent(thing, subjects, targets, things[0] is thing)]
    if isinstance(resolved[0], Name) or (names and resolved[0].means("number")):
        yield resolved
        return
    is_described = things[0].means("effect", "kill", "down", "number") and len(things) == 1
    if understood := targets if is_described else subjects:
        yield [*_as_a_list(understood), *resolved]
    if not names and len(resolved) == len(things) and not subjects:
        yield [*_as_a_list(targets), *resolved]
    if names or not any(thing.means("number", "effect", "stance", "ends") for thing in things):
        yield resolved


def _subjects(clause: Things) -> list[Name]:
    """The names that a clause opens with."""
    names = []
    for thing in clause:
        if isinstance(thing, Name) and (not names or thing.one.ally == names[0].one.ally):
            names.append(thing)
        elif not (thing.means("and", "all", "of") or (thing.means("number") and not names)):
            break
    return names


def _antecedent(thing: Thing, subjects: list[Name], targets: list[Name], opens: bool) -> list[Thing]:
    if thing.means("they"):  # "Ana hits Bo and he falls" does not say who
        meant = list(dict.fromkeys([*targets, *subjects]))
        if len(subjects) == 1 and len(meant) == 2:
            return [Name(thing.text, {"name": ""}, (*meant[0].who, *meant[1].who), unclear=True)]
        return _as_a_list(targets)
    if thing.means("it", "her") and not (opens and thing.text.lower() == "that"):
        return _as_a_list(targets)
    return [thing]


def _as_a_list(names: list[Name]) -> list[Thing]:
    return [replace(name, owner=False) for name in names]


def _gapped(fragment: Things, previous: Things) -> Things | None:
    """The clause before, with the fragment's name in place of one on its side, and its numbers in place of those."""
    names = [thing for thing in fragment if isinstance(thing, Name)]
    numbers = [thing for thing in fragment if thing.means("number")]
    earlier = [thing for thing in previous if thing.means("number")]
    if len(names) > 1 or len(numbers) > 1 or (numbers and not earlier):
        return None
    swaps: dict[Thing, list[Thing]] = {}
    if names:
        known = [thing for thing in previous if isinstance(thing, Name)]
        alike = [name for name in known if name.one.ally == names[0].one.ally]
        if not alike and len(known) > 1:
            return None
        swaps[(alike or known)[-1]] = [names[0]]
    if numbers:
        swaps |= {number: [] for number in earlier} | {earlier[0]: numbers}
    kept = [part for thing in previous for part in swaps.get(thing, [thing])]
    return kept + [thing for thing in fragment if thing.means("mode")]
