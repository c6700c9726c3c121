"""Each command's own small grammar.

Building one LALR table for the whole language would take longer than the rest of `horde do`, so the first
word picks a command, and only that command's table is built.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from lark import Lark, Token
from lark.lexer import Lexer

from hordekeeper.bestiary.heroes import CLASSES
from hordekeeper.fight.model.fields import FIELDS, Input
from hordekeeper.fight.step import Action
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.kinds import COUNT, CREATURE, NAME, NUMBER, RATING, SIGNED, Kind
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.parsing.terminals import FIGURES, FREE_TEXT, VOCABULARIES, Vocabulary
from hordekeeper.language.requests import Request

Builder = Callable[[ParseNode, Context], Action | Request]

_KEYWORD = re.compile(r'"([^"]*)"')

FIELD_TERMINALS: dict[Input, Kind[Any]] = {
    "name": NAME,
    "number": NUMBER,
    "signed": SIGNED,
    "count": COUNT,
    "rating": RATING,
    "type": CREATURE,
}


def field_rules(*, characters: bool) -> dict[str, str]:
    """The grammar of `FIELDS`. A class is no keyword where monsters are named, as one may be an orc wizard."""
    fields = FIELDS.values()
    ways = [f'"{one.keyword}" {FIELD_TERMINALS[one.input]}' for one in fields if one.input in FIELD_TERMINALS]
    ways += ["flag", "save", "weapon", "defence", "casts", '","']
    if characters:
        ways += [f'"{name}"' for name in CLASSES]
    flags = " | ".join(f'"{one.keyword}"' for one in fields if one.input == "flag")
    return {"figures": f"({' | '.join(ways)})+", "flag": f'({flags}) "off"?'}


SHARED_RULES = {
    "_names": 'WHO (("," | "and")? WHO)*',
    "_hits": '(TYPE | QUALITY)* hit (","? hit)*',
    "hit": 'part ("+" part)*',
    "part": "AMOUNT (TYPE | QUALITY)*",
    "by": '"by" WHO',
    "until": '"until" ("start" | "end") "of"? WHO?',
    "_call": '("with" | "at")? ("adv" | "dis") | "flat" | "up" | "down" | METHOD | pair',
    "pair": '"rolls" NUMBER ","? NUMBER',
    "wielding": '"with" WEAPON TIMES?',
    **field_rules(characters=False),
    "save": "ABILITY SIGNED",
    "weapon": '"attack" SIGNED hit (TIMES | "ranged")*',
    "defence": '("resist" | "immune" | "vulnerable") ((TYPE | CONDITION | "nonmagical" | ",")+ | "none")',
    "casts": '"casts" ((casting | ",")+ | "none")',
    "casting": "SPELL hit? TIMES?",
}


class _NoLexer(Lexer):
    """Stands in for Lark's lexer: `reader` feeds the parser itself, as only it knows the fight's names."""

    def __init__(self, settings: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Token]:
        return iter(())


@dataclass(frozen=True)
class Command:
    verbs: tuple[str, ...]
    """Its name, then its other names. Each is listed by completion, and found by a prefix."""
    syntax: str
    """What follows the verb, in Lark's notation."""
    about: str
    examples: tuple[str, ...]
    build: Builder
    rules: tuple[tuple[str, str], ...]
    short: tuple[str, ...]
    """Short forms of its name."""
    takes_prefix: bool
    vocabularies: Mapping[str, Vocabulary] = field(compare=False)
    """Those that all commands share, and its own."""

    @property
    def name(self) -> str:
        return self.verbs[0]

    @cached_property
    def _grammar(self) -> str:
        """Its own rule, and only those others that it leads to."""
        known = SHARED_RULES | dict(self.rules) | {"start": self.syntax}
        used = ["start"]
        for name in used:
            inner = re.findall(r"\b_?[a-z]+\b", _KEYWORD.sub("", known[name]))
            used += [rule for rule in dict.fromkeys(inner) if rule not in used]
        return "".join(f"{name}: {known[name]}\n" for name in used)

    def uses(self, phrase: str) -> bool:
        return phrase in self._grammar

    @cached_property
    def keywords(self) -> dict[str, str]:
        """The grammar's quoted words and marks, each under a terminal name that no kind of word has."""
        return {f"KEY_{place}": word for place, word in enumerate(dict.fromkeys(_KEYWORD.findall(self._grammar)))}

    @cached_property
    def parser(self) -> Lark:
        names = {word: name for name, word in self.keywords.items()}
        rules = _KEYWORD.sub(lambda keyword: names[keyword[1]], self._grammar)
        declared = " ".join([*self.keywords, *FIGURES, *self.vocabularies, *FREE_TEXT])
        return Lark(f"{rules}%declare {declared}\n", parser="lalr", lexer=_NoLexer)


def command(
    verbs: str,
    syntax: str,
    *examples: str,
    short: str = "",
    prefix: bool = False,
    words: Mapping[str, Vocabulary] | None = None,
    rules: Mapping[str, str] | None = None,
    **phrases: str,
) -> Callable[[Builder], Command]:
    """Make a command of a builder, whose docstring becomes its help. `prefix` lets `NAME:` come before it.

    `words` adds terminals that not every command needs. `rules`, and any further keywords, add phrases.
    """

    def declare(build: Builder) -> Command:
        about = " ".join((build.__doc__ or "").split())
        names = tuple(verbs.split(", "))
        return Command(
            names,
            syntax,
            about,
            examples,
            build,
            tuple({**(rules or {}), **phrases}.items()),
            tuple(short.split()),
            prefix,
            VOCABULARIES | dict(words or {}),
        )

    return declare
