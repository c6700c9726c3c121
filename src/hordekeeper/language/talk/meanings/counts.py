"""Who dies, flees, comes back or arrives."""

from collections.abc import Iterator

from hordekeeper.language.context import Named
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.meanings.figures import take_figures
from hordekeeper.language.talk.roles import first_verb, take_roles
from hordekeeper.language.talk.spelling import after, command, each, listed, only, prefix, spelled
from hordekeeper.language.talk.things import Name, Number, Thing

_ASIDE = "all, again, rest, fight, scenery, hostile, ally"


@meaning("kill, down", allows=f"kill, down, hit, means, {_ASIDE}")
def kill(clause: Clause) -> Iterator[list[str]]:
    verb = first_verb(clause, "kill", "down", "hit")
    require(not any(clause.before(number).means("to", "for") for number in clause.numbers()))
    doers, victims = take_roles(clause, verb)
    is_transitive = clause.has("number") and doers and not doers[0].horde
    if not victims and not is_transitive:
        doers, victims = [], doers
        clause.sure = clause.sure and not (verb and verb.text.lower() in ("kills", "slays", "finishes"))
    by = after("by", only(doers))
    commands = []
    for name, count in _take_shares(clause, victims, is_subject=not doers):
        for named in name.who if name else ():
            if name and name.is_character and not clause.has("kill"):
                commands.append(f"set {spelled(named)} hp 0")
            elif not count:
                commands.append(command("kill", spelled(named), by))
        if count:
            commands.append(command(prefix(listed([name] if name else [])), "kill", count, by))
    yield commands


@meaning("flee", allows=f"flee, take, end, {_ASIDE}")
def flee(clause: Clause) -> Iterator[list[str]]:
    require(not any(thing.means("left") and not clause.has("fight") for thing in clause.find("flee")))
    require(not any(clause.before(number).means("to", "for") for number in clause.numbers()))
    names = clause.take_names()
    require(not any(name.is_character for name in names))
    yield _for_each(clause, names, "remove")


@meaning("return", allows=f"return, {_ASIDE}")
def come_back(clause: Clause) -> Iterator[list[str]]:
    names = clause.take_names()
    require(names and all(getattr(named.one, "removed", False) for name in names for named in name.who))
    yield [line.removesuffix(" all") for line in _for_each(clause, names, "return")]


def _for_each(clause: Clause, names: list[Name], verb: str) -> list[str]:
    commands = []
    for name, count in _take_shares(clause, names, is_subject=True):
        spellings = each([name]) if name else [""]
        commands += [command(prefix(one), verb, count) if count else f"{verb} {one}" for one in spellings]
    return commands


def _take_shares(clause: Clause, names: list[Name], *, is_subject: bool) -> list[tuple[Name | None, str]]:
    """Each name with how many of it are meant: a figure, `all`, or "" for single creatures."""
    left = _take_left(clause)
    counts = {name: clause.take_count(name) for name in names}
    loose = clause.take_figure() or clause.take_figure("times")
    require(not loose.startswith("+") and (not loose or loose.lstrip("-").isdigit()))
    if not names:
        require(loose)
        return [(None, loose.lstrip("-"))]
    if loose:
        require(len(names) == 1 and names[0].horde and not counts[names[0]])
        counts[names[0]] = loose.lstrip("-")
    for name in names:
        if name.horde and not counts[name]:
            is_one = name.singular and name.text.lower() != name.horde.name.lower()
            counts[name] = "1" if is_one and not clause.has("all") else "all"
            clause.sure = clause.sure and (is_one or is_subject or clause.has("all", "rest"))
    if left:
        horde = names[0].horde
        require(horde and len(names) == 1 and counts[names[0]] == str(horde.count - int(left)))
    return list(counts.items())


def _take_left(clause: Clause) -> str:
    """The 37 of "3 die, 37 left", which is checked and changes nothing."""
    numbers = clause.numbers()
    if len(numbers) < 2 or not numbers[-1].plain or not (word := clause.after(numbers[-1])).means("left"):
        return ""
    clause.use(numbers[-1], word)
    return numbers[-1].figure


