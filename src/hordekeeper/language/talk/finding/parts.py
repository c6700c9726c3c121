"""Whether a name means all of a horde or a group, one of it, or a part that the line leaves open."""

from itertools import takewhile

from msgspec.structs import replace

from hordekeeper.language.context import Named
from hordekeeper.language.talk.finding.names import A_FEW
from hordekeeper.language.talk.spans import Name, Number, Span, at, holds, names_in, word


def with_unclear_members(spans: list[Span]) -> list[Span]:
    """Where each of a few ogres has its own hit points, "the ogre" does not say which. "Each ogre" is all."""
    return [_in_its_place(span, spans, place) if isinstance(span, Name) else span for place, span in enumerate(spans)]


def _in_its_place(name: Name, spans: list[Span], place: int) -> Span:
    before, following = at(spans, place - 1), at(spans, place + 1)
    if _may_have_a_misheard_number(name, following, at(spans, place + 2)):
        return name.in_doubt()
    if _may_be_some(name, spans, place):
        return name.in_doubt().also("some")
    if name.horde and following.means("crowd") and not following.reads("monster", "creature", "npc"):
        return replace(name, singular=False)  # "the wolf pack"
    are_many = at(spans, place - 2).reads("are") or following.reads("are")  # "how are the merrow?"
    if name.is_one_of_a_horde and before.reads("the") and not are_many:
        if few := few_members(name):
            return replace(name, who=few, unclear=True)
        return name if following.means("figure") else name.also("just one")
    if name.horde and before.reads("a", "an"):
        return replace(name, singular=True).also("just one")  # even "a sahuagin"
    if name.horde and before.reads("every", "each", "every single", "every last"):
        return replace(name, singular=False)
    is_all_of_it = name.horde and before.reads(str(name.horde.count)) and at(spans, place - 2).reads("the")
    if is_all_of_it and following.means("arrive"):  # "the 4 wolves join the fight" brings no more
        return name.in_doubt()
    if before.reads("per") and names_in(spans[:place]):  # "ogres 1 and 2 take 9 per ogre"
        return word(name.text, "filler")
    earlier = takewhile(lambda span: span.means("all", "each", "number", "article", "of"), reversed(spans[:place]))
    if name.unclear and _are_alike(name) and any(span.means("all", "each") for span in earlier):
        return replace(name, unclear=False)  # "all the merrow"
    return name


def _may_have_a_misheard_number(name: Name, following: Span, later: Span) -> bool:
    """Dictation may give "ogre for with an axe" or "ogre too takes 9"."""
    is_dangling = following.reads("for", "to") and later.means("for", "with", "and", "take", "be", "hit", "kill")
    return name.is_one_of_a_horde and bool(few_members(name)) and (following.reads("too", "won") or is_dangling)


def _may_be_some(name: Name, spans: list[Span], place: int) -> bool:
    """As in "a bunch of orcs" and "every third orc"."""
    if not name.horde or holds(spans, "arrive"):
        return False
    end = place - 1 if at(spans, place - 1).means("article") else place
    lead, part, last = at(spans, end - 3), at(spans, end - 2), at(spans, end - 1)
    is_a_share = lead.reads("a", "an") or lead.means("number")
    is_vague = last.reads("of") and is_a_share and not part.means("number", "means", "blow", "half", "damage", "again")
    return is_vague or (part.means("each") and last.means("ordinal"))


def _are_alike(name: Name) -> bool:
    return len({named.one.name.partition("#")[0] for named in name.who}) == 1


def with_parts_of_groups(spans: list[Span]) -> list[Span]:
    """Each of several has a name, so "one of the ogres" and "half the party" do not say who is meant."""
    kept: list[Span] = []
    for place, span in enumerate(spans):
        has_of = at(kept, len(kept) - 1).reads("of")
        start = len(kept) - (2 if has_of else 1)
        if not isinstance(span, Name) or len(span.who) < 2:
            kept.append(span)
        elif start == 0 and kept[0].reads("one") and not span.owner and (has_of or span.unclear):
            kept = [replace(span, unclear=True)]
        else:
            kept.append(span.in_doubt() if _is_a_part(at(kept, start), span, spans, place) else span)
    return kept


def _is_a_part(lead: Span, group: Name, spans: list[Span], place: int) -> bool:
    if group.unclear:
        return False
    if lead.reads("both"):
        return len(group.who) > 2 and not holds(spans[place:], "and")
    is_few = isinstance(lead, Number) and lead.plain and lead.means("number") and int(lead.figure) <= len(group.who)
    are_there = not group.is_character and not holds(spans, "arrive", "again", "plus")
    return lead.reads("half", "one") or (is_few and are_there)


def few_members(name: Name) -> tuple[Named, ...]:
    members = name.horde.members or () if name.horde else ()
    return tuple(Named(name.one, member.number) for member in members) if len(members) <= A_FEW else ()
