"""Bonuses and penalties: "Theron gets +2 AC", `orcs -2 on attacks`."""

from collections.abc import Iterator

from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.meaning import meaning
from hordekeeper.language.talk.phrases.roles import marker, require_one_list
from hordekeeper.language.talk.phrases.timing import take_duration
from hordekeeper.language.talk.spans import Number
from hordekeeper.language.talk.spelling import command, listed

_BONUSES = {"attack": ("to hit", "attack"), "save": ("save",), "damage": ("damage",)}
"""What a bonus can be to, besides AC, and the senses that say so."""


@meaning(
    "figure, to hit, bonus, attack, save, gain, plus",
    "number",
    allows="bonus, plus, all, each, roll, up, down, take, lose, cover, it, her",
)
def bonus(clause: Clause) -> Iterator[list[str]]:
    lasting = take_duration(clause)
    require(clause.numbers())
    number = clause.numbers()[0]
    changes = clause.has("up", "down", "lose") and clause.before(number).means("by", "up", "down")
    require(number.sign or changes or clause.has("plus", "bonus"))
    require(clause.has("figure", "to hit", "bonus") or _is_added_to_a_roll(clause, number))
    is_penalty = number.sign == "-" or (not number.sign and clause.has("penalty", "down", "lose"))
    clause.doubt_if(number.sign == "+" and clause.has("penalty", "lose"))
    clause.use(*(word for word in clause.find("half") if clause.after(word).means("cover")))
    kinds = [kind for kind, senses in _BONUSES.items() if clause.take(*senses)]
    if clause.has("figure"):
        require(clause.take_value("figure") == "ac")
        kinds.append("ac")
    clause.doubt_if(clause.before(number).means("be"))  # "her attack bonus is +7" may be all of it
    require(kinds and clause.take_figure())
    amount = f"{'-' if is_penalty else '+'}{number.figure}"
    for name in clause.names()[1:]:
        if marker(clause, name).means("by") or clause.after(name).reads("aura"):  # "from the priest's chant"
            clause.use(name, *clause.find("lasting"))
    require_one_list(clause, clause.names())
    clause.assumes = not clause.names()
    yield [command("bonus", listed(clause.take_whole_names()), *(f"{kind} {amount}" for kind in kinds), lasting)]


@meaning("figure, to hit, attack, save", "number", "name", allows="bonus, plus, set, roll")
def several_bonuses(clause: Clause) -> Iterator[list[str]]:
    """As in `orcs +1 atk +2 dmg`."""
    lasting = take_duration(clause)
    numbers, names = clause.numbers(), clause.take_whole_names()
    require(names and numbers[1:] and clause.precedes(names[-1], numbers[0]))
    require_one_list(clause, names)
    amounts = {}
    for number in numbers:
        word = clause.after(number, skipping=("to",))
        kinds = [kind for kind, senses in _BONUSES.items() if word.means(*senses)]
        kind = "ac" if word.senses.get("figure") == "ac" else "".join(kinds[:1])
        require(kind and kind not in amounts and (number.sign or clause.before(number).means("plus")))
        clause.doubt_if(kind == "damage" and number.sign == "-")  # that may be a hit
        clause.use(number, word)
        amounts[kind] = f"{number.sign or '+'}{number.figure}"
    yield [command("bonus", listed(names), *(f"{kind} {amount}" for kind, amount in amounts.items()), lasting)]


def _is_added_to_a_roll(clause: Clause, number: Number) -> bool:
    """As in "+2 on attacks" and `+5 saves`. But `-5 damage` is a hit."""
    following = clause.after(number)
    roll = clause.after(following) if following.means("to") else following
    is_signed = bool(number.sign) or clause.before(number).means("plus")
    is_a_bonus = following.means("to") and number.sign != "-"
    return is_signed and (roll.means("attack", "save", "all") or (roll.means("damage") and is_a_bonus))
