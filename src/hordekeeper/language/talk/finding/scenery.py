"""Setting aside the unknown words that can only tell how or where: "with her rusty pick", "from the burning cart"."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from hordekeeper.language.talk.finding.lexicon import common_words
from hordekeeper.language.talk.finding.names import Names
from hordekeeper.language.talk.things import Name, Thing, at, word

_ENDS_A_PHRASE = ("and", "but", "stop", "colon", "for", "to", "with", "by", "where", "be", "get", "take", "deal")
_WEIGHTY = ("effect", "ends", "stance", "mode", "type", "not", "never", "perhaps", "temp", "half", "saved", "failed")
"""The senses that change a result. No such word is scenery, and nor is what may be a slip for one."""
_NEVER_SCENERY = ("name", "number", "times", "fraction", "ordinal", "monster", "question", "stray", "action", "breath")


def without_scenery(things: list[Thing], names: Names) -> list[Thing]:
    """Each such stretch becomes one thing with the sense `scenery`."""
    return list(_marked(things, names))


def _marked(things: list[Thing], names: Names) -> Iterator[Thing]:
    place = 0
    while place < len(things):
        start, run = _scenery_at(things, place)
        if not run or any(_may_be_a_slip(thing.text.lower(), names) for thing in run if thing.means("unknown")):
            yield things[place]
            place += 1
            continue
        if things[place].means("name", "arrive", "flee"):
            yield things[place]
        yield word(" ".join(thing.text for thing in run), "scenery")
        place = start + len(run)


def _scenery_at(things: list[Thing], place: int) -> tuple[int, list[Thing]]:
    """The scenery that the thing at this place leads, and where it starts."""
    lead, following = things[place], at(things, place + 1)
    verb = at(things, place - 1) if lead.means("of", "to") else lead
    is_a_way = verb.means("flee") or (verb.means("arrive") and (verb is not lead or " " in verb.text))
    if (lead.means("with", "by", "where") or is_a_way) and following.means("article", "her"):
        phrase = list(takewhile(_may_be_scenery, things[place + 2 :]))
        while phrase and not phrase[-1].means("unknown", "spell name"):
            phrase.pop()
        is_a_spell = not lead.means("where") and any(thing.means("spell name") for thing in phrase)
        return place + 2, [] if is_a_spell or (len(phrase) == 1 and " " in phrase[0].text) else phrase
    run = list(takewhile(lambda thing: thing.means("unknown"), things[place + 1 :]))
    after = at(things, place + 1 + len(run))
    if lead.means("with", "by", "where") and not lead.means("have"):  # with a capital it is someone's name
        return place + 1, [] if following.text.istitle() else run
    if lead.means("article", "her") or (isinstance(lead, Name) and lead.owner):
        return place + 1, run if after.means("hit", "deal", "means", "weapon") else []
    if lead.means("unknown") and lead.text.endswith("ly") and not following.means("number"):
        return place, [lead]
    return place, []


def _may_be_scenery(thing: Thing) -> bool:
    return not thing.means(*_ENDS_A_PHRASE, *_WEIGHTY, *_NEVER_SCENERY)


def _may_be_a_slip(typed: str, names: Names) -> bool:
    """Whether it is one letter off a name or a weighty word."""
    near = _without_a_letter(typed)
    likely = (known for known in (*_weighty_words(), *names.spellings) if abs(len(known) - len(typed)) <= 1)
    return any(len(known) > 4 and known[0] == typed[0] and near & _without_a_letter(known) for known in likely)


def _without_a_letter(text: str) -> set[str]:
    return {text[:place] + text[place + 1 :] for place in range(len(text) + 1)}


@cache
def _weighty_words() -> list[str]:
    return [phrase for phrase, senses in common_words().phrases.items() if not senses.keys().isdisjoint(_WEIGHTY)]
