"""How long an effect lasts, and in which round something comes."""

from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.spelling import after, command, only
from hordekeeper.language.talk.things import Name


def take_duration(clause: Clause) -> str:
    """`for 3 rounds`, `until end of Ana`, `save ends con dc 13` or ""."""
    if clause.take("save ends"):
        return command("save ends", clause.take_value("ability"), clause.take_measure("dc"))
    if spans := clause.numbers("duration"):
        clause.use(*(word for word in clause.find("next") if clause.after(word) is spans[0]))
        return command("for", clause.take_figure("duration"), spans[0].senses["duration"])
    units = clause.find("round", "minute")
    if units and clause.before(units[0]).means("for"):
        clause.use(units[0])
        return "for 1 minute" if units[0].means("minute") else "for 1"
    numbers = clause.numbers()
    if numbers and numbers[0].plain and clause.before(numbers[0]).means("for"):
        return f"for {clause.take_figure()}"
    return _take_until(clause)


def _take_until(clause: Clause) -> str:
    if not (until := clause.take("until")):
        return ""
    rest = clause.things[clause.place(until[0]) + 1 :]
    names = [thing for thing in rest if isinstance(thing, Name)]
    words = [thing for thing in rest if thing.means("end", "start", "next", "turn")]
    require(words)
    clause.use(*names, *words)
    point = "end" if any(thing.means("end") for thing in words) else "start"
    return command("until", point, after("of", only(names)))


def take_schedule(clause: Clause) -> str:
    """`round 3`, `round 2 every 2 x3` or ""."""
    first, every = clause.take_figure("round figure"), ""
    now = max(clause.fight.round, 1)
    for span in clause.find("duration", "round"):
        lead = clause.before(span)
        figure = clause.take_figure("duration") if span.means("duration") else "1"
        clause.use(span, lead)
        if lead.means("all", "each"):
            every = figure
        else:  # "in 2 rounds", "next round"
            require(lead.means("where", "next", "after") and not first)
            first = str(now + int(figure))
    if first:
        clause.take("start")
    times = clause.take_figure("times") if every else ""
    return command(after("round", first), after("every", every), times and f"x{times}")
