"""Turns, goals and front lines."""

from collections.abc import Iterator
from itertools import dropwhile, takewhile

from hordekeeper.language.context import Named
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.roles import marker
from hordekeeper.language.talk.spans import Name, Number, Span, holds
from hordekeeper.language.talk.spelling import command, each, listed, only, prefix, spelled

_LEAVING = ("draw back", "flee", "down", "heal", "end")
_GOAL = "goal, condition of, party, they, set, arrive"


@meaning(
    "question",
    allows="""question, show, hp, figure, left, full, deal, effect, stance, kill, down, up, turn, next, init, round, it,
        last, spell, dc""",
)
def question(clause: Clause) -> Iterator[list[str]]:
    """A question changes nothing. It is answered by showing whom it asks about, or else everyone."""
    reject(clause.has("recap"))
    names = each(clause.take_names())
    goes_on = clause.has("and", "stop") or any(span.reads("?", "about") for span in clause.spans[:-1])
    if clause.spans[0].means("question") and not (goes_on or clause.has("not", "never", "monster")):
        clause.use(*(span for span in clause.spans if span.means("ordinal") or not isinstance(span, Number)))
    # As in "Ana is done, who is up?".
    clause.doubt_if(clause.has("done", "end") and (goes_on or not clause.spans[0].means("question")))
    clause.doubt_if(
        clause.has("next", "after") or (clause.has("up") and (goes_on or not names) and not clause.has("left"))
    )
    is_limited = clause.has("legendary", "legendary resistance", "recharge")
    is_about_uses = is_limited or any(word.reads("use", "uses", "slots") for word in clause.spans)
    who = names[0] if len(names) == 1 else ""
    yield [command("uses" if is_about_uses and who else "show", who)]


@meaning("show", "name", allows="show")
def shows_one_who_is_hidden(clause: Clause) -> Iterator[list[str]]:
    """To the players, or to the GM? `plain` gives the other reading."""
    names = clause.take_names()
    require(all(name.one.hidden for name in names) and all(word.reads("show") for word in clause.find("show")))
    yield [f"reveal {name}" for name in each(names)]


@meaning("question", "hit", "number", "name", allows="question, deal, hit")
def would_it_hit(clause: Clause) -> Iterator[list[str]]:
    """As in "does a 17 hit the mage?", which his AC answers."""
    roll, names = clause.numbers()[0], clause.take_names()
    require(roll.plain and clause.after(roll).reads("hit") and clause.precedes(roll, names[0]))
    clause.use(roll)
    yield [command("show", only(names))]


@meaning("next, turn, end, question", allows="next, turn, init, person, it, end, begin, stop, question, up, set, skip")
def next_turn(clause: Clause) -> Iterator[list[str]]:
    """As in "Next", "Finch ends her turn", "Finch is done"."""
    names = clause.take_names()
    leads = (clause.before(word) for word in clause.find("end", "start"))
    reject(any(lead.reads("at", "by") for lead in leads))  # "at the end of her turn"
    # As in "the start of her next turn".
    reject(any(clause.before(word).means("of") and word.reads("next turn") for word in clause.find("next")))
    is_over = clause.has("done") or (clause.has("end") and clause.has("turn"))
    if clause.spans[0].means("question"):  # "who's up?" may pass the turn, or only ask
        require(clause.has("next", "up", "after") and (not names or clause.take("after")))
        clause.sure = False
    else:
        is_announced = names and clause.after(names[0]).means("turn") and not clause.has("question")
        require(clause.has("next") or is_over or is_announced)
    if names:
        _judge_whose_turn(clause, names, is_over=is_over)
    yield ["next"]


def _judge_whose_turn(clause: Clause, names: list[Name], *, is_over: bool) -> None:
    turns = clause.fight.turns
    require(len(names) <= 2)
    if turns.current not in turns.order:  # then `next` begins the first turn
        require(is_over or clause.has("next"))
        clause.sure = False
        return
    is_current = clause.fight.turn_of(names[0].one.id) == turns.current
    is_next = [who for who in turns.order if who in turns.waiting][:1] == [clause.fight.turn_of(names[-1].one.id)]
    is_passed = clause.has("end") or clause.after(names[0], skipping=("and",)).means("next")
    if names[1:]:  # "Ana is done, Bo is up"
        require(is_passed)
        clause.doubt_unless(is_current and is_next)
    else:
        require(is_current or is_next or clause.has("turn"))
        clause.doubt_unless((is_current and is_passed) or (is_next and not is_over))


