"""Joining the spans that belong together, and dropping the words that say nothing."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from msgspec.structs import replace

from hordekeeper.fight.model.combatants import Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.context import Named
from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.finding.lexicon import common_words, stems
from hordekeeper.language.talk.finding.neighbours import in_context
from hordekeeper.language.talk.finding.parts import with_unclear_members
from hordekeeper.language.talk.spans import NOTHING, Name, Number, Span, at, holds, names_in, word

_PARTICLES = vocabulary.PARTICLES.split()
_FURTHEST_VERB = 6
_NAME_NO_CHARACTER = ("hide", "unseen", "reveal", "show", "arrive", "goal", "long rest", "short rest", "ally", "reach")
"""Beside these, "the party" is no list of characters: "show it to the party"."""
_MEASURED_AFTER = {"dc": "dc figure", "level": "level figure", "round": "round figure"}
"""`dc 15`: the word, and the sense that it gives the number."""


def grouped(spans: list[Span], fight: Fight) -> list[Span]:
    spans = [in_context(span, at(spans, place - 1), at(spans, place + 1)) for place, span in enumerate(spans)]
    if holds(spans, "request"):  # "can you make Ana prone?" asks nothing
        spans = [span for span in spans if not span.reads("?")]
    if spans[2:] and spans[-1].reads("too", "as well") and spans[-2].means("name") and spans[-3].means("comma"):
        spans = [*spans[:-2], word(spans[-1].text, "likewise"), spans[-2]]  # "Ana heals 11, Bo too"
    spans = with_unclear_members(spans)
    spans = [span for place, span in enumerate(spans) if not _is_idle(span, at(spans, place - 1), at(spans, place + 1))]
    spans = _with_the_provoker_as_target(list(_collectives(spans, fight)))
    if holds(spans, "effect") and holds(spans, "stance", "by"):
        from hordekeeper.language.talk.finding.holders import with_holders  # most lines are spared the import

        spans = with_holders(spans)
    return _out_of_maximum(_measures(_exceptions(_with_members(spans, fight))))


def with_parted_verbs(spans: list[Span]) -> list[Span]:
    """Join a verb to its particle: "knocks the mage out" becomes "knocks out the mage"."""
    for place, particle in enumerate(spans):
        leads_on = at(spans, place + 1).means("to", "number", "by", "article", "name")  # "brings Ana down to 5"
        if not particle.reads(*_PARTICLES) or leads_on:
            continue
        earlier = reversed(spans[max(place - _FURTHEST_VERB, 0) : place])
        for verb in list(takewhile(lambda span: not span.means("and", "but", "stop"), earlier))[1:]:
            phrases = (f"{stem} {particle.text.lower()}" for stem in stems(verb.text.lower()))
            if not verb.means("name", "be", "get") and (senses := common_words().first_listed(phrases)):
                whole = Span(f"{verb.text} {particle.text}", senses)
                joined = [whole if span is verb else span for span in spans if span is not particle]
                return with_parted_verbs(joined)
    return spans


def _with_members(spans: list[Span], fight: Fight) -> list[Span]:
    if not any(name.horde or name.who[1:] or name.who[0].member or "#" in name.one.name for name in names_in(spans)):
        return spans
    from hordekeeper.language.talk.finding.members import with_members  # only a horde or a group has any

    return with_members(spans, fight)


def _is_idle(span: Span, before: Span, following: Span) -> bool:
    if span.means("her") and before.means("end") and not before.means("begin"):  # "shakes off her fear"
        return following is not NOTHING
    if span.means("her"):  # "her death save", but "heals her for 7"
        return following is not NOTHING and not following.means("for", "number", "and", "stop", "with", "effect", "to")
    is_a_reward = span.reads("it") and before.reads("for") and following is NOTHING  # "gets 6 temp hp for it"
    joins_a_dc = before.means("dc") and span.reads("of", "is") and following.means("number")
    return span.means("filler", "article") or is_a_reward or joins_a_dc


def _collectives(spans: list[Span], fight: Fight) -> Iterator[Span]:
    """The party, the horde and the boss are names too."""
    has_kind = any(span.means("monster") or (isinstance(span, Name) and span.horde) for span in spans)
    is_audience = holds(spans, *_NAME_NO_CHARACTER)
    for place, span in enumerate(spans):
        meant: list[Combatant] = []
        if span.reads("everyone", "everybody") and sum(name.is_character for name in names_in(spans[:place])) > 1:
            span = word(span.text, "all")  # those who were just named
        elif span.means("party") and (not is_audience or _is_a_subject(spans[place + 1 :])):
            meant = list(fight.characters)
        elif span.means("the horde") and not has_kind and not at(spans, place + 1).means("of", "name"):
            meant = [horde for horde in fight.hordes if horde in fight.foes and not horde.parent]
        elif _may_be_another_horde(spans, place):
            span = span.in_doubt()
        elif span.means("the boss") and not has_kind:
            meant = [one for one in fight.monsters if one in fight.foes and "#" not in one.name]
        if not meant:
            yield span
        elif span.means("party"):
            yield Name(span.text, {"name": "", "party": ""}, tuple(map(Named, meant)))
        else:
            yield Name(span.text, {"name": ""}, tuple(map(Named, meant)), unclear=len(meant) > 1)


def _may_be_another_horde(spans: list[Span], place: int) -> bool:
    """In "the pack attacks the guards" it is one that the line does not name."""
    is_its_object = spans[place].means("crowd") and at(spans, place - 1).means("of", "to")  # "9 on the crew"
    if not (is_its_object or spans[place].means("the horde")):
        return False
    is_named = at(spans, place + 1).means("of", "name") or holds(spans[:place], "name")
    is_qualified = is_named and not at(spans, place - 1).means("hit")
    are_new = holds(spans, "arrive", "again", "monster", "return", "plus", "gain")
    return not (is_qualified or are_new or spans[place].means("attack") or holds(spans, "spread"))


def _is_a_subject(later: list[Span]) -> bool:
    """Whether the words after "everyone" go on as "takes 9" or "but Ana" do."""
    verb, following = at(later, 0), at(later, 1)
    return following.means("number") if verb.means("take", "heal") else verb.means("except", "but")


def _with_the_provoker_as_target(spans: list[Span]) -> list[Span]:
    """In "the ogre backs off and Ana gets an opportunity attack for 9", the ogre's move only tells whom she hits."""
    names = names_in(spans)
    if len(names) != 2 or spans[0] is not names[0] or not names[0].is_enemy_of(names[1]):
        return spans
    place = spans.index(names[1])
    move, blow = spans[1 : place - 1], spans[place + 1 :]
    moves = all(span.means("colour", "scenery") or span.reads("runs", "backs off", "pulls out") for span in move)
    if not (move and moves and spans[place - 1].means("and") and holds(blow, "opportunity") and holds(blow, "number")):
        return spans
    kept = [span for span in blow if not span.means("get", "where", "opportunity", "it")]
    return [names[1], word("hits", "hit"), names[0], *kept]


