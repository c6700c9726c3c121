"""Setting aside the words that can only add colour: "with her rusty pick", "from the burning cart", "oh dear".

An unknown word is kept, and so leaves the line in doubt, wherever it may be a combatant, a verb, a unit or a slip.
"""

from functools import cache, lru_cache
from itertools import takewhile

from hordekeeper.bestiary import bundled
from hordekeeper.language.talk.finding.lexicon import common_words
from hordekeeper.language.talk.finding.names import Names
from hordekeeper.language.talk.things import NOTHING, Name, Thing, at, word
from hordekeeper.rules.vocabulary import EDITIONS

_JOINTS = ("and", "but", "stop", "colon")
_LEADS = ("with", "by", "where")
_DETERMINERS = ("article", "her")
_ENDS_A_PHRASE = (*_JOINTS, *_LEADS, "for", "to", "be", "get", "take", "deal")
WEIGHTY = ("effect", "ends", "stance", "mode", "type", "not", "never", "perhaps", "temp", "half", "saved", "failed")
"""The senses that change a result. No such word is scenery, and nor is what may be a slip for one."""
NEVER_SCENERY = ("name", "number", "times", "fraction", "ordinal", "monster", "question", "stray", "action", "breath")
_VERBS = ("hit", "deal", "attack", "shoot", "heal", "kill", "arrive", "flee", "cast", "begin")


def without_scenery(things: list[Thing], names: Names) -> list[Thing]:
    """Each such stretch becomes one thing with the sense `scenery`."""
    things = [_with_likelihood(thing, at(things, place - 1), names) for place, thing in enumerate(things)]
    kept: list[Thing] = []
    place = 0
    while place < len(things):
        lead, end = _phrase_at(things, place) or _aside_at(things, place) or _words_at(things, place) or (0, place)
        run = things[place + lead : end]
        if run and not any(thing.means("slip") for thing in run):
            kept += [*things[place : place + lead], word(" ".join(thing.text for thing in run), "scenery")]
            place = end
        else:
            kept.append(things[place])
            place += 1
    return kept


def _phrase_at(things: list[Thing], place: int) -> tuple[int, int] | None:
    """For "from the burning cart": how many things at this place are kept, and where the scenery ends."""
    lead = things[place]
    verb = at(things, place - 1) if lead.means("of", "to", "for") else lead
    is_a_way = verb.means("flee") or (verb.means("arrive") and (verb is not lead or " " in verb.text))
    if not (lead.means(*_LEADS) or is_a_way or lead.text.lower() in ("up", "down")) or not at(things, place + 1).means(
        *_DETERMINERS
    ):
        return None
    phrase = list(
        takewhile(lambda thing: not thing.means(*_ENDS_A_PHRASE, *WEIGHTY, *NEVER_SCENERY), things[place + 2 :])
    )
    while phrase and not phrase[-1].means("unknown", "spell name"):
        phrase.pop()
    spells = [thing for thing in phrase if thing.means("spell name")]
    is_a_spell = spells and (not lead.means("where") or any(" " in spell.text for spell in spells) or _is_area(spells))
    return (1 if is_a_way else 0, place + 2 + len(phrase)) if phrase and not is_a_spell else None


def _is_area(spells: list[Thing]) -> bool:
    """One can walk into a moonbeam, but "through the gate" is no spell."""
    return any(spell.senses["spell name"] in bundled.area_spells(edition) for spell in spells for edition in EDITIONS)


def _aside_at(things: list[Thing], place: int) -> tuple[int, int] | None:
    """As in "as it lumbers off"."""
    if things[place].text.lower() != "as" or not at(things, place + 1).means("they", "it", *_DETERMINERS):
        return None
    aside = list(takewhile(lambda thing: not thing.means(*_JOINTS, "for"), things[place:]))
    return (
        None
        if any(thing.means(*WEIGHTY, *NEVER_SCENERY, "kill", "arrive", "hostile", "ally", "pc") for thing in aside)
        else (0, place + len(aside))
    )


def _words_at(things: list[Thing], place: int) -> tuple[int, int] | None:
    run = list(takewhile(lambda thing: thing.means("unknown"), things[place:]))
    if not run or at(things, place - 1).means("unknown"):
        return None
    end = place + len(run)
    earlier = [thing for thing in things[:place] if not thing.means("filler")]
    return (0, end) if _is_colour(earlier, run, things[end:]) else None


def _is_colour(earlier: list[Thing], run: list[Thing], later: list[Thing]) -> bool:
    before, after, last = at(earlier, len(earlier) - 1), at(later, 0), run[-1].text
    is_a_verb = last.endswith(("s", "ed", "ing"))
    if any(thing.text.istitle() for thing in run) and not before.means(*_DETERMINERS):
        return False  # someone's name
    if len(run) == 1 and last.endswith("ly"):
        return not after.means("number")
    if before is NOTHING or before.means("comma", "stop"):  # "oh dear, ...", "..., lovely"
        return not is_a_verb and (
            after.means("comma") if before is NOTHING else after is NOTHING or after.means("stop")
        )
    if before.means(*_LEADS):
        return not before.means("have")
    if isinstance(before, Name) and is_a_verb and not before.owner:  # "Ana retaliates with a fireball"
        means = [thing for thing in later if not thing.means(*_DETERMINERS, "filler", "colour", "heal", "up")]
        return at(means, 0).means("with") and at(means, 1).means("spell name")
    if before.means(*_VERBS) and last.endswith("ing"):  # "come clambering out"
        return True
    if isinstance(before, Name) and before.owner:
        return after.means("hit", "deal", "means", "weapon")
    if before.means(*_DETERMINERS, "all", "number"):
        if after.means("name", "monster", "of", "means", "weapon", "spell name"):  # "the whole lot of", "a rusty axe"
            return not before.means("number") or not is_a_verb
        is_followed = any(thing.means("name") for thing in takewhile(lambda thing: not thing.means(*_JOINTS), later))
        return not before.means("number") and is_followed and after.means("to", *_VERBS)  # "sinks his teeth into Ana"
    return False


def _with_likelihood(thing: Thing, before: Thing, names: Names) -> Thing:
    """An unknown word may be a slip for a known one, or else the verb of the name before it."""
    if not thing.means("unknown"):
        return thing
    if _may_be_a_slip(thing.text.lower(), names):
        return word(thing.text, "unknown", "slip")
    is_a_verb = isinstance(before, Name) and not before.owner and not thing.is_plain_form and thing.text.islower()
    return word(thing.text, "unknown", "odd verb") if is_a_verb else thing


def _may_be_a_slip(typed: str, names: Names) -> bool:
    """Whether it is one letter off a name or a weighty word."""
    known = (*_weighty_words(typed[0]), *names.beginning_with(typed[0]))
    likely = [word for word in known if len(word) > 4 and abs(len(word) - len(typed)) <= 1]
    return any(not _without_a_letter(typed).isdisjoint(_without_a_letter(word)) for word in likely)


@lru_cache(maxsize=1 << 12)
def _without_a_letter(text: str) -> set[str]:
    return {text[:place] + text[place + 1 :] for place in range(len(text) + 1)}


@cache
def _weighty_words(letter: str) -> list[str]:
    return [phrase for phrase in _all_weighty_words() if phrase[0] == letter]


@cache
def _all_weighty_words() -> list[str]:
    return [phrase for phrase, senses in common_words().phrases.items() if not senses.keys().isdisjoint(WEIGHTY)]
