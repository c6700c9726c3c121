"""Raising, keeping and ending an area that lasts."""

from collections.abc import Iterator

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.casting import take_save_options
from hordekeeper.language.talk.phrases.victims import take_victims
from hordekeeper.language.talk.spelling import command
from hordekeeper.language.text import quoted

_SMALL_WORDS = ("a", "an", "the", "of", "from", "in", "on", "by", "with")


@meaning("lasting, keep", "lasting, zone", allows="lasting, keep, zone, spell, last, it")
def keep(clause: Clause) -> Iterator[list[str]]:
    """As in "keep that spell going", just after it was cast once."""
    require(clause.fight.cast_once)
    yield ["keep"]


@meaning("lasting, area", "end", allows="lasting, area, end, it, set")
def zone_ends(clause: Clause) -> Iterator[list[str]]:
    """As in "the aura is gone"."""
    require(len(clause.fight.zones) == 1 and not clause.has("scenery"))
    reject(clause.spans[0].means("name") or any(word.reads("out of") for word in clause.spans))
    covered = {target.who for target in clause.fight.zones[0].covers}
    names = clause.take_names()  # "end the aura on the orcs"
    require(not names or {name.one.id for name in names} == covered)
    yield ["zone off"]


@meaning("lasting", "number", "name", allows="lasting, add, catch, hit, deal, take, damage, it, turn, round, exists")
def zone(clause: Clause) -> Iterator[list[str]]:
    """As in "burning tar, ongoing: 5 bandits take 7 fire"."""
    things = clause.take("scenery")
    named = [
        span for span in clause.spans if span in things or (span.reads("burning") and clause.after(span) in things)
    ]
    words = [word for span in named for word in span.text.lower().split() if word not in _SMALL_WORDS]
    reject(clause.has("add") and clause.has("save") and not clause.has("damage", "dc figure"))  # "adds 4 to saves"
    clause.assumes = not words  # it may be the spell that the sentence names
    options = take_save_options(clause)
    for caught in take_victims(clause, has_damage=True):
        require(caught.damage and not caught.saved)
        name = quoted(" ".join(words[-2:]) or "hazard")
        yield [command("zone", name, caught.damage, options, caught.options, "homebrew on", caught.victims)]
