"""What is said of things that are not in the fight: "the roof falls on Ana", "from a trap on the altar".

Such words become scenery. A thing that may be the target of a blow also keeps the sense `thing`, so that the blow
does not fall on the horde in focus.
"""

from collections.abc import Iterator
from itertools import takewhile

from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.spans import NOTHING, Name, Span, Spans, at, holds, names_in, word

_JOINTS = ("and", "but", "stop", "colon")
_TELLING = ("name", "number", "times", "fraction", "ordinal", "monster", "question", "stray", "slip", "not", "never",
            "lasting", "party", "the horde", "the boss", "action", "breath", "spell name", "they")  # fmt: skip
"""What no scenery may hold."""
_OF_A_NOUN = ("article", "her", "filler", "colour", "unknown", "of", "means", "type", "crowd", "again")
_WEIGHTY = ("effect", "ends", "stance", "mode", "perhaps", "temp", "half", "saved", "failed", "hp", "heal", "save")
_DOES_SOMETHING = ("slay", "effect", "heal", "flee", "summon", "reveal", "hide")
_PARTICLES = ("up", "down", "off", "out", "over", "away", "back", "around", "in", "out of", "past", "forward")
_ALSO_THINGS = vocabulary.ALSO_THINGS.split()
_HAZARDS = vocabulary.HAZARDS.split()
_REASONS = ("when", "while", "after", "as")


def without_things(spans: list[Span]) -> list[Span]:
    spans = _with_moves([_as_a_thing(spans, place) for place in range(len(spans))])
    return [span for stretch in _stretches(spans) for span in _read(stretch, is_alone=len(stretch) == len(spans))]


def _as_a_thing(spans: Spans, place: int) -> Span:
    span, following = spans[place], at(spans, place + 1)
    is_one = isinstance(following, Name) and following.singular  # "some scout"
    if span.reads("some", "single", "lone") and (following.means("unknown", "means", "heal") or is_one):
        return word(span.text, "article")
    return word(span.text, "unknown", "thing") if _is_a_thing_here(spans, place) else span


def _is_a_thing_here(spans: Spans, place: int) -> bool:
    """Whether a known word is only a noun in this line."""
    span, before, following = spans[place], at(spans, place - 1), at(spans, place + 1)
    is_qualified = (before.is_ing_form or before.is_participle) and not before.means("cast", "use", "name")
    match span.text.lower():
        case "ice":  # falling ice deals no cold damage
            return before.text.endswith(("falling", "in", "on", "the")) or following.means("collapse")
        case "cursed" | "poisoned" | "blessed":
            return before.means("article") and following.means("unknown")
        case "shield" | "shields":
            return _is_about_armor(spans)
        case "trap" | "spike" | "spikes" | "pit" | "net" if _is_blundered_into(spans, place):
            return True
        case "web" | "webs" | "webbing":  # "Ana is stuck in a web" has nobody to cast it
            is_of_one = holds(spans, "effect", "end") and not any(name.horde for name in names_in(spans[:place])[-1:])
            is_of_one = is_of_one and at(spans, place - 2).means("by", "where", "end", "blunder")
            return before.text.endswith("burning") or (
                is_of_one and before.means("article") and not holds(spans, "cast")
            )
    if span.means("unknown") and before.means("article") and at(spans, place - 2).means("blunder"):
        return span.text.islower() and not span.means("slip")
    if span.reads(*_ALSO_THINGS) and before.means("article"):
        return True
    return span.reads(*_ALSO_THINGS, *_HAZARDS) and is_qualified and at(spans, place - 2).means("article")


def _is_blundered_into(spans: Spans, place: int) -> bool:
    """As in "trips a dart trap" and "steps on a spike", which are nobody's weapon."""
    earlier = [span for span in reversed(spans[:place]) if not span.means("unknown", "means")]
    is_met = at(earlier, 0).means("article") and at(earlier, 1).means("blunder", "colour", "catch")
    return is_met and at(spans, 0).means("name")


def _is_about_armor(spans: Spans) -> bool:
    """Then a shield is one that is carried, unless it gives the spell's 5."""
    has_ac = any(span.senses.get("figure") == "ac" for span in spans)
    return has_ac and not any(span.reads("5", "+5") for span in spans)


