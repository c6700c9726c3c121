"""A pooled horde's members have no numbers. So "orc 7" is just an orc, and "orcs 1-8" are eight orcs."""

from itertools import takewhile

from msgspec.structs import replace

from hordekeeper.language.talk.spans import NOTHING, Name, Number, Span, Spans, at, holds, numbers_in, word

_AFTER_AN_AMOUNT = ("type", "damage", "hp", "by", "name", "and", "stop")


def without_labels(spans: list[Span]) -> list[Span]:
    """The numbers that only label members give way to a count of them."""
    for place in reversed(range(len(spans))):
        name = spans[place]
        if not (isinstance(name, Name) and name.horde and name.horde.members is None):
            continue
        before, later = spans[:place], spans[place + 1 :]
        if name.singular and at(before, place - 1).means("ordinal") and not at(before, place - 2).means("each"):
            spans = [*before[:-1], word("", "colour"), name, *later]
        elif not _is_a_label(at(later, 0), name.horde.peak):
            continue
        elif several := _range(later, name.horde.peak) or _list(before, later, name.horde.peak):
            count, length = several
            counted = [Number(str(count), {"number": ""}, str(count)), replace(name, singular=False), word("", "each")]
            spans = [*before, *counted, *later[length:]]
        elif _is_one(before, name, later):
            spans = [*before, replace(name, singular=True, senses={**name.senses, "labelled": ""}), *later[1:]]
        elif name.singular and _may_be_one(before, later):
            spans = [*before, name.in_doubt(), *later]
    return spans


def _is_a_label(span: Span, most: int) -> bool:
    return isinstance(span, Number) and span.means("number", "ordinal") and span.plain and 0 < int(span.figure) <= most


def _goes_on(span: Span) -> bool:
    return span is not NOTHING and not span.means(*_AFTER_AN_AMOUNT)


def _range(later: Spans, most: int) -> tuple[int, int] | None:
    """How many members "1-8" or "1 through 8" are, and how many spans that takes."""
    length = 3 if at(later, 1).reads("through", "thru", "to") else 2
    first, last = later[0], at(later, length - 1)
    if not (isinstance(first, Number) and isinstance(last, Number) and last.figure.isdigit()):
        return None
    is_range = last.sign == ("-" if length == 2 else "") and int(first.figure) < int(last.figure) <= most
    return (int(last.figure) - int(first.figure) + 1, length) if is_range and _goes_on(at(later, length)) else None


def _list(before: Spans, later: Spans, most: int) -> tuple[int, int] | None:
    """The same for "9, 11 and 14". They are amounts unless the line has others, or goes on to say what happens."""
    run = list(takewhile(lambda span: span.means("and") or _is_a_label(span, most), later))
    while run[-1].means("and"):
        run.pop()
    figures, following = [int(number.figure) for number in numbers_in(run)], at(later, len(run))
    if len(run) < 2 * len(figures) - 1 or len(figures) < 2 or figures != sorted(set(figures)):
        return None
    is_slain = following.means("kill", "flee") or at(before, len(before) - 1).means("kill")
    is_told_of = (
        is_slain
        or following.means("take", "be", "each", "colon")
        or (isinstance(following, Number) and following.sign == "-")
    )
    is_spoken = not run[-2].means("comma") and not following.means("to", "type", "damage")
    is_listed = is_spoken and (_goes_on(following) or _gives_an_amount(before))
    return (len(figures), len(run)) if is_told_of or is_listed else None


def _is_one(before: Spans, name: Name, later: Spans) -> bool:
    following = at(later, 1)
    if name.means("labelled") or later[0].means("ordinal"):  # `gn3`, `gnoll #3`
        return True
    if following.means("for", "with") and holds(later[2:], "number"):
        return not name.text.endswith("s")
    is_told_of = following.means("take", "be", "kill", "flee", "effect", "attack", "shoot", "hit")
    is_told_of = is_told_of or (following.means("comma") and at(later, 2).means("kill"))  # "hits orc 5, dead"
    strikes = not before and following.means("means", "weapon") and at(later, 2).means("name")  # `orc 9 axe Ana, 10`
    is_told_of = is_told_of or (strikes and holds(later[2:], "number"))
    is_hit = following.means("colon") or (isinstance(following, Number) and following.sign == "-")
    is_object = at(before, len(before) - 1).means("kill") or _gives_an_amount(before) or holds(later[1:], "deal")
    return name.singular and not following.means("type", "damage") and (is_told_of or is_hit or is_object)


def _may_be_one(before: Spans, later: Spans) -> bool:
    """`orc 4 9` may be two hits, and "attack orc 4" four attacks."""
    following = at(later, 2 if at(later, 1).means("comma") else 1)
    return following.means("number") or at(before, len(before) - 1).means("attack", "shoot")


def _gives_an_amount(before: Spans) -> bool:
    """Whether they end as "does 13 radiant to" does."""
    return at(before, len(before) - 1).means("to", "to hit") and holds(before[-4:], "number")