@meaning("name", "number, arrive, times", allows="arrive, again, plus, fight, crowd, scenery, hostile, ally, it, to")
def reinforce(clause: Clause) -> Iterator[list[str]]:
    names = clause.take_names()
    numbers = clause.numbers() + clause.numbers("times")
    is_signed = any(number.sign == "+" for number in numbers) or clause.has("plus")
    is_more = any(clause.after(number).means("again") for number in numbers)
    require(clause.has("arrive") or is_signed or is_more)
    require(not any(name.is_character for name in names) and not any(number.type for number in numbers))
    require(len({name.one.name.partition("#")[0] for name in names}) == 1 or len(names) == len(numbers))
    when = _take_round(clause)
    if len(numbers) <= 1:
        names = names[:1]
    clause.use(*numbers)
    figures = [number.figure for number in numbers] or ["1" if names[0].singular else ""]
    require(len(figures) == len(names) and all(figure.isdigit() for figure in figures))
    require(all(number.sign != "-" for number in numbers))
    commands = []
    for name, figure in zip(names, figures, strict=True):
        if name.horde:
            commands.append(command(prefix(listed([name])), f"wave {figure} {when}" if when else f"reinforce {figure}"))
            continue
        # `mage +15` heals, and "the dragon arrives" may be the one that was hidden.
        require(clause.has("arrive") or is_more or (numbers and clause.after(numbers[0]) is name and len(name.who) > 1))
        one = name.one
        if one.hidden and not numbers and not clause.has("again"):
            commands.append(command(after("", f"{when}:" if when else "").strip(), "reveal", spelled(Named(one))))
            continue
        clause.sure = clause.sure and bool(numbers or clause.has("again"))
        kind = getattr(one, "block").name.lower()  # noqa: B009
        many = "" if figure == "1" else figure
        commands.append(
            command(
                "wave" if when else "add",
                many,
                kind,
                "leaders" if many and not when else "",
                "ally" if one.ally else "",
                when,
            )
        )
    yield commands


def _take_round(clause: Clause) -> str:
    """`round 3`, `round 2 every 2` or ""."""
    when = after("round", clause.take_figure("round figure"))
    if spans := clause.numbers("duration"):
        lead = clause.before(spans[0])
        figure = clause.take_figure("duration")
        if lead.means("all"):
            clause.use(lead)
            return command(when, "every", figure)
        require(lead.means("where") and not when)
        return f"round {max(clause.fight.round, 1) + int(figure)}"
    for unit in clause.find("round"):
        lead = clause.before(unit)
        require(lead.means("all", "each", "next"))
        clause.use(unit, lead)
        return f"round {max(clause.fight.round, 1) + 1}" if lead.means("next") else command(when, "every 1")
    clause.take("start" if when else "")
    return when


@meaning("monster, unknown", allows="arrive, again, plus, fight, crowd, scenery, hostile, the boss")
def add(clause: Clause) -> Iterator[list[str]]:
    """ "A horde of 20 goblins shows up", `50 skel`"""
    when = _take_round(clause)
    figures = take_figures(clause) if clause.has("figure", "hp") else ""
    kinds = clause.find("monster") or _unlisted(clause, is_described="hp " in figures or "cr " in figures)
    require(kinds)
    clause.use(*kinds)
    for name in clause.names():  # "summoned by Mira"
        require(clause.has("arrive") and not clause.count_of(name))
        clause.use(name)
    is_friendly = bool(clause.take("ally")) or any(
        isinstance(thing, Name) and thing.one.ally for thing in clause.things
    )
    side = command("ally" if is_friendly else "", "hidden" if clause.take("hide") else "")
    if any(isinstance(thing, Name) and thing.one.ally for thing in clause.things) and not clause.has("ally"):
        clause.sure = clause.sure and any(
            thing.text.lower().startswith(("summon", "conjure")) for thing in clause.things
        )
    commands = []
    for kind in kinds:
        count = _take_newcomers(clause, kind)
        require(count or clause.has("arrive", "plus", "again"))
        name = kind.senses.get("monster", kind.text).lower()
        commands.append(command("wave" if when else "add", "" if count == "1" else count, name, figures, side, when))
    yield commands


def _take_newcomers(clause: Clause, kind: Thing) -> str:
    near = [clause.before(kind, skipping=("again", "hostile", "ally", "arrive", "of")), clause.after(kind)]
    for number, senses in zip(near, (("number", "times"), ("times",)), strict=True):
        if isinstance(number, Number) and number.means(*senses) and number not in clause.used:
            require(number.figure.isdigit() and number.sign != "-" and not number.type)
            clause.use(number)
            return number.figure
    return ""


def _unlisted(clause: Clause, *, is_described: bool) -> list[Thing]:
    """Unknown words in a row, as one thing, if they begin a monster's name or come with its figures."""
    words = clause.find("unknown")
    require(clause.place(words[-1]) - clause.place(words[0]) == len(words) - 1)
    typed = " ".join(word.text for word in words)
    require(is_described or (len(typed) > 2 and len(words) == 1))
    find, edition = clause.context.catalogue.find, clause.fight.edition
    require(is_described or find(typed, edition).terms)
    require(len(words) == 1)
    return words