def _with_moves(spans: Spans) -> list[Span]:
    """After a name, "dives" is what it does. The "down" of "hunkers down" is part of that."""
    kept: list[Span] = []
    for place, span in enumerate(spans):
        last = at(kept, len(kept) - 1)
        if span.means("move") and (last.means("name", "they") or not span.means("thing")):
            is_owned = isinstance(last, Name) and last.owner
            kept.append(span if is_owned else word(span.text, "colour", "move"))
        elif last.means("move") and span.reads("up") and _is_prone(at(kept, len(kept) - 2)):  # "Ana hops up"
            kept[-1] = Span(f"{last.text} up", {"ends": "prone"})
        elif last.means("move") and last.means("colour") and span.reads(*_PARTICLES):
            leads_on = at(spans, place + 1).means("article", "unknown")
            is_an_end = leads_on and at(spans, place + 2).means("effect", "stance")  # "squirms out of the grapple"
            kept.append(span if is_an_end else word(span.text, "where" if leads_on else "colour"))
        else:
            kept.append(span)
    return kept


def _is_prone(span: Span) -> bool:
    return isinstance(span, Name) and span.one.has("prone")


def _stretches(spans: Spans) -> Iterator[Spans]:
    """The joints, and the runs between them."""
    start = 0
    for place, span in enumerate(spans):
        if span.means(*_JOINTS):
            yield from (spans[start:place], [span])
            start = place + 1
    yield spans[start:]


def _read(stretch: Spans, *, is_alone: bool) -> Spans:
    if not holds(stretch, "unknown", "means"):
        return stretch
    subject = list(takewhile(lambda span: _is_of_a_noun(span) or (span.is_ing_form and not _tells(span)), stretch))
    last = at(subject, len(subject) - 1)
    is_a_hazard = last.reads(*_HAZARDS) or (last.means("means") and at(stretch, len(subject)).reads("gets", "got"))
    is_a_hazard = is_a_hazard and not holds(subject, "her")
    if _is_an_unlisted_thing(subject, stretch[len(subject) :]):
        subject = [*subject[:-1], word(subject[-1].text, "unknown", "thing")]
    if (_is_a_thing(subject) or is_a_hazard) and (
        told := _of_a_thing(subject, stretch[len(subject) :], is_alone=is_alone)
    ):
        stretch = told
    return _without_objects(_without_sources(_without_a_throw(stretch)))


def _without_a_throw(stretch: Spans) -> Spans:
    """In "Ana gets thrown down the stairs" the fight records only what follows."""
    name, gets, verb, way = (at(stretch, place) for place in range(4))
    is_thrown = name.means("name") and gets.means("get", "be") and verb.is_participle and verb.means("shoot", "begin")
    phrase = list(takewhile(_is_of_a_noun, stretch[4:]))
    if is_thrown and way.means("to", "where", "down", "end") and _is_a_thing(phrase):
        return [name, gets, _scenery([verb, way, *phrase]), *stretch[4 + len(phrase) :]]
    return stretch


def _tells(span: Span) -> bool:
    is_a_stranger = span.means("unknown") and not span.means("thing") and span.text[0].isupper()
    return span.means(*_TELLING) or is_a_stranger


def _is_of_a_noun(span: Span) -> bool:
    return span.means(*_OF_A_NOUN) and not _tells(span)


def _is_a_thing(phrase: Spans) -> bool:
    """The city watch is none, though the city is."""
    last = at([span for span in phrase if span.means("unknown")][::-1], 0)
    return holds(phrase, "thing") and (last.means("thing") or not last.is_plain_form or last.is_ing_form)


def _is_an_unlisted_thing(subject: Spans, rest: Spans) -> bool:
    """As in "the crucible swings into Ana" and "kettle blows up". In "the witch is stunned" it may be someone."""
    last, verb = at(subject, len(subject) - 1), at(rest, 0)
    strikes = len(subject) > 1 and holds(rest, "name") and not verb.means("name", "be", "take", "number")
    return last.means("unknown") and not last.means("thing") and (verb.means("collapse") or strikes)


def _scenery(spans: Spans, *senses: str) -> Span:
    return word(" ".join(span.text for span in spans), "scenery", *senses)


