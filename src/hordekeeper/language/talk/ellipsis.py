"""Supplying what a clause leaves to be understood from the one before: its subject, its verb, or whom "it" means."""

from collections.abc import Iterator

from msgspec.structs import replace

from hordekeeper.language.talk.things import Name, Number, Thing, Things, at

_PRONOUNS = ("they", "it", "her")
_NO_VERB = ("name", "number", "for", "to", "again", "damage", "hp", "mode", "with", "of", "each", "plus", "colon")
"""All that "and Mira for 5" or "again for 12" may hold."""
_NOT_DAMAGE = ("heal", "temp", "init", "figure", "set", "get", "kill", "flee", "arrive", "death save")
_STATES = ("left", "set", "to", "down", "up", "heal", "effect", "kill", "number", "plus", "be")
"""A clause that opens so, with no verb of its own, tells of the target: "hits the ogre for 9, down to 50"."""


def made_whole(things: Things, previous: Things) -> Iterator[Things]:
    """The ways to read a clause, the likeliest first."""
    if not things or not any(isinstance(thing, Name) for thing in previous):
        yield _without_pronouns(things)
        return
    names = [thing for thing in things if isinstance(thing, Name)]
    numbers = [thing for thing in things if isinstance(thing, Number)]
    is_fragment = all(thing.means(*_NO_VERB) for thing in things) and not (things[0].means("to") and not names)
    if is_fragment and not any(number.sign for number in numbers) and (gapped := _gapped(things, previous)):
        yield gapped
    is_marked = any(number.sign or number.type for number in numbers) or any(thing.means("damage") for thing in things)
    if is_fragment and not is_marked and (any(thing.means("number") for thing in previous) or not (names and numbers)):
        return  # alone, "Mira 5" would be damage, whatever came before it
    subjects, targets = _mentions(previous, with_counts=not numbers)
    resolved = [
        part for thing in things for part in _antecedent(thing, at(things, things.index(thing) + 1), subjects, targets)
    ]
    has_subject = isinstance(at(resolved, 0), Name) or any(
        isinstance(at(resolved, place), Name) for place in (1, 2) if resolved[0].means("number", "all")
    )
    if has_subject or any(
        thing.means("undo", "morale")
        or (thing.means("next") and not numbers and not any(each.means("until") for each in things))
        for thing in things[:3]
    ):
        yield resolved
        return
    tells_of_the_target = things[0].means(*_STATES) and not things[0].is_present_tense and not names
    is_done_to_them = len(resolved) != len(things) or any(thing not in things for thing in resolved)
    if not is_done_to_them and (tells_of_the_target or not (subjects or names)):
        yield [*targets, *resolved]
    elif subjects and not (is_done_to_them and subjects == targets):
        yield [*subjects, *resolved]
    if names or is_done_to_them or not any(thing.means("number", "effect", "stance", "ends") for thing in things):
        yield resolved


def _without_pronouns(things: Things) -> Things:
    """Drop those that point within the clause: "heals Bo and he gets 12 back". "Heals him" keeps its `him`."""
    kept: list[Thing] = []
    has_names = any(isinstance(thing, Name) for thing in things)
    for place, thing in enumerate(things):
        before = at(things, place - 1)
        is_subject = not place or before.means("and", "but", "stop", "by", "of", "all", "each", "except")
        earlier = [each for each in kept if each.means("name", "spell name")]
        if not (thing.means(*_PRONOUNS) and has_names and (is_subject or thing.means("they") or len(earlier) > 1)):
            kept.append(thing)
    return kept


def _mentions(clause: Things, *, with_counts: bool) -> tuple[list[Thing], list[Thing]]:
    """The names that a clause opens with, and its other names (or the same, if it has no others)."""
    subjects: list[Thing] = []
    targets: list[Thing] = []
    is_opening, side = True, None
    for place, thing in enumerate(clause):
        if not isinstance(thing, Name):
            is_opening = is_opening and (thing.means("and", "all", "of") or (thing.means("number") and side is None))
            continue
        side = thing.one.ally if side is None else side
        count = at(clause, place - 2 if at(clause, place - 1).means("of") else place - 1)
        is_counted = with_counts and thing.horde and isinstance(count, Number) and count.plain
        # "Hits the zombies and kills them" is not to kill them all.
        is_vague = thing.horde and not is_counted and not thing.singular
        name = replace(thing, owner=False, senses={**thing.senses, "implied": ""} if is_vague else thing.senses)
        mention = [count, name] if is_counted else [name]
        if is_opening and thing.one.ally == side:
            subjects += mention
        elif not at(clause, place - 1).means("by"):
            targets += mention
    return subjects, targets or subjects


def _antecedent(thing: Thing, verb: Thing, subjects: list[Thing], targets: list[Thing]) -> list[Thing]:
    if not thing.means(*_PRONOUNS):
        return [thing]
    either = [each for each in (*targets, *subjects) if isinstance(each, Name)]
    suffers = verb.means("be", "take", "effect", "down", "kill") and not verb.means("slay")
    if (
        thing.means("they")
        and not suffers
        and subjects != targets
        and len(either) == 2
        and not any(name.horde for name in either)
    ):
        # "Ana hits Bo and he runs" does not say who.
        return [Name(thing.text, {"name": ""}, (*either[0].who, *either[1].who), unclear=True)]
    return [replace(each) for each in targets]


def _gapped(fragment: Things, previous: Things) -> Things | None:
    """The clause before, with the fragment's name in place of one on its side, and its number in place of those."""
    names = [thing for thing in fragment if isinstance(thing, Name)]
    numbers = [thing for thing in fragment if isinstance(thing, Number)]
    earlier = [thing for thing in previous if isinstance(thing, Number) and thing.means("number")]
    if len(names) > 1 or len(numbers) > 1 or (numbers and not earlier):
        return None
    is_damage = any(thing.means("damage") for thing in fragment) or any(number.type for number in numbers)
    if is_damage and any(thing.means(*_NOT_DAMAGE) for thing in previous):
        return None
    swaps: dict[Thing, list[Thing]] = {}
    if names:
        known = [thing for thing in previous if isinstance(thing, Name)]
        alike = [name for name in known if name.one.ally == names[0].one.ally]
        if not alike and len(known) > 1:
            return None
        swaps[(alike or known)[-1]] = [names[0]]
    if numbers:
        is_same_target = not names or len([thing for thing in previous if isinstance(thing, Name)]) > 1
        kind = numbers[0].type or (earlier[-1].type if is_same_target else "")
        swaps |= {number: [] for number in earlier} | {earlier[0]: [replace(numbers[0], type=kind)]}
    kept = [part for thing in previous for part in swaps.get(thing, [thing])]
    return kept + [thing for thing in fragment if thing.means("mode")]
