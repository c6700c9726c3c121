"""An area that is no spell and no monster's action: "10 goblins take 18 fire, DC 13 Dex for half"."""

from collections.abc import Iterator

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.casting import take_save_options
from hordekeeper.language.talk.phrases.results import RESULTS
from hordekeeper.language.talk.phrases.victims import take_victims
from hordekeeper.language.talk.spelling import command
from hordekeeper.language.text import quoted

_SMALL_WORDS = ("a", "an", "the", "of", "from", "in", "on", "by", "with")


@meaning(
    "ability, dc figure, save, saved, failed",
    "number",
    "name",
    allows="catch, hit, deal, take, damage, roll, stop, but, save, ally, full, only, means, failed",
)
def area(clause: Clause) -> Iterator[list[str]]:
    reject(clause.is_about_a_spell)
    require(clause.has("ability", "dc figure") and (clause.has("half", "dc figure") or clause.has(*RESULTS)))
    require(clause.has("damage") or any(number.type for number in clause.numbers()))
    names = clause.names()
    reject(names[1:] and clause.after(names[0]).means("hit", "deal", "means"))  # that is a blow with a rider
    clause.doubt_if(any(name.is_enemy_of(names[0]) for name in names) and not clause.after(names[0]).means("and"))
    is_halved = clause.has("half")
    options = take_save_options(clause)
    for caught in take_victims(clause, has_damage=True):
        require(caught.damage and not caught.saved)
        clause.doubt_if(any(name.horde for name in names) and " x" not in caught.victims)
        for success in ("",) if is_halved or caught.options else ("", "negates"):
            yield [command("area", caught.damage, options, caught.options, success, "on", caught.victims)]


@meaning("lasting", "number", "name", allows="lasting, add, catch, hit, deal, take, damage, it, turn, round, exists")
def zone(clause: Clause) -> Iterator[list[str]]:
    """As in "burning tar, ongoing: 5 bandits take 7 fire"."""
    words = [word for span in clause.take("scenery") for word in span.text.lower().split() if word not in _SMALL_WORDS]
    reject(clause.has("add") and clause.has("save") and not clause.has("damage", "dc figure"))  # "adds 4 to saves"
    clause.assumes = not words  # it may be the spell that the sentence names
    options = take_save_options(clause)
    for caught in take_victims(clause, has_damage=True):
        require(caught.damage and not caught.saved)
        name = quoted(" ".join(words[:2]) or "hazard")
        yield [command("zone", name, caught.damage, options, caught.options, "homebrew on", caught.victims)]
