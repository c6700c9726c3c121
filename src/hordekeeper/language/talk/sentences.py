"""Cutting a sentence into clauses, and reading each."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, product, takewhile

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.language.context import Context
from hordekeeper.language.talk.finding.lexicon import listed_spell
from hordekeeper.language.talk.meaning import Commands, Reading
from hordekeeper.language.talk.meanings import readings_of, second_subject
from hordekeeper.language.talk.spans import Name, Number, Spans, at, holds, names_in, numbers_in, trimmed
from hordekeeper.rules import limits

MOST_READINGS = 6
_JOINTS = ("and", "but", "stop")
_MOST_JOINTS = 6
"""In one clause, unless it is the whole sentence."""
_BEFORE_A_ROUND = ("to", "where", "of", "start")
_CAN_BE_ECHOED = ("next", "kill ", "remove ", "concentrate ", "rage ", "prone ", "hide ", "reveal ")
_OF_INITIATIVE = ("name", "number", "to", "and", "be", "all", "get", "roll", "of", "for", "each")
_TERSE = ("name", "number", "times", "for", "to", "of", "and", "damage", "each", "with", "mode", "colon", "all",
          "dc figure", "level figure", "ability", "total")  # fmt: skip


class Understood(Struct, frozen=True):
    readings: list[Reading]
    last: Spans
    """The last clause, made whole."""

    @property
    def sure(self) -> bool:
        return len(self.readings) == 1 and self.readings[0].sure

    @property
    def in_doubt(self) -> "Understood":
        return replace(self, readings=[replace(reading, sure=False) for reading in self.readings])


def understand(spans: Spans, previous: Spans, context: Context) -> Understood | None:
    """As happening now, or else in the round that the sentence names."""
    spells = {span.senses["spell name"] for span in spans if span.means("spell name")}
    if "Counterspell" in spells and len(spells) > 1:  # the other spell does not happen
        last = context.fight.last_cast
        if (
            not last
            or spells != {"Counterspell", last.area.spell.name}
            or sum(span.means("cast") for span in spans) > 1
        ):
            return None
        spans = [span for span in spans if span.senses.get("spell name") != last.area.spell.name]
    understood = _Sentence(spans, context).read(0, previous)
    rounds = [number for number in numbers_in(spans) if number.means("round figure")]
    if (understood and understood.sure) or len(rounds) != 1:
        return understood
    place = spans.index(rounds[0])
    lead = len(list(takewhile(lambda span: span.means(*_BEFORE_A_ROUND), reversed(spans[:place]))))
    later = _Sentence(trimmed([*spans[: place - lead], *spans[place + 1 :]]), context).read(0, previous)
    if not later or (understood and not later.sure):
        return understood
    prefix = f"round {rounds[0].figure}: "
    readings = [replace(one, commands=tuple(prefix + command for command in one.commands)) for one in later.readings]
    return Understood(readings, later.last)


def understand_clause(spans: Spans, previous: Spans, context: Context) -> Understood | None:
    """As one clause, unless it plainly falls in two."""
    understood = _as_a_whole(spans, previous, context)
    joints = [place for place in range(len(spans)) if _is_a_joint(spans, place, 0)] if understood else []
    joints = [place for place in joints if place - 1 not in joints]  # ", and" is one
    is_two = any(_falls_in_two(spans, place, previous, context) for place in joints[:_MOST_JOINTS])
    return None if is_two else understood


def _as_a_whole(spans: Spans, previous: Spans, context: Context) -> Understood | None:
    for whole in _made_whole(spans, previous):
        if readings := [reading for variant in _variants(whole) for reading in readings_of(variant, context)]:
            return Understood(list(dict.fromkeys(readings)), whole)
    return None


def _made_whole(spans: Spans, previous: Spans) -> Iterable[Spans]:
    if not previous and not holds(spans, "they", "it", "her"):
        return [spans]
    from hordekeeper.language.talk.ellipsis import made_whole  # most lines are one whole clause

    return made_whole(spans, previous)


def _variants(spans: Spans) -> Iterator[Spans]:
    """The clause once for each combatant that an unclear name may be."""
    unclear = [name for name in names_in(spans) if name.unclear]
    for choice in islice(product(*(name.who for name in unclear)), MOST_READINGS):
        picks = zip(unclear, choice, strict=True)
        chosen = {spans.index(name): replace(name, who=(named,), unclear=False) for name, named in picks}
        yield [chosen.get(place, span) for place, span in enumerate(spans)]


def _falls_in_two(spans: Spans, joint: int, previous: Spans, context: Context) -> bool:
    """Whether each side of a joint is a happening by itself, and the second is about someone new.

    "Bo hits the ogre for 9, Cy fireballs the orcs" could also be read as one very odd fireball.
    """
    left, right = trimmed(spans[:joint]), trimmed(spans[joint:])
    known = {name.who for name in names_in(left)}
    if spans[joint].reads(".") and at(right, 0).means("name") and at(right, 1).means("down", "kill", "flee"):
        known = set()
    is_signed = holds(right, "name") and any(number.sign == "-" for number in numbers_in(right))  # `..., ana -8`
    is_about_others = is_signed or any(name.who not in known for name in names_in(right))
    if not holds(left, "name", "number", "spell name") or not is_about_others:
        return False
    if right[0].is_present_tense and not right[0].means("name", "number"):  # "... and deals 9 to Ana"
        return False
    is_aimed = any(span.means("to") and before.means("name", "times") for before, span in pairwise(right))
    is_aimed = is_aimed or _is_a_blow(right)
    is_terse = all(span.means(*_TERSE) for span in right) and not is_aimed and not spans[joint].means("stop")
    is_marked = any(number.type or number.sign for number in numbers_in(right))
    if holds(left, "init") and not is_marked and all(span.means(*_OF_INITIATIVE) for span in right):
        return False  # "Ana goes on 17, Bo on 13"
    is_a_list = all(span.means(*_OF_INITIATIVE, "set", "where") for span in spans[:-1])
    if is_a_list and spans[-1].means("init") and not any(number.type or number.sign for number in numbers_in(spans)):
        return False  # "Ana 17, Bo 13 for initiative"
    second = _as_a_whole(right, (), context) if is_marked or not is_terse else None
    first = (
        _as_a_whole(left, previous, context)
        if second and second.sure and not _may_tell_of_a_spell(left, right, second)
        else None
    )
    if not (first and first.sure) or (first.readings[0].assumes and _names_a_foe(right)):
        return False
    awaits_its_roll = holds(left, "spell name", "breath", "action") and not _has_a_roll(first.readings[0].commands[0])
    if awaits_its_roll and is_terse and not is_signed:  # `fb on 8 orcs, ogre 28 fire`
        return False
    if _catches_nobody(first, context):  # "Ana casts entangle, 7 orcs are restrained"
        return False
    return not _continues(first, second)


def _may_tell_of_a_spell(left: Spans, right: Spans, second: Understood) -> bool:
    """As in "Ana casts aid, targeting Bo"."""
    return holds(right, "lasting") or (
        holds(left, "spell name") and second.readings[0].assumes and right[0].means("catch")
    )


def _depends_on(others: Spans, understood: Understood) -> bool:
    """Whether the rest of the sentence may say whom a clause concerns, or what its words mean."""
    reading, clause = understood.readings[0], understood.last
    if reading.line.endswith(" hp 0") and not holds(clause, "number"):  # "down goes Ana, prone"
        return any(span.senses.get("effect") == "prone" for span in others)
    if reading.line.startswith("set ") and not holds(clause, "hp", "figure"):
        return holds(others, "init")
    if _is_a_spell(reading, clause) and " by " not in reading.line and ":" not in reading.line:
        may_have_cast_it = any(name.is_character for name in names_in(others))
        return may_have_cast_it or (holds(others, "name", "effect") and not holds(clause, "number"))
    is_bare = not holds(clause, "name") or "attack" in reading.line
    may_name_it = _names_a_foe(others) or holds(others, "scenery", "unknown", "spell name")
    return reading.assumes and (may_name_it or (is_bare and holds(others, "name", "monster")))


def _is_a_spell(reading: Reading, clause: Spans) -> bool:
    spells = (span.senses["spell name"].lower() for span in clause if span.means("spell name"))
    return any(reading.line.removeprefix("cast ").removeprefix("zone ").startswith(spell) for spell in spells)


def _is_a_leftover(earlier: Spans, understood: Understood, context: Context) -> bool:
    """Whether a later clause may only finish what went before: "7 to the ogre, Ana's ray of frost"."""
    reading, clause = understood.readings[0], understood.last
    if _is_a_spell(reading, clause) and holds(earlier, "name"):
        is_cast = holds(clause, "cast", "use", "zone")
        gives_its_effect = holds(earlier, "effect") and " on " not in reading.line  # "Bo is invisible, Ana cast it"
        return gives_its_effect or (not is_cast and _catches_nobody(understood, context))
    is_only_passed = all(span.means("saved") for span in clause if span.means("next"))
    return reading.line == "next" and is_only_passed and holds(clause, "saved")


def _names_a_foe(spans: Spans) -> bool:
    return any(not name.one.ally for name in names_in(spans))


def _is_a_blow(spans: Spans) -> bool:
    """Whether they open as `bo 15 ogre` does."""
    doer, amount, target = (at(spans, place) for place in range(3))
    are_enemies = isinstance(doer, Name) and isinstance(target, Name) and doer.is_character and doer.is_enemy_of(target)
    return are_enemies and amount.means("number")


def _catches_nobody(understood: Understood, context: Context) -> bool:
    """Whether it ends in a spell that lacks its targets. An area would fall on the horde in focus."""
    names = (span.senses["spell name"] for span in understood.last if span.means("spell name"))
    spells = [listed_spell(context.fight.edition, name) for name in names]
    words = understood.readings[0].commands[-1].split()
    is_aimed = not {"on", "off", "hit", "heal", "concentrate"}.isdisjoint(words)
    return not is_aimed and any(one.damage or one.save or one.healing or one.ends for one in spells)


def _is_only_figures(spans: Spans) -> bool:
    """Whether they are names and amounts with nothing to say what for."""
    is_marked = any(number.sign for number in numbers_in(spans))
    return (
        not is_marked and holds(spans, "number") and all(span.means("name", "number", "and", "for") for span in spans)
    )


def _has_a_roll(command: str) -> bool:
    return any(word[0].isdigit() for word in command.split())


def _continues(first: Understood, second: Understood | None) -> bool:
    """A save belongs to the spell before it, and one horde's attacks are one volley."""
    ending, opening = first.readings[0].commands[-1], second.readings[0].commands[0] if second else ""
    attacker, attacks, _ = ending.partition("attack")
    return opening.startswith("save ") or bool(attacks and opening.startswith((f"{attacker}attack", "attack")))


