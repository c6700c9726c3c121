"""Figures such as hit points and AC, with their words and numbers in either order."""

from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.spans import Number, Span

_BETWEEN = (
    "be",
    "get",
    "have",
    "to",
    "of",
    "for",
    "set",
    "colon",
    "up",
    "down",
    "heal",
    "name",
    "left",
    "only",
    "lose",
)
"""What may stand between a figure's word and its number."""


def take_figures(clause: Clause, *more: str) -> str:
    """`hp 31 ac 15`, or "". `more` are further keywords, such as `init`."""
    words = clause.find("figure", "hp", "dc", "level", *more)
    numbers = clause.numbers() + clause.numbers("fraction")
    words_lead = bool(words) and clause.after(words[-1], skipping=_BETWEEN) in numbers
    between = (*_BETWEEN, "comma") if len(numbers) == 1 else _BETWEEN  # "fix her hp, it's 47"
    given: list[str] = []
    for word in words:
        sides = [clause.after(word, skipping=between), clause.before(word)]
        free = [side for side in sides if isinstance(side, Number) and side in numbers and side not in clause.used]
        if not free and len(numbers) == 1 and len(words) == 2 and clause.after(words[0]).means("and"):
            free = numbers  # "max and current hp to 200"
        if not free and word.means("hp") and given:  # "max is 61 hp"
            clause.use(word)
            continue
        require(free)
        number = free[0] if words_lead and word is not words[0] else free[-1]
        require(not number.sign and not number.type)
        given.append(f"{_keyword(word)} {number.figure}")
        clause.use(word, number)
    return " ".join(filter(None, [*given, clause.take_measure("dc"), clause.take_measure("level")]))


def _keyword(word: Span) -> str:
    return word.senses.get("figure") or next(sense for sense in ("hp", "dc", "level", "init") if word.means(sense))
