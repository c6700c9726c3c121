"""Picking monsters out of a group by their numbers: "ogres 1 and 3", "the second ogre and the third"."""

from itertools import takewhile

from msgspec.structs import replace

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.context import Named
from hordekeeper.language.talk.finding.names import A_FEW
from hordekeeper.language.talk.things import NOTHING, Name, Number, Thing, at, holds, names_in


def with_unclear_members(things: list[Thing]) -> list[Thing]:
    """Where each of a few ogres has its own hit points, "the ogre" does not say which. "Each ogre" is all."""
    marked = list(things)
    for place, thing in enumerate(things):
        if not isinstance(thing, Name):
            continue
        before = at(things, place - 1)
        earlier = takewhile(lambda each: each.means("all", "each", "number", "article", "of"), reversed(things[:place]))
        if thing.is_one_of_a_horde and before.reads("the") and (few := _few(thing)):
            marked[place] = replace(thing, who=few, unclear=True)
        elif thing.horde and before.reads("a", "an") and not at(things, place + 1).means("crowd"):
            marked[place] = replace(thing, singular=True)  # "a sahuagin"
        elif thing.unclear and _are_alike(thing) and any(each.means("all", "each") for each in earlier):
            marked[place] = replace(thing, unclear=False)  # "all the merrow"
    return marked


def _are_alike(name: Name) -> bool:
    return len({named.one.name.partition("#")[0] for named in name.who}) == 1


def with_members(things: list[Thing], fight: Fight) -> list[Thing]:
    things = _with_known_members(_without_full_counts(things))
    has_ordinals = holds(things, "ordinal")
    place = 0
    while place < len(things):
        if isinstance(name := things[place], Name) and not name.is_character and not name.unclear:
            things = _picked_by_number(things, place, name, fight)
            things = _picked_by_ordinal(things, place, name, fight) if has_ordinals else things
        place += 1
    return [_spelled_out(thing, things) if isinstance(thing, Name) else thing for thing in things]


def _with_known_members(things: list[Thing]) -> list[Thing]:
    """After "ogre 1", "the ogre" is that one."""
    known: list[Named] = []
    settled = list(things)
    for place, thing in enumerate(things):
        if isinstance(thing, Name) and not thing.unclear:
            known += thing.who
        elif isinstance(thing, Name) and len(meant := [named for named in thing.who if named in known]) == 1:
            settled[place] = replace(thing, who=tuple(meant), unclear=False)
    return settled


def _without_full_counts(things: list[Thing]) -> list[Thing]:
    """The number in "all three ogres" only repeats what the fight says."""
    kept = []
    for place, thing in enumerate(things):
        group = at(things, place + 2 if at(things, place + 1).means("of") else place + 1)
        if isinstance(thing, Number) and isinstance(group, Name) and thing.plain:
            size = group.horde.count if group.horde else len(group.who)
            is_led = at(things, place - 1).means("all", "each") or at(things, place - 2).means("all", "each")
            if (is_led or group.means("party")) and size > 1 and thing.figure == str(size):
                continue
        kept.append(thing)
    return kept


def _picked_by_number(things: list[Thing], place: int, name: Name, fight: Fight) -> list[Thing]:
    """As in "ogres 1 and 3", "ogre 1 and 3" and "ogres 1-3". Amounts are told from these by what follows them."""
    if not at(things, place + 1).means("and", "number"):
        return things
    kin = _kin(name, fight)
    run = list(takewhile(lambda thing: thing.means("and") or _is_among(thing, kin), things[place + 1 :]))
    while run and run[-1].means("and"):
        run.pop()
    numbers = [thing for thing in run if isinstance(thing, Number)]
    figures = [int(number.figure) for number in numbers]
    following = at(things, place + 1 + len(run))
    is_range = len(run) == len(numbers) == 2 and numbers[1].sign == "-" and figures[0] < figures[1]
    is_listed = any(thing.means("and") and not thing.means("comma") for thing in run)
    goes_on = following is not NOTHING and not following.means("type", "damage", "hp", "name", "and", "stop")
    is_member = len(name.who) == 1 and name.who[0] in kin.values()
    adds_to_one = is_member and is_listed and run[0].means("and")
    picks = adds_to_one or (not is_member and len(numbers) > 1 and (goes_on or is_listed or is_range))
    are_amounts = following.means("type", "damage") or (any(number.sign for number in numbers) and not is_range)
    counts_others = following.means("of", "name", "again")  # "ogre 1 and 2 of the guards"
    if not picks or are_amounts or counts_others:
        return things
    wanted = map(str, range(figures[0], figures[1] + 1) if is_range else figures)
    who = (*(name.who if is_member else ()), *(kin[number] for number in wanted if number in kin))
    return [*things[:place], Name(name.text, name.senses, who), *things[place + 1 + len(run) :]]


def _is_among(thing: Thing, kin: dict[str, Named]) -> bool:
    return isinstance(thing, Number) and thing.means("number") and thing.figure in kin


def _picked_by_ordinal(things: list[Thing], place: int, name: Name, fight: Fight) -> list[Thing]:
    """An ordinal with no noun is of the group named nearest: "the first and third ogres", "and the third for 10"."""
    kin = _kin(name, fight)
    picked = list(things)
    for other, thing in enumerate(things):
        is_bare = not at(things, other + 1).means("death save", "level", "round", "blow", "turn", "unknown", "means")
        is_near = other > place or all(each.means("and", "ordinal") for each in things[other:place])
        if isinstance(thing, Number) and thing.means("ordinal") and thing.figure in kin and is_bare and is_near:
            picked[other] = Name(thing.text, name.senses, (kin[thing.figure],))
    return picked


def _spelled_out(name: Name, things: list[Thing]) -> Name:
    """A few individuals are each meant where the line says "each" or "all", or picks one of them as well."""
    few = _few(name)
    if not few or name.unclear:
        return name
    is_picked_from = any(other.who[0] in few for other in names_in(things))
    is_each = holds(things, "each", "all") and holds(things, "number") and not holds(things, "attack", "shoot")
    return replace(name, who=few) if is_picked_from or is_each else name


def _few(name: Name) -> tuple[Named, ...]:
    members = name.horde.members or () if name.horde else ()
    return tuple(Named(name.one, member.number) for member in members) if len(members) <= A_FEW else ()


def _kin(name: Name, fight: Fight) -> dict[str, Named]:
    """All of its kind that have numbers, by number."""
    if isinstance(one := name.one, Horde):
        return {str(member.number): Named(one, member.number) for member in one.members or ()}
    kind = one.name.partition("#")[0]
    return {other.name.partition("#")[2]: Named(other) for other in fight.monsters if other.name.startswith(f"{kind}#")}