class _Sentence:
    def __init__(self, spans: Spans, context: Context) -> None:
        self._spans, self._context = spans, context
        self._unsure: dict[int, Understood | None] = {}
        """The best that could be made of the rest from each place, where that was not sure."""

    def read(self, start: int, previous: Spans, depth: int = 1) -> Understood | None:
        """The longest first clause that leaves a rest that can be read, and so on. Sure readings come first."""
        limits.LINE.check(depth)
        if start in self._unsure:
            return self._unsure[start]
        fallback = None
        for end in self._clause_ends(start):
            if _parts_a_subject(self._spans, start, end) or _straddles_a_stop(self._spans, start, end):
                continue
            understood = understand_clause(trimmed(self._spans[start:end]), previous, self._context)
            if understood and self._leans_on_the_others(understood, start, end, previous):
                understood = understood.in_doubt
            if understood and trimmed(self._spans[end:]):
                rest = self.read(end, understood.last, depth + 1)
                if rest and self._may_go_on(understood, end, rest):
                    rest = rest.in_doubt
                understood = rest and Understood(_chained(understood.readings, rest.readings), rest.last)
            if understood and all(reading.sure for reading in understood.readings):
                return understood
            fallback = fallback or understood
            if understood and end == len(self._spans) and not holds(self._spans, "unknown"):
                break  # a doubt about the whole is not settled by cutting it up
        self._unsure[start] = self._after_narration(start, depth) or fallback
        return self._unsure[start]

    def _leans_on_the_others(self, clause: Understood, start: int, end: int, previous: Spans) -> bool:
        earlier, later = self._spans[:start], self._spans[end:]
        if _depends_on([*earlier, *later], clause):
            return True
        return bool(earlier or previous) and _is_a_leftover(earlier or previous, clause, self._context)

    def _may_go_on(self, first: Understood, end: int, rest: Understood) -> bool:
        """Whether what follows a clause may be more of it."""
        lacks_victims = _catches_nobody(first, self._context) and not rest.last[-1].means("next", "turn")
        are_its_amounts = holds(first.last, "spell name") and _is_only_figures(
            self._spans[end:]
        )  # `ray mage 8, ogre 7`
        return lacks_victims or are_its_amounts or _cuts_a_list(self._spans, end)

    def _after_narration(self, start: int, depth: int) -> Understood | None:
        from hordekeeper.language.talk import narration  # a line that reads as it stands never waits for this

        spans = self._spans
        for end in sorted(set(self._clause_ends(start)) - {len(spans)}):
            aside = trimmed(spans[start:end])
            is_apart = spans[end].means(*_JOINTS) and not narration.may_be_a_list(spans[end:])
            is_told = narration.is_narration(aside) or narration.is_a_cause(aside, spans[end:])
            if is_apart and is_told and (rest := self.read(end, aside, depth + 1)):
                if rest.readings[0].assumes and holds(aside, "name"):  # "Bo grunts as 22 damage lands"
                    return None
                return rest if rest.sure and narration.may_follow_narration(aside, rest.readings[0].commands) else None
        return None

    def _clause_ends(self, start: int) -> list[int]:
        """At a break; at a comma or an `and`, the furthest first and lists last; then within `ogre -9 mira +5`."""
        spans = self._spans
        first = next((place for place in range(start, len(spans)) if not spans[place].means(*_JOINTS)), start)
        second = second_subject(spans[start:])
        places = range(first + 1, start + second if second else len(spans))
        joints = list(islice((place for place in places if _is_a_joint(spans, place, start)), _MOST_JOINTS))
        stretch = spans[: joints[0]] if joints else spans
        seams = islice((place for place in range(first + 1, len(stretch)) if _is_seam(stretch, place)), _MOST_JOINTS)
        whole = [len(spans)] if not second and (not start or len(joints) < _MOST_JOINTS) else []
        breaks = [place for place in joints if _is_a_break(spans, place)]
        in_order = sorted(set(joints) - set(breaks), key=lambda place: (_may_join_a_list(spans, place), -place))
        if not breaks:
            return [*whole, *in_order, *seams]
        within = [place for place in in_order if place < breaks[0]]
        beyond = [place for place in in_order if place > breaks[0]]
        return [*whole, breaks[0], *within, *breaks[1:], *beyond, *seams]


