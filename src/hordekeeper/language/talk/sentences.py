"""Cutting a sentence into clauses, and reading each."""

from itertools import islice, pairwise, product

from hordekeeper.language.context import Context
from hordekeeper.language.talk.dependence import (
    catches_nobody,
    depends_on,
    is_a_leftover,
    is_only_figures,
    may_be_a_figure_of_speech,
    names_a_foe,
)
from hordekeeper.language.talk.joints import (
    MOST_JOINTS,
    clause_ends,
    cuts_a_list,
    is_a_blow,
    is_a_joint,
    parts_a_subject,
    straddles_a_stop,
)
from hordekeeper.language.talk.meaning import Commands, Reading, Understood
from hordekeeper.language.talk.one_clause import MOST_READINGS, as_a_whole
from hordekeeper.language.talk.spans import JOINTS, Spans, at, holds, names_in, numbers_in, trimmed
from hordekeeper.rules import limits

_CAN_BE_ECHOED = ("next", "kill ", "remove ", "concentrate ", "rage ", "prone ", "hide ", "reveal ")
_OF_INITIATIVE = ("name", "number", "to", "and", "be", "all", "get", "roll", "of", "for", "each")
_TERSE = ("name", "number", "times", "for", "to", "of", "and", "damage", "each", "with", "mode", "colon", "all",
          "dc figure", "level figure", "ability", "total")  # fmt: skip


def understand_sentence(spans: Spans, previous: Spans, context: Context) -> Understood | None:
    return _Sentence(spans, context).read(0, previous)


def understand_clause(spans: Spans, previous: Spans, context: Context) -> Understood | None:
    """As one clause, unless it plainly falls in two."""
    understood = as_a_whole(spans, previous, context)
    joints = [place for place in range(len(spans)) if is_a_joint(spans, place, 0)] if understood else []
    joints = [place for place in joints if place - 1 not in joints]  # ", and" is one
    is_two = any(_falls_in_two(spans, place, previous, context) for place in joints[:MOST_JOINTS])
    return None if is_two else understood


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
    if holds(right, "lasting") or (right[-1].means("saved") and all(span.means("name", "and") for span in right[:-1])):
        return False  # "..., and it stays up" and "..., Bo saves" tell of the spell
    if right[0].is_present_tense and not right[0].means("name", "number"):  # "... and deals 9 to Ana"
        return False
    is_aimed = any(span.means("to") and before.means("name", "times") for before, span in pairwise(right))
    is_aimed = is_aimed or is_a_blow(right)
    is_terse = all(span.means(*_TERSE) for span in right) and not is_aimed and not spans[joint].means("stop")
    is_marked = any(number.type or number.sign for number in numbers_in(right))
    if holds(left, "init") and not is_marked and all(span.means(*_OF_INITIATIVE) for span in right):
        return False  # "Ana goes on 17, Bo on 13"
    is_a_list = all(span.means(*_OF_INITIATIVE, "set", "where") for span in spans[:-1])
    if is_a_list and spans[-1].means("init") and not any(number.type or number.sign for number in numbers_in(spans)):
        return False  # "Ana 17, Bo 13 for initiative"
    second = as_a_whole(right, (), context) if is_marked or not is_terse else None
    if not (second and second.sure) or _may_tell_of_a_spell(left, right, second):
        return False
    first = as_a_whole(left, previous, context)
    if not (first and first.sure) or (first.readings[0].assumes and names_a_foe(right)):
        return False
    awaits_its_roll = holds(left, "spell name", "breath", "action") and not _has_a_roll(first.readings[0].commands[0])
    if awaits_its_roll and is_terse and not is_signed:  # `fb on 8 orcs, ogre 28 fire`
        return False
    if catches_nobody(first, context):  # "Ana casts entangle, 7 orcs are restrained"
        return False
    return not _are_one_volley(first, second)


def _may_tell_of_a_spell(left: Spans, right: Spans, second: Understood) -> bool:
    """As in "Ana casts aid, targeting Bo". A save belongs to the spell before it too."""
    reading = second.readings[0]
    gives_its_targets = holds(left, "spell name") and reading.assumes and right[0].means("catch")
    return gives_its_targets or reading.line.startswith("save ")


def _has_a_roll(command: str) -> bool:
    return any(word[0].isdigit() for word in command.split())


def _are_one_volley(first: Understood, second: Understood) -> bool:
    attacker, attacks, _ = first.readings[0].commands[-1].partition("attack")
    return bool(attacks) and second.readings[0].line.startswith((f"{attacker}attack", "attack"))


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
        for end in clause_ends(self._spans, start):
            if parts_a_subject(self._spans, start, end) or straddles_a_stop(self._spans, start, end):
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
        if depends_on([*earlier, *later], clause) or (
            not earlier and trimmed(later) and may_be_a_figure_of_speech(clause, later)
        ):
            return True
        return bool(earlier or previous) and is_a_leftover(earlier or previous, clause, self._context)

    def _may_go_on(self, first: Understood, end: int, rest: Understood) -> bool:
        """Whether what follows a clause may be more of it."""
        lacks_victims = catches_nobody(first, self._context) and not rest.last[-1].means("next", "turn")
        are_its_amounts = holds(first.last, "spell name") and is_only_figures(self._spans[end:])  # `ray mage 8, ogre 7`
        return lacks_victims or are_its_amounts or cuts_a_list(self._spans, end)

    def _after_narration(self, start: int, depth: int) -> Understood | None:
        from hordekeeper.language.talk import narration  # a line that reads as it stands never waits for this

        spans = self._spans
        for end in sorted(set(clause_ends(self._spans, start)) - {len(spans)}):
            aside = trimmed(spans[start:end])
            is_apart = spans[end].means(*JOINTS) and not narration.may_be_a_list(spans[end:])
            is_told = narration.is_narration(aside) or narration.is_a_cause(aside, spans[end:])
            if is_apart and is_told and (rest := self.read(end, aside, depth + 1)):
                if rest.readings[0].assumes:  # "Bo grunts as 22 damage lands"
                    return None
                return rest if rest.sure and narration.may_follow_narration(aside, rest.readings[0].commands) else None
        return None


def _chained(first: list[Reading], rest: list[Reading]) -> list[Reading]:
    pairs = islice(product(first, rest), MOST_READINGS)
    return [Reading(_without_echo(one.commands, other.commands), one.sure and other.sure) for one, other in pairs]


def _without_echo(first: Commands, rest: Commands) -> Commands:
    """One thing may be said twice: "Ana kills the ogre, it is dead"."""
    if first[-1].startswith("prone ") and rest[0].startswith(first[-1].replace("prone", "kill", 1)):
        return first[:-1] + rest  # "flattens the ogre, dead"
    is_echo = rest[0] == first[-1].partition(" by ")[0] and rest[0].startswith(_CAN_BE_ECHOED)
    is_echo = is_echo or (rest[0] == first[-1] and ": detach " in rest[0])
    return first + rest[1:] if is_echo and not rest[0].split()[-1].isdigit() else first + rest
