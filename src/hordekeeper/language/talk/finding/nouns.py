"""Telling the known words that are only nouns in a line, and the everyday words that are only verbs."""

from hordekeeper.fight.model.combatants import Character
from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.finding.lexicon import everyday_senses
from hordekeeper.language.talk.spans import Name, Span, Spans, at, holds, names_in, word

_ALSO_THINGS = vocabulary.ALSO_THINGS.split()
_HAZARDS = vocabulary.HAZARDS.split()
_PARTICLES = ("up", "down", "off", "out", "over", "away", "back", "around", "in", "out of", "past", "forward")


def with_nouns_and_verbs(spans: Spans) -> list[Span]:
    return _with_moves([_as_turn_undead(spans, place) or _as_a_thing(spans, place) for place in range(len(spans))])


def _as_a_thing(spans: Spans, place: int) -> Span:
    span, following = spans[place], at(spans, place + 1)
    is_one = isinstance(following, Name) and following.singular  # "some scout"
    if span.reads("some", "single", "lone") and (following.means("unknown", "means", "heal") or is_one):
        return word(span.text, "article")
    if span.reads("single", "lone") and not following.means("name", "monster", "of", "hp", "blow"):  # "a single blast"
        return word(span.text, "once")
    if span.reads("one") and at(spans, place - 1).reads("from", "by") and not following.means("of", "damage", "hp"):
        return word(span.text, "once")  # "from one ice spike"
    if isinstance(span, Name) and _is_a_place(spans, place, span):
        return word(span.text, "unknown", "thing")
    if isinstance(span, Name):
        return span.in_doubt() if _may_be_a_thing(span, spans) else span
    return word(span.text, "unknown", "thing") if _is_a_thing(spans, place) else span


def _as_turn_undead(spans: Spans, place: int) -> Span | None:
    """The verb of "Ana turns 8 of the zombies"."""
    cleric, verb = at(spans, place - 1), spans[place]
    if not (verb.reads("turns", "turned") and isinstance(cleric, Name) and cleric.is_character):
        return None
    words = [span for span in spans[place + 1 :] if not span.means("article", "number", "of", "stop")]
    target = words[0] if len(words) == 1 else None
    is_undead = isinstance(target, Name) and not isinstance(target.one, Character) and target.one.block.type == "undead"
    return Span(verb.text, {"spell name": "turn undead", "cast": ""}) if is_undead else None


def _is_a_place(spans: Spans, place: int, name: Name) -> bool:
    """In "falls into the water" it is no water elemental."""
    before = at(spans, place - 1)
    is_led = (before.means("article") and at(spans, place - 2).means("where", "blunder")) or before.is_ing_form
    is_first_word = name.one.name.lower().startswith(f"{name.text.removesuffix('s')} ")
    return is_led and is_first_word and not name.is_character and "thing" in everyday_senses(name.text)


def _may_be_a_thing(name: Name, spans: Spans) -> bool:
    """With Ash in the party, the capitals of "Bo has ash in his eyes" leave a doubt."""
    if not (name.is_character and name.text.islower()):
        return False
    is_capitalized = any(other.is_character and other.text[0].isupper() for other in names_in(spans))
    return is_capitalized and "thing" in everyday_senses(name.text)


def _is_a_thing(spans: Spans, place: int) -> bool:
    span, before, following = spans[place], at(spans, place - 1), at(spans, place + 1)
    match span.text.lower():
        case "ice":  # falling ice deals no cold damage
            return before.text.endswith(("falling", "in", "on", "the")) or following.means("collapse", "means")
        case "cursed" | "poisoned" | "blessed":
            return before.means("article") and following.means("unknown")
        case "thrown":
            return before.means("article") and not holds(spans, "attack")
        case "shield" | "shields":
            return _is_about_armor(spans)
        case "web" | "webs" | "webbing":
            return before.text.endswith("burning") or _only_holds_someone(spans, place)
        case "trap" | "spike" | "spikes" | "pit" | "net" if _is_blundered_into(spans, place):
            return True
    if span.means("unknown"):
        return span.text.islower() and before.means("article") and at(spans, place - 2).means("blunder")
    # As in "in the leaves".
    if span.means("flee", "down") and (span.is_present_tense or span.means("collapse")) and before.means("article"):
        return True
    is_qualified = (before.is_ing_form or before.is_participle) and at(spans, place - 2).means("article")
    return (
        span.reads(*_ALSO_THINGS, *_HAZARDS) if is_qualified else span.reads(*_ALSO_THINGS) and before.means("article")
    )


def _is_about_armor(spans: Spans) -> bool:
    """Then a shield is one that is carried, unless it gives the spell's 5."""
    has_ac = any(span.senses.get("figure") == "ac" for span in spans)
    return has_ac and not any(span.reads("5", "+5") for span in spans)


def _only_holds_someone(spans: Spans, place: int) -> bool:
    """In "Ana is stuck in a web" there is nobody to cast it."""
    is_led = at(spans, place - 1).means("article") and at(spans, place - 2).means("by", "where", "end", "blunder")
    is_of_a_horde = any(name.horde for name in names_in(spans[:place])[-1:])
    return is_led and holds(spans, "effect", "end") and not is_of_a_horde and not holds(spans, "cast")


def _is_blundered_into(spans: Spans, place: int) -> bool:
    """As in "trips a dart trap" and "steps on a spike", which are nobody's weapon."""
    earlier = [span for span in reversed(spans[:place]) if not span.means("unknown", "means")]
    is_met = at(earlier, 0).means("article") and at(earlier, 1).means("blunder", "colour", "catch")
    return is_met and at(spans, 0).means("name")


def _with_moves(spans: Spans) -> list[Span]:
    """After a name, "dives" is what it does. The "down" of "hunkers down" is part of that."""
    kept: list[Span] = []
    for place, span in enumerate(spans):
        last, subject = at(kept, len(kept) - 1), at(kept, len(kept) - 2)
        is_owned = isinstance(last, Name) and last.owner
        if span.means("move") and not is_owned and (last.means("name", "they") or not span.means("thing")):
            kept.append(word(span.text, "colour", "move"))
        elif last.means("move") and span.reads("up") and isinstance(subject, Name) and subject.one.has("prone"):
            kept[-1] = Span(f"{last.text} up", {"ends": "prone"})  # "Ana hops up"
        elif last.means("move") and last.means("colour") and span.reads(*_PARTICLES):
            kept.append(_as_a_particle(spans, place))
        else:
            kept.append(span)
    return kept


def _as_a_particle(spans: Spans, place: int) -> Span:
    span = spans[place]
    if not at(spans, place + 1).means("article", "unknown"):
        return word(span.text, "colour")
    ends_an_effect = at(spans, place + 2).means("effect", "stance")  # "squirms out of the grapple"
    return span if ends_an_effect else word(span.text, "where")
