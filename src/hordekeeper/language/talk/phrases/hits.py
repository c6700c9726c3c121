"""Amounts of damage: how many hits they make, and of what types."""

from itertools import pairwise

from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.spelling import command
from hordekeeper.language.talk.things import Number
from hordekeeper.rules import limits

_JOINING = ("and", "plus", "again", "stop")
_REPEATS = {"once": 1, "twice": 2, "thrice": 3}


def take_hits(clause: Clause) -> list[str]:
    """Each hit as a short command spells it: `9`, `11 slashing + 9 radiant`."""
    repeats = _take_repeats(clause)
    total = _take_total(clause)
    amounts = clause.numbers()
    require(amounts and (amounts[0].sign == "-" or all(amount.sign != "-" for amount in amounts)))
    require(not any(_is_a_count(clause, amount) for amount in amounts))
    clause.use(*amounts)
    require(total is None or _sum(amounts) == total)
    loose_type = _take_loose_type(clause, amounts)
    qualities = [thing.senses["quality"] for thing in clause.take("quality")]
    if clause.take("crit"):
        qualities.append("crit")
    groups = [[amounts[0]]]
    for previous, amount in pairwise(amounts):
        require(_are_listed(clause, previous, amount))
        if _is_same_hit(clause, previous, amount, repeats, len(amounts)):
            groups[-1].append(amount)
        else:
            groups.append([amount])
    if repeats and len(groups) == 1 and not clause.has("total"):
        # "Twice for 9" may be 9 in all.
        is_each = repeats == 1 or clause.has("each", "times") or clause.before(amounts[0]).means("of")
        clause.doubt_unless(is_each)
        groups *= repeats
    require(repeats in (None, len(groups)) or len(groups) == 1)
    parts = ([command(amount.figure, amount.type or loose_type) for amount in group] for group in groups)
    return [command(" + ".join(hit), *qualities) for hit in parts]


def _is_a_count(clause: Clause, number: Number) -> bool:
    """ "all three", "two of them", "3 times" """
    if number.plain and clause.after(number).means("blow") and not clause.before(number).means("for"):
        return True
    is_part = clause.after(number).means("of") and not clause.after(clause.after(number)).means("damage", "hp")
    return number.plain and (is_part or (clause.before(number).means("all") and clause.after(number).text != ""))


def _take_repeats(clause: Clause) -> int | None:
    """How many hits the clause says that there are."""
    said = [count for sense, count in _REPEATS.items() for _ in clause.take(sense)]
    if times := clause.take_figure("times"):
        said.append(int(times))
    numbers = clause.numbers()
    for number in numbers if len(numbers) > 1 else ():
        is_amount = clause.before(number).means("for") and number is numbers[-1]
        noun = clause.after(number, skipping=("again", "colour", "of", "name", "scenery"))
        is_counted = noun.means("blow") and (clause.after(number).means("of") or not clause.before(noun).means("name"))
        if number.plain and not is_amount and (is_counted or (noun.means("spell name") and noun.is_present_tense)):
            clause.use(number)
            said.append(int(number.figure))
    require(len(said) <= 1 or set(said) == {1})  # "once for 9 and once for 12"
    require(not said or 0 < sum(said) <= limits.ATTACKS.most)
    return sum(said) or None


def _take_total(clause: Clause) -> int | None:
    """The 27 of "12 and 15, 27 in all", which is checked and not dealt again."""
    numbers = clause.numbers()
    if len(numbers) < 3 or not clause.has("total"):
        return None
    total = max(numbers, key=lambda number: _sum([number]))
    clause.use(total)
    return _sum([total])


def _sum(numbers: list[Number]) -> int:
    require(all(number.figure.isdigit() for number in numbers))
    return sum(int(number.figure) for number in numbers)


def _take_loose_type(clause: Clause, amounts: list[Number]) -> str:
    """A type that stands apart from its number: "fire damage to Mira, 13"; or that of "9 fire, then 5"."""
    nouns = [thing for thing in clause.find("type") if thing.is_plain_form]
    types = {thing.senses["type"] for thing in nouns}
    typed = {amount.type for amount in amounts if amount.type}
    if all(amount.type for amount in amounts):
        clause.use(*(thing for thing in nouns if thing.senses["type"] in typed))
        return ""
    require(len(types) <= 1)
    clause.use(*nouns)
    return "".join(types or (typed if len(typed) == 1 and not clause.has("plus") else ()))


def _are_listed(clause: Clause, previous: Number, amount: Number) -> bool:
    """In "hits with a 19 for 12" and "rolls 19 and deals 12", the 19 is a roll to hit."""
    between = clause.things[clause.place(previous) + 1 : clause.place(amount)]
    is_a_roll = previous.plain and clause.before(previous).means("with", "roll", "natural", "get")
    if is_a_roll and any(thing.means("for", "deal", "hit", "damage") for thing in (*between, clause.after(amount))):
        return False
    return not any(thing.means("for", "deal") for thing in between) or any(thing.means(*_JOINING) for thing in between)


def _is_same_hit(clause: Clause, previous: Number, amount: Number, repeats: int | None, amounts: int) -> bool:
    if repeats in (1, amounts):
        return repeats == 1
    between = clause.things[clause.place(previous) + 1 : clause.place(amount)]
    if amount.sign == "+" or any(thing.means("plus") for thing in between):
        return True
    differs = bool(previous.type and amount.type) and previous.type != amount.type
    return differs and not any(thing.means("hit") and not thing.means("damage") for thing in between)
