"""Picking monsters out of a group by their numbers: "ogres 1 and 3", "the second ogre and the third"."""

from itertools import takewhile

from msgspec.structs import replace

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.context import Named
from hordekeeper.language.talk.finding.lexicon import listed_spell
from hordekeeper.language.talk.finding.names import A_FEW
from hordekeeper.language.talk.finding.parts import few_members, with_parts_of_groups
from hordekeeper.language.talk.finding.pooled import without_labels
from hordekeeper.language.talk.spans import NOTHING, Name, Number, Span, at, holds, names_in


def with_members(spans: list[Span], fight: Fight) -> list[Span]:
    spans = _without_full_counts(without_labels(_with_the_first_few(spans, fight)))
    spans = _with_known_members(with_parts_of_groups(spans))
    has_ordinals = holds(spans, "ordinal")
    place = 0
    while place < len(spans):
        if isinstance(name := spans[place], Name) and not name.is_character and not name.unclear:
            spans = _picked_by_number(spans, place, name, fight)
            spans = _picked_by_ordinal(spans, place, name, fight) if has_ordinals else spans
        place += 1
    return [_spelled_out(span, spans) if isinstance(span, Name) else span for span in spans]


def _with_the_first_few(spans: list[Span], fight: Fight) -> list[Span]:
    """As in "the first two ogres"."""
    for place, name in enumerate(spans):
        first, count = at(spans, place - 2), at(spans, place - 1)
        if isinstance(name, Name) and isinstance(count, Number) and count.plain and first.reads("first"):
            kin, numbers = _kin(name, fight), map(str, range(1, min(int(count.figure), A_FEW + 1) + 1))
            who = tuple(kin[number] for number in numbers if number in kin)
            if 1 < len(who) == int(count.figure) <= A_FEW:
                return [*spans[: place - 2], Name(name.text, name.senses, who), *spans[place + 1 :]]
    return spans


def _with_known_members(spans: list[Span]) -> list[Span]:
    """After "ogre 1", "the ogre" is that one."""
    known: list[Named] = []
    settled = list(spans)
    for place, span in enumerate(spans):
        if isinstance(span, Name) and not span.unclear:
            known += span.who
        elif isinstance(span, Name) and len(meant := [named for named in span.who if named in known]) == 1:
            settled[place] = replace(span, who=tuple(meant), unclear=False)
    return settled


def _without_full_counts(spans: list[Span]) -> list[Span]:
    """The number in "all three ogres" only repeats what the fight says."""
    kept = []
    for place, span in enumerate(spans):
        group = at(spans, place + 2 if at(spans, place + 1).means("of") else place + 1)
        if isinstance(span, Number) and isinstance(group, Name) and span.plain:
            size = group.horde.count if group.horde else len(group.who)
            is_led = at(spans, place - 1).means("all", "each") or at(spans, place - 2).means("all", "each")
            is_led = is_led or (not group.horde and span.text.isalpha())  # "the two ogres"
            if (is_led or group.means("party")) and size > 1 and span.figure == str(size):
                continue
        kept.append(span)
    return kept


def _picked_by_number(spans: list[Span], place: int, name: Name, fight: Fight) -> list[Span]:
    """As in "ogres 1 and 3", "ogre 1 and 3" and "ogres 1-3". Amounts are told from these by what follows them."""
    if not at(spans, place + 1).means("and", "number"):
        return spans
    kin = _kin(name, fight)
    if who := _from_one_to(name, spans[place + 1], kin):
        return [*spans[:place], Name(name.text, name.senses, who), *spans[place + 2 :]]
    run = list(takewhile(lambda span: span.means("and") or _is_among(span, kin), spans[place + 1 :]))
    if at(run, 1).text.startswith("-"):  # a range is all of the list
        run = run[:2]
    while run and run[-1].means("and"):
        run.pop()
    numbers = [span for span in run if isinstance(span, Number)]
    figures = [int(number.figure) for number in numbers]
    following = at(spans, place + 1 + len(run))
    is_range = len(run) == len(numbers) == 2 and numbers[1].sign == "-" and figures[0] < figures[1]
    is_listed = any(span.means("and") and not span.means("comma") for span in run)
    ends_there = following is NOTHING or following.means("and", "stop")
    is_listed = is_listed or (ends_there and at(spans, place - 1).means("kill") and bool(run))
    is_listed = is_listed or (ends_there and bool(run) and _has_no_amount(spans, fight))  # `slow ogre 2, 3`
    is_listed = is_listed or (ends_there and len(numbers) > 1 and holds(spans[:place], "number"))  # `7 on ogre 1, 2, 3`
    is_sum = [number.sign for number in numbers] == ["", "+"] and following.means("saved", "failed", "take", "kill")
    if is_sum and len(name.who) + bool(name.horde) > 1:  # `ogres 1+2 fail`
        numbers, is_listed = [replace(number, sign="") for number in numbers], True
    is_member = len(name.who) == 1 and name.who[0] in kin.values()
    is_followed = following.means("number", "each", "take") or (ends_there and _has_no_amount(spans, fight))
    is_followed = is_followed or (following.means("and") and at(spans, place + 2 + len(run)).means("name"))
    if (
        is_member
        and is_followed
        and numbers
        and numbers[0].text[-1].isdigit()
        and (run[0].means("comma") or numbers[0].sign == "+")
    ):
        numbers, is_listed = [replace(number, sign="") for number in numbers], True  # `ogre 1,2 14 fire`
    goes_on = following is not NOTHING and not following.means("type", "damage", "hp", "name", "and", "stop")
    adds_to_one = is_member and is_listed and (run[0].means("and") or run[0].text.startswith("+"))
    picks = adds_to_one or (not is_member and len(numbers) > 1 and (goes_on or is_listed or is_range))
    are_amounts = following.means("type", "damage") or (any(number.sign for number in numbers) and not is_range)
    counts_others = following.means("of", "name", "again", "scenery")  # "ogre 1 and 2 of the guards"
    are_savers = not is_member and at(run, 0).means("comma") and following.means("saved", "failed")
    if picks and are_savers and all(number.figure in kin for number in numbers):  # "the ogres, 1 and 3 save"
        savers = Name(name.text, name.senses, tuple(kin[number.figure] for number in numbers))
        return [*spans[: place + 2], savers, *spans[place + 1 + len(run) :]]
    if not picks or are_amounts or counts_others:
        return spans
    wanted = map(str, range(figures[0], figures[1] + 1) if is_range else figures)
    who = (*(name.who if is_member else ()), *(kin[number] for number in wanted if number in kin))
    later = _with_savers(spans[place + 1 + len(run) :], name, kin)
    return [*spans[:place], Name(name.text, name.senses, who), *later]


