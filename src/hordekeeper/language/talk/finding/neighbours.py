"""The words whose neighbours settle what they are."""

from hordekeeper.language.talk.finding.homonyms import may_be_a_word
from hordekeeper.language.talk.finding.lexicon import common_words
from hordekeeper.language.talk.spans import NOTHING, Name, Number, Span, word

_AUXILIARIES = ("is", "are", "was", "were", "did", "do", "does", "has", "will", "shall", "can", "should")
_ABBREVIATIONS = ("conc", "temp", "vs", "lvl", "init", "nat")
_OBJECTS = ("name", "number", "article", "all", "half", "rest", "it", "again")
_JOINTS = ("and", "but", "stop", "filler")
_AFTER_SO = ("they", "hide", "reveal", "take", "name", "article", "put", "set", "get")


def in_context(span: Span, before: Span, following: Span) -> Span:
    if isinstance(span, Name):
        return span.in_doubt() if may_be_a_word(span, before, following) else span
    if _is_a_joint(span, before, following):
        return word(span.text, "and")
    if _says_nothing(span, before, following):
        return word(span.text, "filler")
    if _only_supposes(span, before, following):
        return word(span.text, "perhaps")
    if _opens_a_question(span, before, following):
        return word(span.text, "question")
    # As in "the prone ogre".
    if (
        span.means("effect", "stance")
        and before.means("article", "hit")
        and isinstance(following, Name)
        and not span.is_present_tense
    ):
        has_it = following.one.has(span.senses.get("effect") or span.text.lower())
        return word(span.text, "colour") if has_it else span.in_doubt()
    if _may_be_a_noun(span, before, following) or (span.means("effect", "stance") and before.reads("while")):
        return span.in_doubt()
    for rule in (_as_a_number, _as_a_result, _as_a_correction, _as_a_time, _as_a_sight, _as_a_term):
        if settled := rule(span, before, following):
            return settled
    return span


def _is_a_joint(span: Span, before: Span, following: Span) -> bool:
    match span.text.lower():
        case "+" | "plus" | "n":
            return before.means("name", "party") and following.means("name")
        case "as":  # "the last note fades as Ana stops concentrating"
            return before is not NOTHING and not before.means(*_JOINTS) and following.means("name", "number")
        case "so":
            return before is not NOTHING and not before.means(*_JOINTS) and following.means(*_AFTER_SO)
    return False


def _says_nothing(span: Span, before: Span, following: Span) -> bool:
    match span.text.lower():
        case ":":  # `by:Ana`
            return before.reads("by", "to", "on", "from")
        case ".":
            return before.reads(*_ABBREVIATIONS) and following.text.islower()
        case "one" | "single":  # "the next one", "one 15 point hit"
            return before.means("next", "last") or (following.text.isdigit() and not before.means("name"))
        case "two" | "three" | "four":  # "ray two 6"
            return before.means("blow") and not before.is_present_tense and following.text.isdigit()
        case "/":
            return before.reads("w")
        case "party's":  # "the party's mastiffs"
            return following.means("name")
        case "team":  # "the dog team"
            return isinstance(before, Name) and before.singular and not before.owner
        case "nope":
            return before is NOTHING and following.means("comma")
    is_an_apology = span.means("undo") and span.means("set")
    return is_an_apology and before.means("and") and following.means("comma")  # "and, oops, 2 guards"


def _only_supposes(span: Span, before: Span, following: Span) -> bool:
    match span.text.lower():
        case "as":  # "as the orc runs off, ..." may tell of it, or only of when
            return before is NOTHING and following.means("article", "name", "number")
        case "say" | "says" | "said":
            return before.means("name", "they") and following.means("name", "article")
        case "afraid":  # "is afraid the mage will run"
            return following.means("name", "article", "it")
    return False


def _opens_a_question(span: Span, before: Span, following: Span) -> bool:
    """Dictation leaves out the mark of "is Ana prone"."""
    opens = before is NOTHING or before.means("stop") or before.reads("?", "ok", "okay", "alright", "so")
    is_inverted = span.reads(*_AUXILIARIES) and following.means("name", "article", "they")
    return opens and (is_inverted or span.reads("who", "which"))


def _may_be_a_noun(span: Span, before: Span, following: Span) -> bool:
    """As in "raises her shield" and "makes a grab at Ana"."""
    if span.means("shield"):
        return before.reads("his", "her", "their", "its", "raise", "raises", "raised")
    if span.reads("speed", "movement"):  # "Ana loses 10 speed"
        return before.means("number")
    if span.reads("charm", "poison", "grab") and _is_an_owner(before):
        return following.means("colour", "scenery")  # "Ana's charm glows"
    return span.means("effect") and before.reads("a", "an") and following.reads("at", "for")


