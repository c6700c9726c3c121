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
    if (span.means("plus") or span.reads("n")) and before.means("name", "party") and following.means("name"):
        return word(span.text, "and")
    if span.means("undo") and span.means("set") and before.means("and") and following.means("comma"):
        return word(span.text, "filler")  # "and, oops, 2 guards"
    if span.reads("as") and before.means("scenery", "colour", "unknown") and following.means("name"):
        return word(span.text, "and")  # "the last note fades as Ana stops concentrating"
    if span.reads("as") and before is NOTHING and following.means("article", "name", "number"):
        return word(span.text, "perhaps")  # "as the orc runs off, ..." may tell of it, or only of when
    opens = before is NOTHING or before.means("stop") or before.reads("?")
    is_inverted = span.reads(*_AUXILIARIES) and following.means("name", "article", "they")
    if opens and (is_inverted or span.reads("who", "which")):
        return word(span.text, "question")  # dictation leaves out the mark of "is Ana prone"
    if span.reads("say", "says", "said") and before.means("name", "they") and following.means("name", "article"):
        return word(span.text, "perhaps")
    if span.reads("afraid") and following.means("name", "article", "it"):  # "is afraid the mage will run"
        return word(span.text, "perhaps")
    if span.means("effect") and before.reads("a", "an") and following.reads("at", "for"):
        return span.in_doubt()  # "makes a grab at Ana"
    if span.reads("save", "saves") and before.means("article", "her") and not before.reads("that"):
        return word(span.text, "save")  # what "stuffs the save" means is not known
    if span.reads("wipe out", "wipes out") and before.means("name") and not following.means(*_OBJECTS):
        return Span(span.text, {"effect": "prone", "blunder": ""})
    if span.reads("hit", "crit") and before.means("article"):  # "gets a crit" is not "gets crit"
        return span.also("noun")
    if span.means("shield") and before.reads("his", "her", "their", "its", "raise", "raises", "raised"):
        return span.in_doubt()  # it may be the one that she carries
    return _beside_a_figure(span, before, following)


def _beside_a_figure(span: Span, before: Span, following: Span) -> Span:
    """`r3`, and the numbers that dictation hears as words."""
    if span.reads("ate") and before.means("for", "take"):
        return Number(span.text, {"number": ""}, "8")
    if span.reads("r", "l") and span.means("unknown") and following.means("number"):
        return word(span.text, "round" if span.reads("r") else "level")
    counts_a_horde = span.reads("for") and isinstance(following, Name) and following.horde and not following.singular
    if counts_a_horde and (before is NOTHING or before.reads("on", "at", "and", "catches")):
        return Number(span.text, {"number": "", "unsure": ""} if before is NOTHING else {"number": ""}, "4")
    return _in_speech(span, before, following)


def _in_speech(span: Span, before: Span, following: Span) -> Span:
    if span.reads("this round") and (following.means("be") or before.reads("of")):
        return word(span.text, "round")
    if span.reads("off") and following.means("heal", "spell name") and before.means("heal", "hp", "temp", "number"):
        return word(span.text, "by")  # "gets 9 back off a potion"
    if span.reads(":") and before.reads("by", "to", "on", "from"):  # `by:Ana`
        return word(span.text, "filler")
    is_said_of_one = (isinstance(before, Name) and before.owner) or before.reads("is")
    if span.reads("good", "ok", "okay") and is_said_of_one and (following is NOTHING or following.means(*_JOINTS)):
        return word(span.text, "saved", "unsure")  # "Ana fails, Bo's good"
    if span.reads("straight") and before.means("name") and following is NOTHING:
        return Span(span.text, {"mode": "flat"})
    if span.reads("so") and before is not NOTHING and not before.means(*_JOINTS) and following.means(*_AFTER_SO):
        return word(span.text, "and")
    if span.reads("up") and isinstance(before, Name) and before.owner and following is NOTHING:
        return Span("is up", common_words().senses_of("is up"))
    if span.reads("rather than", "instead of") and before.means("number", "damage") and following.means("number"):
        return word("not", "not", "correction")
    if span.reads("others") and before.means("number"):  # "four others"
        return word(span.text, "again")
    if span.reads(".") and before.reads(*_ABBREVIATIONS) and following.text.islower():
        return word(span.text, "filler")
    if span.reads("one") and before.means("next", "last"):
        return word(span.text, "filler")
    if span.reads("nope") and before is NOTHING and following.means("comma"):
        return word(span.text, "filler")
    if span.reads("no") and following.means("comma", "undo"):
        return word(span.text, "last")  # "no, take that back" denies the last line, and nothing in this one
    return span