def _from_one_to(first: Name, last: Span, kin: dict[str, Named]) -> tuple[Named, ...]:
    """The members in `ogre 1-3`."""
    everyone = list(kin.values())
    if not (isinstance(last, Number) and last.means("range") and last.figure in kin and len(first.who) == 1):
        return ()
    who = (
        everyone[everyone.index(first.who[0]) : everyone.index(kin[last.figure]) + 1]
        if first.who[0] in everyone
        else []
    )
    return tuple(who) if who[1:] else ()


def _has_no_amount(spans: list[Span], fight: Fight) -> bool:
    spells = [listed_spell(fight.edition, span.senses["spell name"]) for span in spans if span.means("spell name")]
    return bool(spells) and not any(spell.damage or spell.healing or spell.temp_hp for spell in spells)


def _with_savers(spans: list[Span], name: Name, kin: dict[str, Named]) -> list[Span]:
    """After "ogres 1-3", the 3 of "3 saves" is the third. That of "3 save" is a count."""
    picked = list(spans)
    for place, span in enumerate(spans):
        result = at(spans, place + 1)
        is_told_of = at(spans, place - 1).means("and", "but") and result.means("saved", "failed")
        if isinstance(span, Number) and _is_among(span, kin) and is_told_of and result.is_present_tense:
            picked[place] = Name(span.text, name.senses, (kin[span.figure],)) if span.figure != "1" else span
    return picked


def _is_among(span: Span, kin: dict[str, Named]) -> bool:
    return isinstance(span, Number) and span.means("number") and span.figure in kin


def _picked_by_ordinal(spans: list[Span], place: int, name: Name, fight: Fight) -> list[Span]:
    """An ordinal with no noun is of the group named nearest: "the first and third ogres", "and the third for 10"."""
    kin = _kin(name, fight)
    picked = list(spans)
    for other, span in enumerate(spans):
        is_a_blow = holds(spans[:other], "twice", "thrice") or (
            span.reads("first") and at(spans, other - 1).means("comma")
        )
        is_bare = not (at(spans, other + 1).means("for") and is_a_blow)
        is_bare = is_bare and not at(spans, other + 1).means(
            "death save", "level", "round", "blow", "turn", "unknown", "means"
        )
        is_near = other > place or all(each.means("and", "ordinal") for each in spans[other:place])
        if isinstance(span, Number) and span.means("ordinal") and span.figure in kin and is_bare and is_near:
            picked[other] = Name(span.text, name.senses, (kin[span.figure],))
    is_its_noun = place and picked[place - 1] is not spans[place - 1]  # "number three ogre"
    return [span for span in picked if not (is_its_noun and span is name)]


def _spelled_out(name: Name, spans: list[Span]) -> Name:
    """A few individuals are each meant where the line says "each" or "all", or picks one of them as well."""
    few = few_members(name)
    if not few or name.unclear:
        return name
    is_picked_from = any(other.who[0] in few for other in names_in(spans))
    near = _said_with(name, spans)
    is_each = holds(near, "each", "all") and holds(near, "number") and not holds(near, "attack", "shoot", "missile")
    return replace(name, who=few) if is_picked_from or is_each else name


def _said_with(name: Name, spans: list[Span]) -> list[Span]:
    """The spans around a name, as far as what is said of others."""
    place = spans.index(name)
    breaks = [each for each in range(len(spans)) if _is_a_break(spans, each)]
    start = max((each for each in breaks if each < place), default=0)
    return spans[start : min((each for each in breaks if each > place), default=None)]


def _is_a_break(spans: list[Span], place: int) -> bool:
    is_joined = spans[place].means("comma") and at(spans, place + 1).reads("and")
    return spans[place].reads(".") or (is_joined and not at(spans, place - 1).means("name"))


def _kin(name: Name, fight: Fight) -> dict[str, Named]:
    """All of its kind that have numbers, by number."""
    if isinstance(one := name.one, Horde):
        return {str(member.number): Named(one, member.number) for member in one.members or ()}
    kind = one.name.partition("#")[0]
    return {other.name.partition("#")[2]: Named(other) for other in fight.monsters if other.name.startswith(f"{kind}#")}
