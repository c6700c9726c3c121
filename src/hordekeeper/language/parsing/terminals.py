"""The kinds of word that a command's grammar can ask for."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args

from hordekeeper.bestiary.xp import XP
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Term
from hordekeeper.language.parsing.spell_names import action_terms, area_terms, castable_terms
from hordekeeper.rules import limits
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.rules.dice import NOTATION, Dice
from hordekeeper.rules.settings import RULE_SETS, Method
from hordekeeper.rules.vocabulary import ABILITIES, CONDITIONS, CREATURE_TYPES, DAMAGE_TYPES, EDITIONS, QUALITIES

SYNONYMS: dict[str, tuple[str, ...]] = {
    "adv": ("advantage",), "dis": ("disadvantage",), "ally": ("allies", "allied"),
    "leaders": ("leader",), "level": ("lvl",), "init": ("initiative",), "resist": ("resistant",),
    "magic": ("magical",), "silver": ("silvered",), "critical": ("crit",), "nosave": ("no save",), "damage": ("dmg",),
    "saved": ("saves", "save", "passed", "success"), "failed": ("fails", "fail", "failure"),
    "rounds": ("round",), "minutes": ("minute",), "paralyzed": ("paralysed",), "exhaustion": ("exhausted",),
    "disable": ("incapacitate",), **{str(short): (full,) for short, full in ABILITIES.items()},
}  # fmt: skip


class Figure(NamedTuple):
    """A terminal that is read by a pattern."""

    called: str
    pattern: re.Pattern[str]
    convert: Callable[[str], Any]


class Vocabulary(NamedTuple):
    """A terminal that is one of a list, given the scene and the text still to read."""

    called: str
    terms: Callable[[Context, str], Iterable[Term]]


def _figure(called: str, pattern: str, convert: Callable[[str], Any]) -> Figure:
    # A comma straight before a digit is a thousands mark or a slip, never a separator.
    return Figure(called, re.compile(rf"(?:{pattern})(?=$|\s|:|,(?![0-9]))"), convert)


def _number(text: str) -> int:
    number = int(text.lower().translate({ord(mark): None for mark in ", x"}))
    limits.NUMBER.check(abs(number))
    return number


def _count(text: str) -> int:
    """A count of monsters is refused by the limit that the GM has really met."""
    return limits.HORDE.check(int(text.replace(",", "")))


def _words(called: str, words: Iterable[str]) -> Vocabulary:
    terms = [Term(word, word, SYNONYMS.get(word, ())) for word in words]
    return Vocabulary(called, lambda context, text: terms)


def _weapons(context: Context, text: str) -> list[Term]:
    names = dict.fromkeys(attack.name for attack in context.attacker().block.attacks)
    return [*(Term(name, name, (f"{name}s",)) for name in names), Term("multiattack", None, ("usual",))]


def _hordes(context: Context, text: str) -> list[Term]:
    return [term for term in context.combatant_terms() if isinstance(term.value.one, Horde)]


_THOUSANDS = r"[0-9]{1,3}(?:,[0-9]{3})+"
_WHOLE = rf"{_THOUSANDS}|[0-9]+"

FIGURES: dict[str, Figure] = {
    "TIMES": _figure("a count such as x20", rf"[xX] ?(?:{_WHOLE})", _number),
    "COUNT": _figure("how many", _WHOLE, _count),
    "NUMBER": _figure("a number", _WHOLE, _number),
    "DICE": _figure("dice", rf"\+? ?(?=[0-9]*[dD]){NOTATION}", lambda text: Dice.parse(text.lstrip("+"))),
    "SIGNED": _figure("a number", r"[+-]? ?[0-9]+", _number),
    "BONUS": _figure("a bonus such as +2", r"[+-][0-9]+", _number),
    "AMOUNT": _figure("an amount", rf"{_THOUSANDS}|{NOTATION}", lambda text: Dice.parse(text.replace(",", ""))),
    "RATING": _figure("a challenge rating", "|".join(XP), str),
}
VOCABULARIES: dict[str, Vocabulary] = {
    "WHO": Vocabulary("someone in the fight", Context.combatant_terms),
    "HORDE": Vocabulary("a horde", _hordes),
    "SPELL": Vocabulary("a spell", castable_terms),
    "AREA": Vocabulary("a spell", area_terms),
    "WEAPON": Vocabulary("an attack", _weapons),
    "ACTION": Vocabulary("a monster's action", action_terms),
    "TYPE": _words("a damage type", DAMAGE_TYPES),
    "QUALITY": _words("magic", QUALITIES),
    "SIZE": _words("a size", CAUGHT),
    "ABILITY": _words("an ability", ABILITIES),
    "CONDITION": _words("a condition", CONDITIONS),
    "CREATURE": _words("a creature type", CREATURE_TYPES),
    "METHOD": _words("a way to roll", get_args(Method)),
    "EDITION": _words("an edition", EDITIONS),
    "RULES": _words("a rule set", RULE_SETS),
}
FREE_TEXT = {"NAME": "a name", "MONSTER": "a monster", "TITLE": "a name", "REST": "some text"}
"""NAME and MONSTER end at the next keyword or figure. A TITLE may hold figures. REST is the rest of the line."""
