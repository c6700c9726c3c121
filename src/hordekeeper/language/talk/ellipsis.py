"""Supplying what a clause leaves to be understood from the one before: its subject, its verb, or whom "it" means."""

from collections.abc import Iterator

from msgspec.structs import replace

from hordekeeper.language.talk.things import Name, Number, Thing, Things, at, holds, names_in, numbers_in, word

_PRONOUNS = ("they", "it", "her")
_BEFORE_A_SUBJECT = ("and", "but", "stop", "by", "of", "all", "each", "except")
_NO_VERB = ("name", "number", "for", "to", "again", "damage", "hp", "mode", "with", "of", "each", "plus", "colon")
"""All that "and Mira for 5" or "again for 12" may hold."""
_NOT_DAMAGE = ("heal", "temp", "init", "figure", "set", "get", "kill", "flee", "arrive", "death save")
_VERBS = ("hit", "deal", "attack", "shoot", "cast", "use", "heal", "take", "begin", "slay", "get")
_STATES = ("left", "set", "to", "down", "up", "heal", "effect", "kill", "number", "plus", "be")
"""A clause that opens so, with no verb of its own, tells of the target: "hits the ogre for 9, down to 50"."""


def made_whole(things: Things, previous: Things) -> Iterator[Things]:
    """The ways to read a clause, the likeliest first."""
    has_antecedent = holds(previous, "name")
    things = _without_inner_pronouns(things, keep_first=has_antecedent)
    if not things or not has_antecedent:
        yield things
    elif holds(things, "total") and not holds(things, "name"):
        return  # "20 in all" only sums up, and is never dealt again
    elif _is_a_fragment(things, previous):
        yield from filter(None, [_gapped(things, previous)])
    else:
        yield from _with_a_subject(things, previous)


def _without_inner_pronouns(things: Things, *, keep_first: bool) -> Things:
    """Drop those that point within the clause: "heals Bo and he gets 12 back". "Heals him" keeps its `him`."""
    kept: list[Thing] = []
    mentions = 0
    for place, thing in enumerate(things):
        if thing.means("name", "spell name"):
            mentions += 1
        elif thing.means(*_PRONOUNS) and (mentions or (not keep_first and holds(things, "name"))):
            is_subject = not place or thing.means("they") or things[place - 1].means(*_BEFORE_A_SUBJECT)
            if is_subject or mentions > 1:
                continue
        kept.append(thing)
    return kept


def _is_a_fragment(things: Things, previous: Things) -> bool:
    """Whether it takes its verb from the clause before. Alone, "Mira 5" would be damage, even after healing."""
    names, numbers = names_in(things), numbers_in(things)
    if not all(thing.means(*_NO_VERB) for thing in things) or any(number.sign for number in numbers):
        return False
    if numbers and not holds(previous, "number"):
        return not names and not things[0].means("to")
    if any(at(things, things.index(number) - 1).means("to") for number in numbers):  # "at 47"
        return holds(previous, "init") and not holds(things, "hp")
    is_damage = holds(things, "damage") or any(number.type for number in numbers)
    if is_damage and holds(previous, *_NOT_DAMAGE):
        return False
    says_enough = is_damage or holds(things, "hp") or (holds(things, "again") and not holds(things, "for", "to"))
    return not (names and says_enough and not holds(things, "for")) and len(names) <= 1


def _gapped(fragment: Things, previous: Things) -> Things | None:
    """The clause before, with the fragment's name in place of one on its side, and its numbers in place of those."""
    names, numbers, known = names_in(fragment), numbers_in(fragment), names_in(previous)
    earlier = [number for number in numbers_in(previous) if number.means("number")]
    if len(numbers) > 1 or (numbers and not earlier) or holds(previous, "saved", "failed"):
        return None
    swaps: dict[Thing, list[Thing]] = {}
    if names:
        alike = [name for name in known if name.one.ally == names[0].one.ally]
        if not alike and len(known) > 1:
            return None
        replaced = (alike or known)[-1]
        if not numbers and (holds(previous, "monster") or (replaced is known[0] and len(known) > 1)):
            return None  # a bare "and Cy" joins those to whom it was done
        swaps[replaced] = [names[0]]
    if numbers:
        is_same_weapon = not names or len(known) > 1
        kind = numbers[0].type or (earlier[-1].type if is_same_weapon else "")
        swaps |= {number: [] for number in earlier} | {earlier[0]: [replace(numbers[0], type=kind)]}
    kept = [part for thing in previous for part in swaps.get(thing, [thing])]
    return kept + [thing for thing in fragment if thing.means("mode")]


