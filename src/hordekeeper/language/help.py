"""`help`, written from the commands' own declarations."""

from hordekeeper.errors import MalformedError
from hordekeeper.language.catalogue import spell_terms
from hordekeeper.language.commands import COMMANDS, TOPICS, VERBS
from hordekeeper.language.matching import Term, best, did_you_mean
from hordekeeper.language.parsing.grammar import Command
from hordekeeper.language.wording.line import Line

_FIRST_FIGHT = ("add 40 skeletons", "pc Ana hp 44 ac 18", "12 slashing", "fireball 28", "attack", "undo")


def help_on(topic: str) -> list[Line]:
    if not topic:
        return [
            Line("A first fight:", (" · ".join(_FIRST_FIGHT),)),
            *(
                Line(title, (" · ".join(command.examples[0] for command in commands),))
                for title, commands in TOPICS.items()
            ),
            Line("Words can be cut short. `help attack` explains one command.", tone="aside"),
        ]
    terms = [Term(command.name, command, _spellings(command)) for command in COMMANDS]
    match = best(topic.split(), terms, whole=True)
    if not match.terms and best(topic.split(), spell_terms("2024"), whole=True).terms:
        return help_on("cast") + help_on("area")
    if not match.terms:
        raise MalformedError(f"There is no command “{topic}”.{did_you_mean(topic, terms)}")
    return [Line(f"{term.spelling}: {term.value.about}", term.value.examples) for term in match.terms]


def _spellings(command: Command) -> tuple[str, ...]:
    return tuple(spelling for verb in VERBS if verb.value is command for spelling in (verb.spelling, *verb.also))
