"""Putting right a hit that was entered wrongly, by dealing or healing the difference."""

from collections.abc import Iterator
from itertools import pairwise

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.language.talk.clause import Clause, reject, require
from hordekeeper.language.talk.finding.scanner import Scanner
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.spans import Name, Spans, holds, names_in, numbers_in
from hordekeeper.language.talk.spelling import each, only
from hordekeeper.rules.effects import CONCENTRATING

_OF_AN_UNDO = ("undo", "it", "last", "damage", "blow")
_AROUND = "hit, damage, take, it, set, last, stop, only"


@meaning("not", "hit, damage, take, be", "number", allows=_AROUND)
def wrong_amount(clause: Clause) -> Iterator[list[str]]:
    """As in "that hit on Ana was 18, not 13"."""
    numbers, names, denials = clause.numbers(), clause.take_names(), clause.take("not")
    require(len(numbers) == 2 and len(names) == len(denials) == 1 and all(number.plain for number in numbers))
    require(clause.before(numbers[1]) is denials[0] and denials[0].reads("not"))
    require(clause.before(names[0]).means("to") or clause.after(names[0], skipping=("only",)).reads("took"))
    clause.use(*numbers)
    right, wrong = (int(number.figure) for number in numbers)
    require(right != wrong and _can_be_given_back(names[0], wrong))
    clause.doubt_if(names[0].one.ally and not clause.has("hit", "damage", "take"))  # it may have been healing
    yield [f"{'hit' if right > wrong else 'heal'} {only(names)} {abs(right - wrong)}"]


@meaning("not", "be", "number", allows=_AROUND)
def wrong_target(clause: Clause) -> Iterator[list[str]]:
    """As in "that 16 was on Bo, not Ana"."""
    numbers, names, denials = clause.numbers(), clause.take_names(), clause.take("not")
    require(len(names) == 2 and len(numbers) == len(denials) == 1 and numbers[0].plain)
    right, wrong = names
    require(clause.before(right).means("to") and clause.before(wrong, skipping=("to",)) is denials[0])
    require(denials[0].reads("not") and clause.precedes(numbers[0], right))
    amount = clause.take_figure()
    require(not right.horde and _can_be_given_back(wrong, int(amount)))
    clause.doubt_if(right.one.ally and not clause.has("hit", "damage"))  # it may have been healing
    yield [f"heal {only([wrong])} {amount}", f"hit {only([right])} {amount}"]


def _can_be_given_back(name: Name, amount: int) -> bool:
    """A hit that killed or felled someone did more than healing would take back."""
    one = name.one
    if isinstance(one, Horde):
        left = [member.hp for member in one.members or () if member.number == name.who[0].member]
        return any(hp + amount <= one.block.hp for hp in left)
    return bool(one.hp and one.max_hp and one.hp + amount <= one.max_hp)


@meaning("undo", allows="undo, it, last, blow, damage, turn, stop, person")
def undo_the_last(clause: Clause) -> Iterator[list[str]]:
    """As in "scratch that" and "undo the last hit"."""
    reject(clause.has("name", "number") or len(clause.find("not", "never")) > 1)
    clause.take("undo")
    if clause.has("last", "it"):  # "undo that kill", but not "oops, dead"
        clause.take("heal", "kill", "spell", "attack", "save")
    _judge_against_the_last_command(clause, clause.spans)
    yield ["undo"]


@meaning(
    "undo",
    "name, number, spell name",
    allows="undo, it, last, blow, damage, stop, person, hit, kill, heal, attack, set, take",
)
def undo(clause: Clause) -> Iterator[list[str]]:
    """As in "undo that 12 on the mage", which is sure if the last command had that name and that number."""
    numbers = clause.numbers()
    reject(clause.spans[0].means("end") and any(name.owner and name.one.has(CONCENTRATING) for name in clause.names()))
    reject(clause.spans[0].means("name") and any(word.text.endswith(" back") for word in clause.find("undo")))
    reject(numbers and not clause.names() and clause.has("last", "blow") and not clause.has("damage"))  # "the last 2"
    clause.use(*numbers, *clause.names(), *clause.find("spell name"))
    _judge_against_the_last_command(clause, clause.spans)
    yield ["undo"]


@meaning("undo", "not, never, miss", "and, because")
def undo_with_a_reason(clause: Clause) -> Iterator[list[str]]:
    """As in "scratch that, Ana didn't take the 16". The reason must be about the last command."""
    joints = [-1, *map(clause.place, clause.find("and", "stop", "because")), len(clause.spans)]
    parts = [clause.spans[start + 1 : end] for start, end in pairwise(joints)]
    orders = [part for part in parts if holds(part[:1], "undo") and all(span.means(*_OF_AN_UNDO) for span in part)]
    reasons = [part for part in parts if holds(part, "not", "never", "miss") and part[1:]]
    require(len(reasons) == 1 and not holds(reasons[0], "undo", "effect", "stance", "spell name", "unknown", "type"))
    require(any(not order[0].means("set") for order in orders))
    clause.use(*(span for part in (*orders, *reasons) for span in part), *clause.find("last", "stop"))
    _judge_against_the_last_command(clause, reasons[0])
    yield ["undo"]


def _judge_against_the_last_command(clause: Clause, said: Spans) -> None:
    last = Scanner(clause.context).spans_in(clause.context.last_command())
    clause.doubt_unless(_facts(said) <= _facts(last))
    was_healing = holds(last[:1], "heal", "temp")
    if any(word.text.lower().startswith("heal") for word in said):
        clause.doubt_unless(was_healing or holds(last, "spell name"))
    elif holds(said, "damage", "blow"):
        clause.doubt_if(was_healing or holds(last[:1], "next"))


def _facts(spans: Spans) -> set[str]:
    spells = (span.senses["spell name"] for span in spans if span.means("spell name"))
    return {*each(names_in(spans)), *(number.figure for number in numbers_in(spans)), *spells}