def _with_a_subject(things: Things, previous: Things) -> Iterator[Things]:
    subjects, targets = _mentions(previous, with_counts=not numbers_in(things))
    resolved: list[Thing] = []
    for place, thing in enumerate(things):
        resolved += _antecedent(thing, at(things, place + 1), subjects, targets) if thing.means(*_PRONOUNS) else [thing]
    first = things[0]
    opens_with_a_verb = first.means(*_VERBS) or (first.is_present_tense and not first.means("name", "number"))
    if holds(resolved, "name"):  # "... and knocks it prone"
        is_reflexive = holds(things, *_PRONOUNS) and subjects == targets
        has_a_doer = any(name.owner for name in names_in(things)) and not first.is_present_tense
        if _lacks_its_object(things) and subjects != targets:  # "... and Bo hits for 7"
            yield [*things, word("on", "to"), *(name for name in targets if name.means("name"))]
        if opens_with_a_verb and _agrees(subjects, first) and not is_reflexive and not has_a_doer:
            yield [*subjects, *resolved]
        yield resolved
        return
    is_about_turns = holds(things, "next") or (holds(things, "end") and holds(things, "turn"))
    if holds(things, "undo", "morale", "monster") or (is_about_turns and not holds(things, "until", "duration")):
        yield things
        return
    tells_of_the_target = first.means(*_STATES) and not first.is_present_tense
    yield [*(targets if tells_of_the_target or not subjects else subjects), *things]
    if not holds(things, "number", "effect", "stance", "ends"):
        yield things


def _lacks_its_object(things: Things) -> bool:
    verb = at(things, 1)
    strikes = verb.means("hit", "deal", "kill") and verb.is_present_tense and not verb.means("take", "lose", "down")
    return strikes and names_in(things) == [things[0]] and holds(things, "number") and not holds(things, *_PRONOUNS)


def _agrees(subjects: Things, verb: Thing) -> bool:
    """After "Ana rages", "put bless on Bo" is an order, and not something that Ana does."""
    names = names_in(subjects)
    are_many = len(names) > 1 or any(name.horde or len(name.who) > 1 for name in names)
    is_an_order = verb.is_plain_form and not verb.text.endswith("ing") and (not are_many or verb.means("set"))
    return bool(names) and not is_an_order


def _mentions(clause: Things, *, with_counts: bool) -> tuple[list[Thing], list[Thing]]:
    """The names that a clause opens with, and its other names (or the same, if it has no others)."""
    subjects: list[Thing] = []
    targets: list[Thing] = []
    is_opening = True
    for place, thing in enumerate(clause):
        if not isinstance(thing, Name):
            is_opening = is_opening and (thing.means("and", "all", "of") or (thing.means("number") and not subjects))
        elif is_opening and all(name.one.ally == thing.one.ally for name in names_in(subjects)):
            subjects += _mention(clause, place, thing, with_count=with_counts)
        elif not at(clause, place - 1).means("by"):
            targets += _mention(clause, place, thing, with_count=with_counts)
    return subjects, targets or subjects


def _mention(clause: Things, place: int, name: Name, *, with_count: bool) -> list[Thing]:
    count = at(clause, place - 2 if at(clause, place - 1).means("of") else place - 1)
    if with_count and name.horde and isinstance(count, Number) and count.plain:
        return [count, replace(name, owner=False)]
    is_vague = name.horde and not name.singular  # "hits the zombies and kills them" is not to kill them all
    return [replace(name, owner=False, senses={**name.senses, "implied": ""} if is_vague else name.senses)]


def _antecedent(pronoun: Thing, verb: Thing, subjects: list[Thing], targets: list[Thing]) -> list[Thing]:
    """The target; but "Ana hits Bo and he runs" does not say who runs."""
    either = names_in([*targets, *subjects])
    suffers = verb.means("be", "take", "effect", "down", "kill") and not verb.means("slay")
    is_one_of_two = subjects != targets and len(either) == 2 and not any(name.horde for name in either)
    if pronoun.means("they") and is_one_of_two and not suffers:
        return [Name(pronoun.text, {"name": ""}, (*either[0].who, *either[1].who), unclear=True)]
    return [replace(each) for each in targets]
