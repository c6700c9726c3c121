"""Joining the things that belong together, and dropping the words that say nothing."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from hordekeeper.fight.model.combatants import Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.context import Named
from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.finding.lexicon import common_words, stems
from hordekeeper.language.talk.finding.members import with_members, with_unclear_members
from hordekeeper.language.talk.things import NOTHING, Name, Number, Thing, at, holds, word

_PARTICLES = vocabulary.PARTICLES.split()
_FURTHEST_VERB = 6
_MEASURED_AFTER = {"dc": "dc figure", "level": "level figure", "round": "round figure"}
"""`dc 15`: the word, and the sense that it gives the number."""


def grouped(things: list[Thing], fight: Fight) -> list[Thing]:
    things = [_in_context(thing, at(things, place - 1), at(things, place + 1)) for place, thing in enumerate(things)]
    things = with_unclear_members(things)
    things = [thing for place, thing in enumerate(things) if not _is_idle(thing, at(things, place + 1))]
    things = list(_collectives(things, fight))
    return _out_of_maximum(_measures(_exceptions(with_members(things, fight))))


def with_parted_verbs(things: list[Thing]) -> list[Thing]:
    """Join a verb to its particle: "knocks the mage out" becomes "knocks out the mage"."""
    for place, particle in enumerate(things):
        leads_on = at(things, place + 1).means("to", "number", "by", "article", "name")  # "brings Ana down to 5"
        if not particle.reads(*_PARTICLES) or leads_on:
            continue
        earlier = reversed(things[max(place - _FURTHEST_VERB, 0) : place])
        for verb in list(takewhile(lambda thing: not thing.means("and", "but", "stop"), earlier))[1:]:
            phrases = (f"{stem} {particle.text.lower()}" for stem in stems(verb.text.lower()))
            if not verb.means("name", "be", "get") and (senses := common_words().first_listed(phrases)):
                whole = Thing(f"{verb.text} {particle.text}", senses)
                joined = [whole if thing is verb else thing for thing in things if thing is not particle]
                return with_parted_verbs(joined)
    return things


def _in_context(thing: Thing, before: Thing, following: Thing) -> Thing:
    """The words whose neighbours settle what they are."""
    if thing.means("plus") and before.means("name") and following.means("name"):
        return word(thing.text, "and")
    if thing.means("undo") and thing.means("set") and before.means("and") and following.means("comma"):
        return word(thing.text, "filler")  # "and, oops, 2 guards"
    if thing.reads("as") and before is NOTHING and following.means("article", "name", "number"):
        return word(thing.text, "perhaps")  # "as the orc runs off, ..." may tell of it, or only of when
    if thing.reads("one") and before.means("next", "last"):
        return word(thing.text, "filler")
    if thing.reads("no") and following.means("comma", "undo"):
        return word(thing.text, "last")  # "no, take that back" denies the last line, and nothing in this one
    return thing


def _is_idle(thing: Thing, following: Thing) -> bool:
    if thing.means("her"):  # "her death save", but "heals her for 7"
        return following is not NOTHING and not following.means("for", "number", "and", "stop", "with", "effect", "to")
    return thing.means("filler", "article")


def _collectives(things: list[Thing], fight: Fight) -> Iterator[Thing]:
    """The party, the horde and the boss are names too."""
    has_kind = any(thing.means("monster") or (isinstance(thing, Name) and thing.horde) for thing in things)
    is_audience = holds(things, "hide", "reveal", "show", "arrive", "goal", "long rest")
    for place, thing in enumerate(things):
        meant: list[Combatant] = []
        if thing.means("party") and not is_audience:
            meant = list(fight.characters)
        elif thing.means("the horde") and not has_kind and not at(things, place + 1).means("of", "name"):
            meant = [horde for horde in fight.hordes if horde in fight.foes and not horde.parent]
        elif thing.means("the boss") and not has_kind:
            meant = [one for one in fight.monsters if one in fight.foes and "#" not in one.name]
        if not meant:
            yield thing
        elif thing.means("party"):
            yield Name(thing.text, {"name": "", "party": ""}, tuple(map(Named, meant)))
        else:
            yield Name(thing.text, {"name": ""}, tuple(map(Named, meant)), unclear=len(meant) > 1)


def _exceptions(things: list[Thing]) -> list[Thing]:
    """As in "Everyone but Vex and Mira"."""
    for place, group in enumerate(things):
        if isinstance(group, Name) and len(group.who) > 1 and at(things, place + 1).means("except", "but"):
            listed = list(takewhile(lambda thing: thing.means("name", "and"), things[place + 2 :]))
            left_out = {named for name in listed if isinstance(name, Name) for named in _ids(name)}
            kept = tuple(named for named in group.who if (named.one.id, named.member) not in left_out)
            if left_out and kept and left_out <= _ids(group) and not group.unclear:
                return [*things[:place], Name(group.text, {"name": ""}, kept), *things[place + 2 + len(listed) :]]
    return things


def _ids(name: Name) -> set[tuple[int, int | None]]:
    return {(named.one.id, named.member) for named in name.who}


def _out_of_maximum(things: list[Thing]) -> list[Thing]:
    """`Ana 31/60` gives her hit points, if 60 is her maximum."""
    names = [thing.one for thing in things if isinstance(thing, Name)]
    if len(names) != 1 or isinstance(names[0], Horde):
        return things
    for place, thing in enumerate(things):
        most = at(things, place + 1)
        is_a_share = thing.reads("/", "of", "out of") and at(things, place - 1).means("number")
        if is_a_share and isinstance(most, Number) and most.figure == str(names[0].max_hp):
            rest = [later for later in things[place + 2 :] if not later.means("hp")]
            return [*things[:place], word(f"{thing.text} {most.text}", "hp"), *rest]
    return things


def _measures(things: list[Thing]) -> list[Thing]:
    """Give each number the word that says what it measures."""
    joined: list[Thing] = []
    for thing in things:
        last = at(joined, len(joined) - 1)
        if isinstance(thing, Number) and thing.plain and last.means(*_MEASURED_AFTER):
            sense = next(measure for cue, measure in _MEASURED_AFTER.items() if last.means(cue))
            joined[-1] = replace(thing, text=f"{last.text} {thing.text}", senses={sense: ""})
        elif isinstance(last, Number) and (measured := _measured(last, thing)):
            joined[-1] = replace(measured, text=f"{last.text} {thing.text}")
        elif thing.means("type") and thing.is_plain_form and (amount := _open_amount(joined)):
            joined[joined.index(amount)] = replace(amount, type=thing.senses["type"])
        else:
            joined.append(thing)
    return joined


def _measured(number: Number, unit: Thing) -> Number | None:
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


def _open_amount(things: list[Thing]) -> Number | None:
    """The number in "12 magical" or "12 damage", which a type may still follow."""
    last = next((thing for thing in reversed(things) if not thing.means("quality", "damage", "of", "hp")), None)
    return last if isinstance(last, Number) and last.means("number") and not last.type else None
