"""What is said of things that are not in the fight: "the roof falls on Ana", "from a trap on the altar".

Such words become scenery. A thing that may be the target of a blow also keeps the sense `thing`, so that the blow
does not fall on the horde in focus.
"""

from collections.abc import Iterator
from itertools import takewhile

from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.spans import NOTHING, Name, Span, Spans, at, holds, word

_JOINTS = ("and", "but", "stop", "colon")
_TELLING = ("name", "number", "times", "fraction", "ordinal", "monster", "question", "stray", "slip", "not", "never",
            "lasting", "party", "the horde", "the boss", "action", "breath", "spell name", "they")  # fmt: skip
"""What no scenery may hold."""
_OF_A_NOUN = ("article", "her", "filler", "colour", "unknown", "of", "means", "type", "crowd", "again")
_ENDS_A_SOURCE = ("for", "take", "effect", "ends", "stance", "mode", "perhaps", "temp", "half", "saved", "failed", "hp",
                  "heal", "save")  # fmt: skip
_SOMEONE = ("name", "party", "it", "her")
_HAZARDS = vocabulary.HAZARDS.split()


def without_things(spans: Spans) -> list[Span]:
    kept: list[Span] = []
    for stretch in _stretches(spans):
        told = _without_a_subject(stretch, is_alone=len(stretch) == len(spans))
        kept += _without_objects(_without_sources(_without_a_throw(told)))
    return kept


def _stretches(spans: Spans) -> Iterator[Spans]:
    """The joints, and the runs between them."""
    start = 0
    for place, span in enumerate(spans):
        if span.means(*_JOINTS):
            yield from (spans[start:place], [span])
            start = place + 1
    yield spans[start:]


def _without_a_subject(stretch: Spans, *, is_alone: bool) -> Spans:
    """What a thing does is scenery, unless it does it to someone."""
    subject = list(takewhile(lambda span: _is_of_a_noun(span) or (span.is_ing_form and not _tells(span)), stretch))
    rest = stretch[len(subject) :]
    is_a_thing = _is_a_thing(subject) or _is_an_unlisted_thing(subject, rest)
    if not is_a_thing and not _is_a_hazard(subject, rest):
        return stretch
    verb = list(takewhile(lambda span: not _tells(span) and not span.means("it", "her"), rest))
    aim = rest[len(verb) :]
    if all(span.means("it") for span in aim):  # "the pipe bursts", "the bog got them"
        may_matter = is_alone or holds(verb, "slay", "temp", "heal", "mode") or not (verb or is_a_thing)
        return stretch if may_matter else [_scenery(stretch)]
    if not is_a_thing and not (verb and aim[0].means("name", "party")):
        return stretch
    return _as_a_doer(subject, verb, aim)


def _as_a_doer(subject: Spans, verb: Spans, aim: Spans) -> Spans:
    """Most verbs after a thing only say that it hits."""
    if at(verb, len(verb) - 1).means("for") and aim[0].means("number"):  # "the gas blows up for 18 fire"
        return [_scenery([*subject, *verb[:-1]]), verb[-1], *aim]
    if holds(verb, "by") or not (holds(aim, *_SOMEONE) and aim[0].means("number", *_SOMEONE)):
        return [_scenery(subject, "thing"), *verb, *aim]
    ends_in_its_verb = not verb and not subject[-1].means("thing", "means")  # "the rock clonks Ana"
    if ends_in_its_verb or _strikes(verb):
        return [_scenery([*subject, *verb]), word("hits", "hit", "catch"), *aim]
    return [_scenery(subject), *verb, *aim]


def _strikes(verb: Spans) -> bool:
    last = next((span for span in reversed(verb) if not span.means("article", "all")), NOTHING)
    if holds(verb, "heal", "temp") or any(span.reads("gives", "gave", "grants") for span in verb):
        return False
    if holds(verb, "effect"):  # "tips over on Ana", but not "trips Ana"
        return last.means("to")
    is_led = last.means("to", "where") or last.text.endswith((" on", " into", " in"))
    return is_led or (last.means("hit", "get") and not holds(verb, "slay", "flee", "summon", "reveal", "hide"))


def _without_a_throw(stretch: Spans) -> Spans:
    """In "Ana gets thrown down the stairs" the fight records only what follows."""
    name, gets, verb, way = (at(stretch, place) for place in range(4))
    is_thrown = name.means("name") and gets.means("get", "be") and verb.is_participle and verb.means("shoot", "begin")
    phrase = list(takewhile(_is_of_a_noun, stretch[4:]))
    if is_thrown and way.means("to", "where", "down", "end") and _is_a_thing(phrase):
        return [name, gets, _scenery([verb, way, *phrase]), *stretch[4 + len(phrase) :]]
    return stretch