def _parts_a_subject(spans: Spans, start: int, end: int) -> bool:
    """The name in "..., and Bo, 19 to hit the mage" opens what follows."""
    is_bare = [span.means("name") for span in trimmed(spans[start:end])] == [True]
    return is_bare and at(spans, end).means("comma") and at(spans, end + 1).means("number")


def _cuts_a_list(spans: Spans, place: int) -> bool:
    """After the comma of "Ana, Bo and Cy for 21", or of "Ana, Bo and Cy with a spell", no clause begins."""
    is_listed = _may_join_a_list(spans, place) and _may_join_a_list(spans, place + 2)
    return is_listed and at(spans, place + 2).means("and") and at(spans, place + 4).means("for", "with", "and")


def _straddles_a_stop(spans: Spans, start: int, end: int) -> bool:
    """One clause may be several whole sentences, but not a sentence and a half."""
    is_whole = (not start or spans[start].reads(".")) and (end == len(spans) or spans[end].reads("."))
    return not is_whole and any(span.reads(".") for span in trimmed(spans[start:end]))


def _is_a_break(spans: Spans, place: int) -> bool:
    """A full stop or ", and" is the likeliest end of a clause."""
    return spans[place].reads(".") or (spans[place].means("comma") and at(spans, place + 1).reads("and"))