def _as_a_number(span: Span, before: Span, following: Span) -> Number | None:
    """Dictation hears some numbers as words."""
    match span.text.lower():
        case "ate" if before.means("for", "take"):
            return Number(span.text, {"number": ""}, "8")
        case "for":
            four = Number(span.text, {"number": ""}, "4")
            counts = isinstance(following, Name) and following.horde and not following.singular
            if before is NOTHING:
                return four.in_doubt() if counts else None
            if counts and before.reads("on", "at", "and", "catches"):
                return four
            return four if before.means("and") and following.means("attack", "shoot", "to", "of") else None
    return None


def _as_a_result(span: Span, before: Span, following: Span) -> Span | None:
    """The words around a saving throw."""
    match span.text.lower():
        case "save" | "saves" if (_is_an_owner(before) or before.means("article", "her")) and not before.reads("that"):
            return word(span.text, "save")  # what "stuffs the save" means is not known
        case "good" | "ok" | "okay" if (_is_an_owner(before) or before.reads("is")) and _ends_a_clause(following):
            return word(span.text, "saved", "unsure")  # "Ana fails, Bo's good"
        case "just" if before.means(*_JOINTS) and following.means("name"):
            return word(span.text, "only")  # "just Ana fails"
    return None


def _as_a_correction(span: Span, before: Span, following: Span) -> Span | None:
    match span.text.lower():
        case "make it" if following.means("number") and (before is NOTHING or before.means("and", "set")):
            return word(span.text, "set", "correction", "exists")
        case "rather than" | "instead of" if before.means("number", "damage") and following.means("number"):
            return word("not", "not", "correction")
        case "both" | "all" | "all of" if before.means("undo") and not before.means("heal"):  # how many is not known
            return span.in_doubt()
        case "including" | "so" | "uh" | "um" | "er" if before.means("number", "type", "comma") and following.means(
            "number"
        ):
            return word(span.text, "and", "restating")  # "12 including 4 fire", "20, uh, 25"
        case "no" if following.means("comma", "undo"):
            return word(span.text, "last")  # "no, take that back" denies the last line, and nothing in this one
    return None


def _as_a_term(span: Span, before: Span, following: Span) -> Span | None:
    """The everyday words that have a sense of the game's in some places only."""
    text = span.text
    match text.lower():
        case "wipe out" | "wipes out" if before.means("name") and not following.means(*_OBJECTS):
            return Span(text, {"effect": "prone", "blunder": ""})
        case "go over" if _is_an_owner(before):
            return Span(text, common_words().senses_of("turn over"))
        case "goes over" | "went over" | "falling down" if following.means("article"):  # the edge, so it is not prone
            return word(text, "blunder", "colour")
        case "blast" | "burst" | "line" if before.reads("a", "the") and not following.means("number"):
            return span.also("area")
        case "hit" | "crit" if before.means("article"):  # "gets a crit" is not "gets crit"
            return span.also("noun")
        case "off" if following.means("heal", "spell name") and before.means("heal", "hp", "temp", "number"):
            return word(text, "by")  # "gets 9 back off a potion"
        case "need" | "needs" if following.means("article", "dc") and before.means("name"):  # "need a DC 13 save"
            return word(text, "get")
        case "got" if _is_an_owner(before) or before.reads("he's", "she's", "they've"):
            return span.also("have")
        case "straight" if before.means("name") and following is NOTHING:
            return Span(text, {"mode": "flat"})
        case "up" if _is_an_owner(before) and following is NOTHING:
            return Span("is up", common_words().senses_of("is up"))
        case "others" if before.means("number"):
            return word(text, "again")
    return None


def _as_a_sight(span: Span, before: Span, following: Span) -> Span | None:
    """The words for looking and being seen."""
    match span.text.lower():
        case "looks up" | "looks at" if before.means("name"):
            return word(span.text, "colour")
        case "status" if before.means("name") and following is NOTHING:
            return word(span.text, "show")
        case "hidden" if following.reads("off"):
            return word(span.text, "reveal")
    return None


def _as_a_time(span: Span, before: Span, following: Span) -> Span | None:
    """`r3`, `l3`, and the words that are mostly fillers."""
    match span.text.lower():
        case "r" | "l" if span.means("unknown") and following.means("number"):
            return word(span.text, "round" if span.reads("r") else "level")
        case text if before.means("until") and text.startswith("start ") and text.endswith(" turn"):
            return word(span.text, "start", "turn")
        case "continues" | "goes on" | "carries on" if before.means("round", "turn"):
            return word(span.text, "colour")
        case "this round" | "this turn" if before.means("effect"):  # until when is not plain
            return word(span.text, "colour", "unsure")
        case "this round" | "this turn" if following.means("be") or before.reads("of", "with") or before.means("end"):
            return word(span.text, "round" if span.reads("this round") else "turn")
    return None


def _is_an_owner(span: Span) -> bool:
    return isinstance(span, Name) and span.owner


def _ends_a_clause(span: Span) -> bool:
    return span is NOTHING or span.means(*_JOINTS)