def _without_sources(stretch: Spans) -> Spans:
    """As in "from touching the altar" and "when the tower falls"."""
    for place, lead in enumerate(stretch):
        if not (length := _length_of_a_source(lead, stretch[place + 1 :])):
            continue
        end = place + 1 + length
        if at(stretch, end).means("of"):  # "from the heat of the dragon"
            return [*stretch[:place], word(lead.text, "by"), *stretch[end + 1 :]]
        return [*stretch[:place], _scenery(stretch[place:end]), *_without_sources(stretch[end:])]
    return stretch


def _length_of_a_source(lead: Span, later: Spans) -> int:
    is_a_reason = lead.means("because") or lead.reads("when", "while", "after", "as")
    if not (is_a_reason or lead.means("by", "with", "where")) or lead.means("to"):
        return 0
    pronoun = 1 if is_a_reason and at(later, 0).means("they") else 0
    phrase = list(takewhile(lambda span: not _tells(span) and not span.means(*_ENDS_A_SOURCE), later[pronoun:]))
    is_unlisted = (is_a_reason or lead.reads("from")) and holds(phrase, "article") and holds(phrase, "unknown")
    if not (_is_a_thing(phrase) or is_unlisted):
        return 0
    has_a_verb = is_a_reason or (lead.reads("from") and phrase[-1].is_ing_form)
    while not phrase[-1].means("unknown") and not has_a_verb:
        phrase.pop()
    return pronoun + len(phrase)


def _without_objects(stretch: Spans) -> Spans:
    """As in "drinks a foul brew"."""
    for place, span in enumerate(stretch):
        if not span.means("thing") or span.means("scenery"):
            continue
        start, end = _extent(stretch, place)
        before, following = at(stretch, start - 1), at(stretch, end)
        if following.means("name", "monster") and (before is NOTHING or before.means("article", "number")):
            continue  # it may be part of a name: "10 ash zombies"
        if isinstance(before, Name) and following.means("down", "kill", "flee", "draw back", "effect", "end", "take"):
            continue  # in "Ana's torch falls" it is not Ana who falls
        is_thrown = following.reads("at", "on", "onto") and holds(stretch[end:], "name")
        is_a_quality = following.means("means", "weapon", "blow", "lasting")
        is_a_place = holds(stretch[:start], "plain death") and holds(stretch[:start], "to")  # "die on the stairs"
        senses = [] if is_thrown or is_a_quality or is_a_place or holds(stretch[:start], "drink") else ["thing"]
        return [*stretch[:start], _scenery(stretch[start:end], *senses), *_without_objects(stretch[end:])]
    return stretch


def _extent(stretch: Spans, place: int) -> tuple[int, int]:
    """Where the words for a thing start and end: "a dart trap", "a foul bucket of brine"."""
    start = place - len(list(takewhile(_is_unknown, reversed(stretch[:place]))))
    if at(stretch, start - 1).means("means") and at(stretch, start - 2).means("article"):
        start -= 1
    end = place + len(list(takewhile(lambda span: _is_unknown(span) or span.means("of"), stretch[place:])))
    while not stretch[end - 1].means("thing"):
        end -= 1
    return start, end


def _is_a_thing(phrase: Spans) -> bool:
    """The city watch is none, though the city is."""
    last = next((span for span in reversed(phrase) if span.means("unknown")), NOTHING)
    return holds(phrase, "thing") and (last.means("thing") or not last.is_plain_form or last.is_ing_form)


def _is_an_unlisted_thing(subject: Spans, rest: Spans) -> bool:
    """As in "the crucible swings into Ana" and "kettle blows up". In "the witch is stunned" it may be someone."""
    last, verb = at(subject, len(subject) - 1), at(rest, 0)
    strikes = len(subject) > 1 and holds(rest, "name") and not verb.means("name", "be", "take", "number")
    return last.means("unknown") and (verb.means("collapse") or strikes)


def _is_a_hazard(subject: Spans, rest: Spans) -> bool:
    """A weapon that nobody wields: "a boulder rolls into Ana", "the sickle gets Ana"."""
    last = at(subject, len(subject) - 1)
    strikes = last.reads(*_HAZARDS) or (last.means("means") and at(rest, 0).reads("gets", "got"))
    return strikes and not holds(subject, "her") and not at(rest, 0).means("damage")


def _tells(span: Span) -> bool:
    is_a_stranger = span.means("unknown") and not span.means("thing") and span.text[0].isupper()
    return span.means(*_TELLING) or is_a_stranger


def _is_of_a_noun(span: Span) -> bool:
    return span.means(*_OF_A_NOUN) and not _tells(span)


def _is_unknown(span: Span) -> bool:
    return span.means("unknown") and not _tells(span) and not span.means("odd verb")


def _scenery(spans: Spans, *senses: str) -> Span:
    """It may still matter that the thing is an explosion, or a poison dart."""
    scenery = word(" ".join(span.text for span in spans), "scenery", *senses)
    for span in spans:
        if span.means("area"):
            scenery = scenery.also("area")
        if span.means("type"):
            scenery = scenery.also("hinted type", span.senses["type"])
    return scenery
