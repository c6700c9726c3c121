"""Carrying out a line: one short command or several, or plain speech that stands for them."""

from typing import NamedTuple, NoReturn

from hordekeeper.fight.engine import apply
from hordekeeper.fight.events import Outcome
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.context import Context
from hordekeeper.language.parse import parse
from hordekeeper.language.requests import Request
from hordekeeper.language.text import clean
from hordekeeper.rules import limits
from hordekeeper.rules.chance import Roller


class Played(NamedTuple):
    """One step of the fight, however many commands it took."""

    fight: Fight
    outcome: Outcome


class Interpretation(NamedTuple):
    text: str
    """The line as typed, but tidied."""
    command: str
    """For the log: the short commands that the line became. It is `text` if that was short already."""
    spelling: str
    """The same commands with every word in full."""
    result: Played | Request | None
    """None only in a preview, where dice would be rolled."""


class _WouldRollError(Exception):
    pass


class _Unrolled(Roller):
    """Dice for a preview, which must not show rolls that Enter would not repeat."""

    def random(self) -> NoReturn:
        raise _WouldRollError


def interpret(line: str, context: Context, roller: Roller | None) -> Interpretation:
    """Work out what a line does, and store nothing. With no roller it is a preview."""
    limits.COMMAND.check(len(line))
    text = clean(line)
    parsed = parse(text, context)
    if isinstance(parsed.intent, Request):
        return Interpretation(text, text, parsed.spelling, parsed.intent)
    try:
        fight, outcome = apply(context.fight, parsed.intent, roller or _Unrolled(0))
    except _WouldRollError:
        return Interpretation(text, text, parsed.spelling, None)
    return Interpretation(text, text, parsed.spelling, Played(fight, outcome))