def _is_a_joint(spans: Spans, place: int, start: int) -> bool:
    """The `and` of "..., Ana and Bo take 8" is none, as the list opens a clause."""
    if not spans[place].means(*_JOINTS):
        return False
    last = at(spans, place - 2 if at(spans, place - 1).means("damage") else place - 1)
    if all(isinstance(one, Number) and one.type for one in (last, at(spans, place + 1))) and spans[place].reads("and"):
        return False  # "13 slashing and 5 cold"
    if not _may_join_a_list(spans, place):
        return True
    before = [span for span in spans[max(start, place - 6) : place] if not span.means("all", "each")]
    is_counted = at(spans, place + 1).means("number") and at(spans, place + 3).means("take", "each")
    if is_counted and at(before, len(before) - 2).means("number"):  # "..., 4 orcs and 3 wolves take 9"
        del before[-2]
    lead = at(before, len(before) - 2)
    is_in_a_list = lead.means("and") and at(before, len(before) - 3).means("name")
    closes_it = spans[place].means("comma") and not lead.means("comma")  # "Ana and Bo, Cy dodges"
    following = at(spans, place + 2)
    has_own_verb = closes_it or following.is_present_tense or following.text.startswith(("-", "+"))
    return (len(before) > 1 and not lead.means(*_JOINTS)) or (is_in_a_list and has_own_verb)


