"""Each command's own small grammar. The first word of a line picks the command, and only its syntax is compiled."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from hordekeeper.bestiary.heroes import CLASSES
from hordekeeper.fight.model.fields import FIELDS, Input
from hordekeeper.fight.step import Action
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.kinds import COUNT, CREATURE, NAME, NUMBER, RATING, SIGNED, Kind
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.parsing.syntax import Choice, compile_syntax
from hordekeeper.language.parsing.terminals import VOCABULARIES, Vocabulary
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


@dataclass(frozen=True)
class Command:
    verbs: tuple[str, ...]
    """Its name, then its other names. Each is listed by completion, and found by a prefix."""
    syntax: str
    """What follows the verb, as `syntax` describes."""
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
        """The grammar's words and marks, each under its terminal, which is itself in quotes."""
        return {f'"{word}"': word for word in _KEYWORD.findall(self._grammar)}

    @cached_property
    def compiled(self) -> Choice:
        return compile_syntax(self.syntax, SHARED_RULES | dict(self.rules))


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
