"""Setting aside the words that can only add colour: "with her rusty pick", "from the burning cart", "oh dear".

An unknown word is kept, and so leaves the line in doubt, wherever it may be a combatant, a verb, a unit or a slip.
"""

from functools import cache
from itertools import takewhile

from hordekeeper.bestiary import bundled
from hordekeeper.language.talk.finding.lexicon import common_words, is_a_letter_off
from hordekeeper.language.talk.finding.names import Names
from hordekeeper.language.talk.finding.nouns import with_nouns_and_verbs
from hordekeeper.language.talk.spans import NOTHING, Name, Span, at, holds, word
from hordekeeper.rules.vocabulary import EDITIONS

_JOINTS = ("and", "but", "stop", "colon")
_LEADS = ("with", "by", "where")
_DETERMINERS = ("article", "her")
_ENDS_A_PHRASE = (*_JOINTS, *_LEADS, "for", "to", "be", "get", "take", "deal", "called")
WEIGHTY = ("effect", "ends", "stance", "mode", "type", "not", "never", "perhaps", "temp", "half", "saved", "failed")
"""The senses that change a result. No such word is scenery, and nor is what may be a slip for one."""
NEVER_SCENERY = (
    "name",
    "number",
    "times",
    "fraction",
    "ordinal",
    "monster",
    "question",
    "stray",
    "action",
    "breath",
    "lasting",
)
_VERBS = ("hit", "deal", "attack", "shoot", "heal", "kill", "arrive", "flee", "cast", "begin")


def without_scenery(spans: list[Span], names: Names) -> list[Span]:
    """Each such stretch becomes one span with the sense `scenery`."""
    spans = [
        _with_likelihood(span, at(spans, place - 1), at(spans, place + 1), names) for place, span in enumerate(spans)
    ]
    spans = with_nouns_and_verbs(spans)
    if holds(spans, "unknown", "means", "type"):
        from hordekeeper.language.talk.finding.things import without_things  # most lines are spared the import

        spans = without_things(spans)
    kept: list[Span] = []
    place = 0
    while place < len(spans):
        found = _title_at(spans, place) or _feature_at(spans, place) or _phrase_at(spans, place)
        lead, end = found or _aside_at(spans, place) or _words_at(spans, place) or (0, place)
        run = spans[place + lead : end]
        if run and not any(span.means("slip") for span in run):
            kept += [*spans[place : place + lead], word(" ".join(span.text for span in run), "scenery")]
            place = end
        else:
            kept.append(spans[place])
            place += 1
    return kept


def _phrase_at(spans: list[Span], place: int) -> tuple[int, int] | None:
    """For "from the burning cart": how many spans at this place are kept, and where the scenery ends."""
    lead = spans[place]
    verb = at(spans, place - 1) if lead.means("of", "to", "for") else lead
    is_a_way = (
        verb.means("flee") or verb.reads("free") or (verb.means("arrive") and (verb is not lead or " " in verb.text))
    )
    is_a_way = is_a_way or (lead.means("colour") and lead.text.endswith((" up", " down", " past")))
    is_led = lead.means(*_LEADS) or is_a_way or lead.reads("up", "down", "off")
    if not is_led or not at(spans, place + 1).means(*_DETERMINERS):
        return None
    phrase = list(takewhile(lambda span: not span.means(*_ENDS_A_PHRASE, *WEIGHTY, *NEVER_SCENERY), spans[place + 2 :]))
    is_a_noun = is_a_way and len(phrase) == 1 and phrase[0].means("hit", "means")  # "out of the drain"
    while phrase and not phrase[-1].means("unknown", "scenery", "spell name") and not is_a_noun:
        phrase.pop()
    spells = [span for span in phrase if span.means("spell name")]
    is_a_spell = spells and (
        not lead.means("where", "by") or any(" " in spell.text for spell in spells) or _is_area(spells)
    )
    return (1 if is_a_way else 0, place + 2 + len(phrase)) if phrase and not is_a_spell else None


def _title_at(spans: list[Span], place: int) -> tuple[int, int] | None:
    """A feature by its name, as in "with Wholeness of Body"."""
    if not spans[place].means("with", "by"):
        return None
    title = list(takewhile(lambda span: span.text[0].isupper() or span.reads("of"), spans[place + 1 :]))
    is_a_feature = (
        len(title) > 1 and title[0].means("unknown", "scenery") and not holds(title, "name", "spell name", "monster")
    )
    return (0, place + 1 + len(title)) if is_a_feature and not any(span.text[0].isdigit() for span in title) else None


def _feature_at(spans: list[Span], place: int) -> tuple[int, int] | None:
    """A spell or feature that is not listed, where the line goes on to say what it does: "uses mind spike, ..."."""
    is_used = spans[place].reads("uses", "casts", "used", "pops") and at(spans, place - 1).means("name")
    start = place + 1 if is_used else place
    if not (is_used or place == 0) or not at(spans, start).means("unknown"):
        return None
    title = list(takewhile(lambda span: not span.means(*_ENDS_A_PHRASE, *WEIGHTY, *NEVER_SCENERY), spans[start:]))
    end = start + len(title)
    is_a_heading = len(title) > 1 and at(spans, end).reads(":")  # one word may be someone's name
    is_told = holds(spans[end:], "damage", "type", "effect", "heal", "temp", "take", "kill")
    is_settled = holds(spans[end:], "name") and not holds(spans[end:], "dc", "save", "ability")
    return (0, end) if is_told and is_settled and (is_used or is_a_heading) else None


