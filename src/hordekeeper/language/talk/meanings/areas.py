"""An area that is no spell and no monster's action: "10 goblins take 18 fire, DC 13 Dex for half"."""

from collections.abc import Iterator

from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.casting import take_save_options
from hordekeeper.language.talk.phrases.results import RESULTS
from hordekeeper.language.talk.phrases.victims import take_victims
from hordekeeper.language.talk.spelling import after, command, credit, only

_USUAL_SIZES = ("small", "medium", "large")


@meaning(
    "ability, dc figure, save, saved, failed",
    "number",
    "name",
    allows="catch, hit, deal, take, damage, roll, stop, but, save, ally, full, only, means, failed, size",
)
def area(clause: Clause) -> Iterator[list[str]]:
    reject(clause.is_about_a_spell)
    reject(clause.has("size") and not any(map(clause.count_of, clause.names())))
    require(clause.has("ability", "dc figure") and (clause.has("half", "dc figure") or clause.has(*RESULTS)))
    require(clause.has("damage") or any(number.type for number in clause.numbers()))
    names = clause.names()
    reject(names[1:] and clause.after(names[0]).means("hit", "deal", "means"))  # that is a blow with a rider
    clause.doubt_if(any(name.is_enemy_of(names[0]) for name in names) and not clause.after(names[0]).means("and"))
    is_halved = clause.has("half", "area", "size")
    options = take_save_options(clause)
    for caught in take_victims(clause, has_damage=True):
        require(caught.damage and not caught.saved)
        clause.doubt_if(any(name.horde for name in names) and " x" not in caught.victims)
        for success in ("",) if is_halved or caught.options else ("", "negates"):
            yield [command("area", caught.damage, options, caught.options, success, "on", caught.victims)]


@meaning("size, area", "number", allows="area, catch, hit, deal, take, damage, save, cast, shoot")
def area_of_a_size(clause: Clause) -> Iterator[list[str]]:
    """As in "a large blast catches the orcs for 28 fire". With no size and no count, the usual sizes are offered."""
    reject(clause.is_about_a_spell)
    size = clause.take_value("size")
    sizes = (size,) if size else _USUAL_SIZES
    doers = [name for name in clause.names() if name.is_character and name is clause.spans[0]]
    reject(doers and clause.after(doers[0]).means("and", "take", "be", "get", "name"))
    clause.use(*doers)
    names = clause.names()
    require(all(name.horde and not name.singular for name in names) and not names[1:])
    clause.assumes = not names
    is_counted = bool(names and clause.count_of(names[0]) and clause.numbers()[1:])
    reject(is_counted and clause.has("take", "each", "dc figure", "ability"))  # those have meanings of their own
    options = take_save_options(clause)
    for caught in take_victims(clause, has_damage=True):
        require(caught.damage and not caught.saved)
        words = command(caught.damage, options, caught.options, after("on", caught.victims), credit(doers))
        if is_counted:
            yield [command("area", words)]
        else:
            yield from ([command("area", likely, words)] for likely in sizes)


@meaning("size", "effect", "name", allows="catch, begin, it")
def area_knocks_down(clause: Clause) -> Iterator[list[str]]:
    """As in "a small blast knocks the orcs prone"."""
    names = clause.take_whole_names()
    require(clause.take_value("effect") == "prone" and names[0].horde)
    yield [command("area", clause.take_value("size"), "prone on", only(names))]