def _of_a_thing(subject: Spans, rest: Spans, *, is_alone: bool) -> Spans:
    """What a thing does is scenery, unless it does it to someone. Then most verbs only say that it hits."""
    verb = list(takewhile(lambda span: not _tells(span) and not span.means("it", "her"), rest))
    aim = rest[len(verb) :]
    if all(span.means("it") for span in aim):  # "the pipe bursts", "the bog got them"
        return (
            []
            if is_alone or holds(verb, "slay", "temp", "heal") or not (verb or _is_a_thing(subject))
            else [_scenery([*subject, *rest])]
        )
    if not holds(subject, "thing") and not (verb and aim[0].means("name", "party")):
        return []
    if at(verb, len(verb) - 1).means("for") and aim[0].means("number"):  # "the gas blows up for 18 fire"
        return [_scenery([*subject, *verb[:-1]]), verb[-1], *aim]
    if not holds(aim, "name", "party", "it", "her") or not aim[0].means("name", "party", "number", "it", "her"):
        return [_scenery(subject, "thing"), *rest]
    verb = verb or ([] if subject[-1].means("thing", "means") else [word("", "hit")])  # "the rock clonks Ana"
    lead = at([span for span in verb if not span.means("article", "all")][::-1], 0)
    gives = any(span.reads("gives", "gave", "grants") for span in verb)
    is_led = lead.means("to", "where") or lead.text.endswith((" on", " into", " in"))
    is_a_blow = is_led or (lead.means("hit", "get") and not holds(verb, *_DOES_SOMETHING))
    if gives or holds(verb, "heal", "temp") or (holds(verb, "effect") and not lead.means("to")) or not is_a_blow:
        return [_scenery(subject), *rest]
    return [_scenery([*subject, *verb]), word("hits", "hit", "catch"), *aim]


def _without_sources(stretch: Spans) -> Spans:
    """As in "from touching the altar" and "when the tower falls"."""
    for place, lead in enumerate(stretch):
        is_a_reason = lead.means("because") or lead.reads(*_REASONS)
        if not (is_a_reason or lead.means("by", "with", "where")) or lead.means("to"):
            continue
        later = stretch[place + 1 :]
        later = later[1:] if is_a_reason and at(later, 0).means("they") else later
        phrase = list(takewhile(lambda span: not _ends_a_source(span), later))
        is_unlisted = (is_a_reason or lead.reads("from")) and holds(phrase, "article") and holds(phrase, "unknown")
        is_a_source = _is_a_thing(phrase) or is_unlisted
        runs_on = is_a_source and (is_a_reason or (lead.reads("from") and phrase[-1].is_ing_form))
        while phrase and not phrase[-1].means("unknown") and not runs_on:
            phrase.pop()
        if phrase and is_a_source and at(later, len(phrase)).means("of"):
            return [*stretch[:place], word(lead.text, "by"), *later[len(phrase) + 1 :]]  # "from the heat of the dragon"
        if phrase and is_a_source:
            return [*stretch[:place], _scenery([lead, *phrase]), *_without_sources(later[len(phrase) :])]
    return stretch


def _ends_a_source(span: Span) -> bool:
    return _tells(span) or span.means("for", "take", *_WEIGHTY)


def _without_objects(stretch: Spans) -> Spans:
    """As in "drinks a foul brew". What someone owns may act, as in "her amulet gives", but not in "her torch falls"."""
    for place, span in enumerate(stretch):
        if not span.means("thing") or span.means("scenery"):
            continue
        start = place - len(list(takewhile(_is_unknown, reversed(stretch[:place]))))
        end = place + len(list(takewhile(lambda each: _is_unknown(each) or each.means("of"), stretch[place:])))
        while not stretch[end - 1].means("thing"):
            end -= 1
        before, following = at(stretch, start - 1), at(stretch, end)
        if following.means("name", "monster") and (before is NOTHING or before.means("article", "number")):
            continue  # it may be part of a name: "10 ash zombies"
        start -= at(stretch, start - 1).means("means") and at(stretch, start - 2).means("article")  # "a dart trap"
        if isinstance(before, Name) and following.means("down", "kill", "flee", "draw back", "effect", "end", "take"):
            continue
        is_thrown = following.reads("at", "on", "onto") and holds(stretch[end:], "name")
        is_no_target = (
            is_thrown or following.means("means", "weapon", "blow", "lasting") or holds(stretch[:start], "drink")
        )
        phrase = _scenery(stretch[start:end], *([] if is_no_target else ["thing"]))
        return [*stretch[:start], phrase, *_without_objects(stretch[end:])]
    return stretch


def _is_unknown(span: Span) -> bool:
    return span.means("unknown") and not _tells(span) and not span.means("odd verb")