def _is_area(spells: list[Span]) -> bool:
    """One can walk into a moonbeam, but "through the gate" is no spell."""
    return any(spell.senses["spell name"] in bundled.area_spells(edition) for spell in spells for edition in EDITIONS)


def _aside_at(spans: list[Span], place: int) -> tuple[int, int] | None:
    """As in "as it lumbers off"."""
    if spans[place].text.lower() != "as" or not at(spans, place + 1).means("they", "it", *_DETERMINERS):
        return None
    aside = list(takewhile(lambda span: not span.means(*_JOINTS, "for"), spans[place:]))
    return (
        None
        if any(
            span.means(*WEIGHTY, *NEVER_SCENERY, "kill", "arrive", "hostile", "ally", "pc", "reveal", "hide")
            for span in aside
        )
        else (0, place + len(aside))
    )


def _words_at(spans: list[Span], place: int) -> tuple[int, int] | None:
    run = list(takewhile(lambda span: span.means("unknown"), spans[place:]))
    if not run or at(spans, place - 1).means("unknown"):
        return None
    end = place + len(run)
    earlier = [span for span in spans[:place] if not span.means("filler")]
    if earlier[1:] and earlier[-2].means("article") and earlier[-1].is_ing_form:  # "the burning cart"
        earlier.pop()
    return (0, end) if _is_colour(earlier, run, spans[end:]) else None


def _is_colour(earlier: list[Span], run: list[Span], later: list[Span]) -> bool:
    before, after, last = at(earlier, len(earlier) - 1), at(later, 0), run[-1].text
    is_a_verb = last.endswith(("s", "ed", "ing"))
    if any(span.text.istitle() for span in run) and not before.means(*_DETERMINERS):
        return False  # someone's name
    if before.reads("a", "an") and after.means("number") and len(run) == 1:  # "a dazzling 27"
        return True
    if len(run) == 1 and last.endswith("ly"):
        return not after.means("number")
    if before is NOTHING or before.means("comma", "stop"):  # "oh dear, ...", "..., lovely"
        return not is_a_verb and (
            after.means("comma") or after.reads("!") if before is NOTHING else after is NOTHING or after.means("stop")
        )
    if before.means(*_LEADS):
        return not before.means("have")
    lead = at(earlier, len(earlier) - (3 if at(earlier, len(earlier) - 2).means("article") else 2))
    if isinstance(before, Name) and lead.means("by") and after is NOTHING and not is_a_verb:  # "by the ghoul stench"
        return True
    if isinstance(before, Name) and is_a_verb and not before.owner:  # "Ana retaliates with a fireball"
        means = [span for span in later if not span.means(*_DETERMINERS, "filler", "colour", "heal", "up")]
        return at(means, 0).means("with") and at(means, 1).means("spell name")
    if before.means(*_VERBS) and last.endswith("ing"):  # "come clambering out"
        return True
    if isinstance(before, Name) and before.owner:
        return after.means("hit", "deal", "means", "weapon")
    if before.means(*_DETERMINERS, "all", "number"):
        if after.means("of") and not before.reads("the") and isinstance(name := at(later, 1), Name) and name.horde:
            return False  # "a handful of orcs"
        if after.means("name", "monster", "of", "means", "weapon", "spell name", "heal"):  # "a rusty axe"
            return not before.means("number") or not is_a_verb or (after.means("name") and len(run) == 1)
        is_followed = any(span.means("name") for span in takewhile(lambda span: not span.means(*_JOINTS), later))
        return not before.means("number") and is_followed and after.means("to", *_VERBS)  # "sinks his teeth into Ana"
    return False


def _with_likelihood(span: Span, before: Span, following: Span, names: Names) -> Span:
    """An unknown word may be a slip for a known one, or else the verb of the name before it."""
    if not span.means("unknown"):
        return span
    if span.means("thing"):
        return span
    if _may_be_a_slip(span.text.lower(), names):
        return word(span.text, "unknown", "slip")
    if span.text.endswith("ed") and before.reads("gets", "got", "get") and following.means("for", "with"):
        return word(span.text, "hit")  # "gets barbecued for 34 fire". With no damage, it has no reading.
    is_a_verb = isinstance(before, Name) and not before.owner and not span.is_plain_form and span.text.islower()
    return word(span.text, "unknown", "odd verb") if is_a_verb else span


def _may_be_a_slip(typed: str, names: Names) -> bool:
    """Whether it is one letter off a name or a weighty word."""
    known = (*_weighty_words(typed[0]), *names.beginning_with(typed[0]))
    return any(len(word) > 4 and is_a_letter_off(typed, word) for word in known)


@cache
def _weighty_words(letter: str) -> list[str]:
    return [phrase for phrase in _all_weighty_words() if phrase[0] == letter]


@cache
def _all_weighty_words() -> list[str]:
    return [phrase for phrase, senses in common_words().phrases.items() if not senses.keys().isdisjoint(WEIGHTY)]
