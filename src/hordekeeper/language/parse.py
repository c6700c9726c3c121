"""From the text of a command to what it asks for."""

import re
from dataclasses import replace
from typing import NamedTuple

from hordekeeper.errors import MalformedError
from hordekeeper.fight.actions.settings import Focus
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.step import Action
from hordekeeper.language.commands import VERBS
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Fit, best, did_you_mean
from hordekeeper.language.parsing.reader import Reader
from hordekeeper.language.parsing.verbs import opening_terms, read_verb
from hordekeeper.language.requests import Request
from hordekeeper.language.text import clean
from hordekeeper.rules import limits

_PREFIX = re.compile(r'\s*(?:"([^"]+)"|([^:"]+?))\s*:\s*')
_GLUED = re.compile(r"(?<= )(dc|ac|hp)(?=[0-9]+\b)", re.IGNORECASE)


class Parsed(NamedTuple):
    intent: Action | Request
    text: str
    """As typed, but tidied."""
    spelling: str
    """With every word in full."""


def parse(text: str, context: Context) -> Parsed:
    limits.COMMAND.check(len(text))
    text = _GLUED.sub(r"\1 ", clean(text))
    context, start = read_prefix(text, context)
    subject = context.subject
    focus = subject.id if isinstance(subject, Horde) and not subject.ally else None
    if start == len(text):
        if focus is None:
            raise MalformedError("Say a command, such as `12`, `attack` or `help`.")
        return Parsed(Focus(focus), text, text)
    command, verb, start = read_verb(text, start, context)
    if subject and not command.takes_prefix:
        raise MalformedError(f"`{verb}` is not about one combatant. Leave out “{subject.name}:”.")
    node = Reader(command, context, text, start).read(verb)
    intent = command.build(node, context)
    if focus is not None and not isinstance(intent, Request):
        intent = Focus(focus, intent)
    return Parsed(intent, text, " ".join(filter(None, [f"{subject.name}:" if subject else "", verb, node.spelling])))


def read_prefix(text: str, context: Context) -> tuple[Context, int]:
    """Take `kobolds:` off the front. A colon further on, in a name, is left alone."""
    if not (prefix := _PREFIX.match(text)):
        return context, 0
    name, terms = prefix[1] or prefix[2], context.combatant_terms()
    match = best(name.split(), terms, whole=True)
    if match.fit <= Fit.PREFIX and _opens_with_verb(name, alone=not match.terms):
        return context, 0
    if match.terms:
        return replace(context, subject=match.only(name).value.one), prefix.end()
    raise MalformedError(f"Nobody in the fight is called “{name}”.{did_you_mean(name, terms)}")


def _opens_with_verb(words: str, *, alone: bool) -> bool:
    """Whether a colon belongs to the command, as in `round 3: reveal dragon`. With `alone`, a bare verb counts."""
    first, *more = words.lower().split()
    return (alone or bool(more)) and any(first == verb.spelling for verb in VERBS)


__all__ = ["Parsed", "opening_terms", "parse", "read_prefix", "read_verb"]