def _may_join_a_list(spans: Spans, place: int) -> bool:
    left, right = at(spans, place - 2 if at(spans, place - 1).means("all", "each") else place - 1), at(spans, place + 1)
    counted = at(spans, place + 2)
    right = counted if right.means("number") and isinstance(counted, Name) and counted.horde else right
    are_friends = isinstance(left, Name) and isinstance(right, Name) and not left.is_enemy_of(right)
    return are_friends and not spans[place].means("stop")


def _is_seam(spans: Spans, place: int) -> bool:
    left, right, following = spans[place - 1], spans[place], at(spans, place + 1)
    if right.means("effect", "kill", "next") or (right.means("plus") and following.means("effect", "stance", "hide")):
        is_an_amount = left.means("number") and at(spans, place - 2).means("take", "get")  # "takes 1 exhaustion"
        ends_a_blow = place == 3 and _is_a_blow(spans)  # `bo 15 ogre dead`
        return (left.means("number", "damage") and not is_an_amount) or right.means("plus") or ends_a_blow
    ends_with_a_name = spans[-1].means("name")
    if right.means("number"):  # `4 zom dead 6 flee`, `bo 14 ogre1 10 ogre2`
        is_aimed = left.means("name") and following.reads("to", "on") and at(spans, place - 2).reads("to", "on")
        return (
            (left.means("kill", "flee") and not left.is_present_tense)
            or is_aimed
            or (ends_with_a_name and left.means("name") and following.means("name"))
        )
    if ends_with_a_name or not isinstance(right, Name):
        return False
    lead = at(spans, place - 2)
    if left.means("effect", "slay") and left.is_present_tense and isinstance(lead, Name) and lead.is_enemy_of(right):
        return False  # "the ogre trips Ana for 9"
    may_be_aimed = _is_a_blow(spans[place - 2 :]) and (place == 2 or spans[place - 3].means(*_JOINTS))
    is_closed = isinstance(left, Number) and bool(left.sign or ((left.type or lead.means("name")) and not may_be_aimed))
    return is_closed or left.means("effect", "temp", "damage", "kill")


def _chained(first: list[Reading], rest: list[Reading]) -> list[Reading]:
    pairs = islice(product(first, rest), MOST_READINGS)
    return [Reading(_without_echo(one.commands, other.commands), one.sure and other.sure) for one, other in pairs]


def _without_echo(first: Commands, rest: Commands) -> Commands:
    """One thing may be said twice: "Ana kills the ogre, it is dead"."""
    if first[-1].startswith("prone ") and rest[0].startswith(first[-1].replace("prone", "kill", 1)):
        return first[:-1] + rest  # "flattens the ogre, dead"
    is_echo = rest[0] == first[-1].partition(" by ")[0] and rest[0].startswith(_CAN_BE_ECHOED)
    return first + rest[1:] if is_echo and not rest[0].split()[-1].isdigit() else first + rest