def _exceptions(spans: list[Span]) -> list[Span]:
    """As in "Everyone but Vex and Mira"."""
    for place, group in enumerate(spans):
        if isinstance(group, Name) and len(group.who) > 1 and at(spans, place + 1).means("except", "but"):
            listed = list(takewhile(lambda span: span.means("name", "and"), spans[place + 2 :]))
            left_out = {named for name in listed if isinstance(name, Name) for named in _ids(name)}
            kept = tuple(named for named in group.who if (named.one.id, named.member) not in left_out)
            if left_out and kept and left_out <= _ids(group) and not group.unclear:
                return [*spans[:place], Name(group.text, {"name": ""}, kept), *spans[place + 2 + len(listed) :]]
    return spans


def _ids(name: Name) -> set[tuple[int, int | None]]:
    return {(named.one.id, named.member) for named in name.who}


def _out_of_maximum(spans: list[Span]) -> list[Span]:
    """`Ana 31/60` gives her hit points, if 60 is her maximum."""
    one = None
    for place, span in enumerate(spans):
        one, most = span.one if isinstance(span, Name) else one, at(spans, place + 1)
        if not (isinstance(most, Number) and span.reads("/", "of", "out of") and at(spans, place - 1).means("number")):
            continue
        if one and not isinstance(one, Horde) and most.figure == str(one.max_hp):
            rest = spans[place + (3 if at(spans, place + 2).means("hp") else 2) :]
            return _out_of_maximum([*spans[:place], word(f"{span.text} {most.text}", "hp"), *rest])
    return spans


def _measures(spans: list[Span]) -> list[Span]:
    """Give each number the word that says what it measures."""
    joined: list[Span] = []
    for span, following in pairwise([*spans, NOTHING]):
        last = at(joined, len(joined) - 1)
        if span.means("type") and _counts_blows(last, following):
            joined.append(span)
        elif isinstance(span, Number) and span.plain and last.means(*_MEASURED_AFTER):
            sense = next(measure for cue, measure in _MEASURED_AFTER.items() if last.means(cue))
            joined[-1] = replace(span, text=f"{last.text} {span.text}", senses={sense: ""})
        elif isinstance(span, Number) and span.means("ordinal") and _may_lead_a_level(last, spans):
            is_whole = not at(spans, spans.index(span) + 1).means("level", "name", "round")  # "upcasts it at 5th"
            joined.append(replace(span, senses={"level figure": ""}) if is_whole else span)
        elif isinstance(last, Number) and (measured := _measured(last, span)):
            joined[-1] = replace(measured, text=f"{last.text} {span.text}")
        elif span.means("type") and span.is_plain_form and (amount := _open_amount(joined)):
            joined[joined.index(amount)] = replace(amount, type=span.senses["type"])
        else:
            joined.append(span)
    return joined


def _counts_blows(number: Span, noun: Span) -> bool:
    """The number of "two fire hits" is no fire damage."""
    is_plural = noun.means("blow", "means") and noun.is_present_tense
    return (
        isinstance(number, Number) and not number.text.isdigit() and number.plain and (is_plural or number.reads("one"))
    )


def _may_lead_a_level(word: Span, spans: list[Span]) -> bool:
    return word.means("spell name") or (word.reads("at", "to") and holds(spans, "spell name"))


def _measured(number: Number, unit: Span) -> Number | None:
    if number.means("ordinal") and unit.means("level", "round"):
        return replace(number, senses={"level figure" if unit.means("level") else "round figure": ""})
    if not number.means("number") or number.type:
        return None
    if unit.means("type") and unit.is_plain_form:
        return replace(number, type=unit.senses["type"])
    are_turns = unit.means("turn") and unit.is_present_tense and not unit.means("get")
    if number.plain and (unit.means("round", "minute") or are_turns):
        return replace(number, senses={"duration": "minutes" if unit.means("minute") else "rounds"})
    return None


def _open_amount(spans: list[Span]) -> Number | None:
    """The number in "12 magical" or "12 damage", which a type may still follow."""
    last = next((span for span in reversed(spans) if not span.means("quality", "damage", "of", "hp")), None)
    return last if isinstance(last, Number) and last.means("number") and not last.type else None