@meaning("round figure, round", allows="round, start, next, it, skip, rest, stop")
def next_round(clause: Clause) -> Iterator[list[str]]:
    """As in "Top of round two", "new round"."""
    figure = clause.take_figure("round figure")
    if (figure and clause.has("round")) or clause.has("start"):  # "end of the round, on to round 2"
        clause.take("end")
    require(
        figure == str(max(clause.fight.round, 1) + 1)
        if figure
        else clause.has("start") or (clause.has("skip") and clause.has("rest"))
    )
    require(clause.fight.round or not any(one.initiative is not None for one in clause.fight.combatants))
    yield ["end round"]


@meaning("hold out", "duration", allows=f"{_GOAL}, hold out, front")
def hold(clause: Clause) -> Iterator[list[str]]:
    """As in "They win if they hold out for five rounds"."""
    require(clause.numbers("duration")[0].senses["duration"] == "rounds")
    for place in clause.find("unknown", "thing"):  # "hold the gate"
        require(clause.before(place).means("hold out") and place.text.islower())
        clause.use(place)
    yield [command("goal hold", clause.take_figure("duration"), "rounds", _take_secret(clause))]


@meaning("goal, protect", "kill, protect", "name", allows=f"{_GOAL}, kill, protect")
def defeat_or_protect(clause: Clause) -> Iterator[list[str]]:
    """As in "The goal is to kill the mage", "they must keep 20 villagers alive"."""
    names = clause.take_names()
    verb = "protect" if clause.has("protect") else "defeat"
    reject(clause.has("protect") and clause.has("kill"))
    require(all(name.one.ally == (verb == "protect") for name in names))
    if not clause.has("goal"):  # then it must be an order: "protect the villagers"
        require(clause.spans[0].means("protect"))
        clause.doubt_if(clause.spans[0].means("save"))
    count = clause.take_count(names[0]) if len(names) == 1 else ""
    yield [command("goal", verb, count, listed(names), _take_secret(clause))]


def _take_secret(clause: Clause) -> str:
    return "secret" if clause.take("hide") else ""


@meaning("front", "name", allows="front, set, begin, arrive, up, draw back, flee, down, heal, take, end")
def front(clause: Clause) -> Iterator[list[str]]:
    """As in "Ana and Bo hold the line", "Bo leaves the front and Cy steps up", "guards in front for the ghouls"."""
    names = clause.take_names()
    foes = [name for name in names if not name.one.ally and marker(clause, name).means("to", "for")]
    holders = [name for name in names if name not in foes]
    require(holders and all(name.one.ally for name in holders))
    leaving = [name for name in holders if holds(_said_of(clause, name), *_LEAVING)]
    is_a_change = leaving or clause.has("arrive", "colour", "add")
    standing = foes[0].horde.front if foes and foes[0].horde else clause.fight.front
    kept = [spelled(Named(clause.fight[who])) for who in standing or () if is_a_change]
    line = [name for name in dict.fromkeys([*kept, *each(holders)]) if name not in each(leaving)]
    require(not leaving or set(each(leaving)) <= set(kept))
    yield [command(prefix(only(foes)), "front", ", ".join(line) or "off")]


def _said_of(clause: Clause, name: Name) -> list[Span]:
    """The words after the name, or after the list that it is in, as far as the next name."""
    later = dropwhile(lambda span: span.means("name", "and"), clause.spans[clause.place(name) :])
    return list(takewhile(lambda span: not span.means("name"), later))


@meaning("roll", "init", allows="roll, init, party, start")
def roll_initiative(clause: Clause) -> Iterator[list[str]]:
    """The first `next` rolls for the monsters. It starts the round too, so the players' numbers should be in."""
    reject(clause.fight.turns.running)
    clause.doubt_unless(all(one.initiative is not None for one in clause.fight.characters))
    yield ["next"]
