"""The places where a sentence may be cut into clauses."""

from itertools import islice

from hordekeeper.language.talk.meanings import second_subject
from hordekeeper.language.talk.spans import JOINTS, Name, Number, Spans, at, trimmed

MOST_JOINTS = 6
"""In one clause, unless it is the whole sentence."""


def clause_ends(spans: Spans, start: int) -> list[int]:
    """At a break; at a comma or an `and`, the furthest first and lists last; then within `ogre -9 mira +5`."""
    first = next((place for place in range(start, len(spans)) if not spans[place].means(*JOINTS)), start)
    second = second_subject(spans[start:])
    places = range(first + 1, start + second if second else len(spans))
    joints = list(islice((place for place in places if is_a_joint(spans, place, start)), MOST_JOINTS))
    stretch = spans[: joints[0]] if joints else spans
    seams = islice((place for place in range(first + 1, len(stretch)) if _is_seam(stretch, place)), MOST_JOINTS)
    whole = [len(spans)] if not second and (not start or len(joints) < MOST_JOINTS) else []
    breaks = [place for place in joints if _is_a_break(spans, place)]
    in_order = sorted(set(joints) - set(breaks), key=lambda place: (_may_join_a_list(spans, place), -place))
    if not breaks:
        return [*whole, *in_order, *seams]
    within = [place for place in in_order if place < breaks[0]]
    beyond = [place for place in in_order if place > breaks[0]]
    return [*whole, breaks[0], *within, *breaks[1:], *beyond, *seams]


def parts_a_subject(spans: Spans, start: int, end: int) -> bool:
    """The name in "..., and Bo, 19 to hit the mage" opens what follows."""
    is_bare = [span.means("name") for span in trimmed(spans[start:end])] == [True]
    return is_bare and at(spans, end).means("comma") and at(spans, end + 1).means("number")


def cuts_a_list(spans: Spans, place: int) -> bool:
    """After the comma of "Ana, Bo and Cy for 21", or of "Ana, Bo and Cy with a spell", no clause begins."""
    is_listed = _may_join_a_list(spans, place) and _may_join_a_list(spans, place + 2)
    return is_listed and at(spans, place + 2).means("and") and at(spans, place + 4).means("for", "with", "and")


def straddles_a_stop(spans: Spans, start: int, end: int) -> bool:
    """One clause may be several whole sentences, but not a sentence and a half."""
    is_whole = (not start or spans[start].reads(".")) and (end == len(spans) or spans[end].reads("."))
    return not is_whole and any(span.reads(".") for span in trimmed(spans[start:end]))


def _is_a_break(spans: Spans, place: int) -> bool:
    """A full stop or ", and" is the likeliest end of a clause."""
    return spans[place].reads(".") or (spans[place].means("comma") and at(spans, place + 1).reads("and"))


def is_a_joint(spans: Spans, place: int, start: int) -> bool:
    """The `and` of "..., Ana and Bo take 8" is none, as the list opens a clause."""
    if not spans[place].means(*JOINTS):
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
    return (len(before) > 1 and not lead.means(*JOINTS)) or (is_in_a_list and has_own_verb)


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
        group = at(spans, place - 2)
        if isinstance(group, Name) and len(group.who) > 1 and right.means("kill"):  # `ogres 2 dead`
            return False
        if left.means("number") and group.means(*JOINTS) and right.means("kill", "next"):  # ", one dies"
            return False
        ends_a_blow = place == 3 and is_a_blow(spans)  # `bo 15 ogre dead`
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
    if left.reads("dead") and lead.means("number") and at(spans, place - 3).text in ("", ","):  # "one dead ogre"
        return False
    may_be_aimed = is_a_blow(spans[place - 2 :]) and (place == 2 or spans[place - 3].means(*JOINTS))
    is_closed = isinstance(left, Number) and bool(left.sign or ((left.type or lead.means("name")) and not may_be_aimed))
    return is_closed or left.means("effect", "temp", "damage", "kill")


def is_a_blow(spans: Spans) -> bool:
    """Whether they open as `bo 15 ogre` does."""
    doer, amount, target = (at(spans, place) for place in range(3))
    are_enemies = isinstance(doer, Name) and isinstance(target, Name) and doer.is_character and doer.is_enemy_of(target)
    return are_enemies and amount.means("number")
