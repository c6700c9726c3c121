"""Who dies, flees or comes back."""

from collections.abc import Iterator

from hordekeeper.fight.model.combatants import Character
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.roles import first_verb, require_one_list, take_roles
from hordekeeper.language.talk.spelling import command, credit, each, only, prefix
from hordekeeper.language.talk.things import Name

_ASIDE = "all, again, rest, fight, hostile, ally, crowd"


@meaning("lose", "name", "number", allows=_ASIDE)
def losses(clause: Clause) -> Iterator[list[str]]:
    """ "We lose 3 guards". "The guards lose 3" may be that, or damage."""
    verb = clause.take("lose")[0]
    names = clause.take_names()
    require(verb.text.lower() in ("lose", "loses", "lost") and len(names) == 1 and names[0].horde)
    require(clause.after(verb).means("number") and clause.numbers()[0].plain)
    yield [command(prefix(only(names)), "kill", clause.take_figure())]


@meaning("kill, down", allows=f"kill, down, draw back, hit, means, weapon, shoot, {_ASIDE}")
def kill(clause: Clause) -> Iterator[list[str]]:
    verb, fatal = first_verb(clause, "kill", "down", "hit", "shoot"), first_verb(clause, "kill", "down")
    if verb is None or fatal is None:
        return
    require(
        clause.has("kill") or not any(clause.before(thing) is fatal for thing in clause.find("means"))
    )  # "drops his axe"
    doers, victims = take_roles(clause, verb)
    is_aimed = clause.has("number") and not verb.means("down") and doers and not doers[0].horde  # "Ana kills 3"
    if not victims and not is_aimed:
        doers, victims = [], doers
        is_active = verb.means("slay") and not verb.is_participle and victims
        clause.doubt_unless(not (is_active and (verb.is_present_tense or clause.after(verb).means("number"))))
    require(not any(map(clause.count_of, doers)))
    # In "the ogre hits Ana and dies" it is not Ana who dies.
    require(not doers or fatal is verb or not clause.before(fatal).means("and") or fatal.means("slay"))
    by = credit(doers)
    commands = []
    for name, count in _take_shares(clause, victims, is_subject=not doers):
        clause.doubt_unless(
            not (name and name.is_character and fatal.means("end") and not fatal.means("down"))
        )  # "is finished"
        if name and name.is_character and not clause.has("kill"):
            commands += [f"set {spelling} hp 0" for spelling in each([name])]
        else:
            commands += [command(line, by) for line in _commands("kill", name, count)]
    yield commands


@meaning("flee, draw back", allows=f"flee, draw back, take, morale, failed, {_ASIDE}")
def flee(clause: Clause) -> Iterator[list[str]]:
    require(not any(clause.after(thing).means("number") for thing in clause.find("left")))  # "leaves 37"
    require(clause.has("flee") or not clause.has("left") or clause.has("fight"))
    clause.doubt_unless(clause.has("flee", "fight"))
    names = clause.take_names()
    require(not any(name.is_character for name in names))
    yield [line for name, count in _take_shares(clause, names) for line in _commands("remove", name, count)]


@meaning("return", "name", allows=f"return, {_ASIDE}")
def come_back(clause: Clause) -> Iterator[list[str]]:
    names = clause.take_names()
    require(all(not isinstance(named.one, Character) and named.one.removed for name in names for named in name.who))
    shares = _take_shares(clause, names)
    yield [line.removesuffix(" all") for name, count in shares for line in _commands("return", name, count)]


def _commands(verb: str, name: Name | None, count: str) -> list[str]:
    spellings = each([name]) if name else [""]
    return [command(prefix(one), verb, count) if count else f"{verb} {one}" for one in spellings]


def _take_shares(clause: Clause, names: list[Name], *, is_subject: bool = True) -> list[tuple[Name | None, str]]:
    """Each name with how many of it are meant: a figure, `all`, or "" for single creatures."""
    require(not any(clause.before(number).means("to", "for") for number in clause.numbers()))
    require_one_list(clause, names, "number", "times", "half")
    counts = {name: clause.take_count(name) for name in names}
    loose = (clause.take_figure() or clause.take_figure("times")).removeprefix("-")
    require(not loose or loose.isdigit())
    if not names:
        require(loose and not clause.has("scenery"))
        return [(None, loose)]
    if loose:  # `zombies 3 dead`, or "half of the zombies, 18 of them"
        require(len(names) == 1 and names[0].horde and counts[names[0]] in ("", loose))
        counts[names[0]] = loose
    for name in names:
        if name.horde and not counts[name]:
            is_one = name.is_one_of_a_horde and not clause.has("all", "crowd")
            counts[name] = "1" if is_one else "all"
            clause.doubt_unless(is_one or (is_subject and not name.means("implied")) or clause.has("all", "rest"))
    return list(counts.items())
