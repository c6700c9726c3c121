"""From the text of a command to what it asks for."""

import re
from dataclasses import replace
from typing import NamedTuple

from hordekeeper.errors import MalformedError
from hordekeeper.fight.actions.settings import Focus
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.step import Action, InOrder
from hordekeeper.language.commands import VERBS
from hordekeeper.language.context import Context, Named
from hordekeeper.language.matching import Fit, best, did_you_mean
from hordekeeper.language.parsing.grammar import Command
from hordekeeper.language.parsing.groups import numbered_at, one_by_one
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.parsing.reader import Reader
from hordekeeper.language.parsing.verbs import read_verb
from hordekeeper.language.requests import Request
from hordekeeper.language.text import clean
from hordekeeper.language.wording.words import present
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
    prefix = context.prefix
    focus = prefix.one.id if prefix and isinstance(prefix.one, Horde) and not prefix.one.ally else None
    if start == len(text):
        if focus is None:
            raise MalformedError("Say a command, such as `12`, `attack` or `help`.")
        return Parsed(Focus(focus), text, text)
    command, verb, start = read_verb(text, start, context)
    if prefix and not command.takes_prefix:
        raise MalformedError(f"`{verb}` is not about one combatant. Leave out “{prefix.spelling}:”.")
    node = _read(command, verb, text, start, context)
    intent = _build(command, node, context)
    if focus is not None and not isinstance(intent, Request):
        intent = Focus(focus, intent)
    if not prefix and command.name == "attack":  # so that a preview names the attacker even before the dice are rolled
        prefix = Named(context.attacker())
    return Parsed(intent, text, " ".join(present(f"{prefix.spelling}:" if prefix else None, verb, node.spelling)))


def _read(command: Command, verb: str, text: str, start: int, context: Context) -> ParseNode:
    """`hit ogre 2 19` names the second ogre, but in `hit ogre 2` the number is the damage."""
    reader = Reader(command, context, text, start)
    try:
        return reader.read(verb)
    except MalformedError:
        if not reader.read_a_number:
            raise
    return Reader(command, context, text, start, numbered=False).read(verb)


def _build(command: Command, node: ParseNode, context: Context) -> Action | Request:
    """Where a plural stands for several leaders, the command may be built for each."""
    contexts = [context]
    if context.prefix and context.prefix.others and command.name != "attack":  # leaders attack in one volley
        contexts = [replace(context, prefix=Named(one)) for one in (context.prefix.one, *context.prefix.others)]
    nodes = one_by_one(node, takes_lists=command.uses("_names"))
    intents = [command.build(each, about) for about in contexts for each in nodes]
    actions = tuple(intent for intent in intents if not isinstance(intent, Request))
    return InOrder(actions) if len(actions) > 1 else intents[0]


def read_prefix(text: str, context: Context) -> tuple[Context, int]:
    """Take `kobolds:` off the front. A colon further on, in a name, is left alone."""
    if not (prefix := _PREFIX.match(text)):
        return context, 0
    name = prefix[1] or prefix[2]
    if (numbered := numbered_at(context, name, 0)) and numbered.end == len(name):
        return replace(context, prefix=numbered.named), prefix.end()
    terms = context.combatant_terms(name)
    match = best(name.split(), terms, whole=True)
    if match.fit <= Fit.PREFIX and _opens_with_verb(name, alone=not match.terms):
        return context, 0
    if match.terms:
        return replace(context, prefix=match.only(name).value), prefix.end()
    raise MalformedError(f"Nobody in the fight is called “{name}”.{did_you_mean(name, terms)}")


def _opens_with_verb(words: str, *, alone: bool) -> bool:
    """Whether a colon belongs to the command, as in `round 3: reveal dragon`. With `alone`, a bare verb counts."""
    first, *more = words.lower().split()
    return (alone or bool(more)) and any(first == verb.spelling for verb in VERBS)
