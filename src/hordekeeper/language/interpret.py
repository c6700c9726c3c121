"""Carrying out a line: one short command or several, or plain speech that stands for them."""

import re
from dataclasses import replace
from typing import NamedTuple, NoReturn

from hordekeeper.errors import HordeError, MalformedError
from hordekeeper.fight.engine import apply
from hordekeeper.fight.events import Outcome
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Action
from hordekeeper.language.context import Context
from hordekeeper.language.parse import Parsed
from hordekeeper.language.parsing.verbs import read_verb
from hordekeeper.language.requests import Request
from hordekeeper.language.scheduled import scheduled_reader
from hordekeeper.language.short import as_short, is_plainly_speech
from hordekeeper.language.text import clean
from hordekeeper.rules import limits
from hordekeeper.rules.chance import Roller

_SEVERAL = re.compile(";| then ", re.IGNORECASE)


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
    step = _Step(context, roller)
    short = as_short(text, context) if _may_be_one_short_command(text, context) else None
    if isinstance(short, Parsed):
        step.play(short)
        return step.interpretation(text)
    if short and not text:
        raise short
    from hordekeeper.language.talk.conversation import Conversation  # short commands never wait for this

    for parsed in Conversation(text, short).commands(lambda: step.context):
        step.play(parsed)
    return step.interpretation(text)


def _may_be_one_short_command(text: str, context: Context) -> bool:
    if is_plainly_speech(text, context):
        return False
    if not _SEVERAL.search(text):
        return True
    try:
        command, _, _ = read_verb(text, 0, context)
    except HordeError:
        return False
    return command.uses("REST") or command.uses("TITLE")  # a note or a title may hold `;` and `then`


class _Step:
    """The commands of one line, each played on the fight that the one before left."""

    def __init__(self, context: Context, roller: Roller | None) -> None:
        self.context = context
        self._roller = roller
        self._commands: list[Parsed] = []
        self._outcome: Outcome | None = None
        self._rolls_dice = False

    def play(self, command: Parsed) -> None:
        self._commands.append(command)
        limits.LINE.check(len(self._commands))
        if len(self._commands) > 1 and (alone := [one for one in self._commands if isinstance(one.intent, Request)]):
            raise MalformedError(f"Say `{alone[0].spelling}` on a line of its own.")
        if isinstance(command.intent, Request):
            return
        try:
            self._apply(command.intent, self._roller or _Unrolled(0))
        except _WouldRollError:
            self._rolls_dice = True
            self._apply(command.intent, Roller(0))  # so that the commands after it can be read

    def _apply(self, action: Action, roller: Roller) -> None:
        read = scheduled_reader(self.context.catalogue)
        fight, self._outcome = apply(self.context.fight, action, roller, self._outcome, read)
        self.context = replace(self.context, fight=fight)

    def interpretation(self, text: str) -> Interpretation:
        short = "; ".join(command.text for command in self._commands)
        spelling = "; ".join(command.spelling for command in self._commands)
        if isinstance(request := self._commands[0].intent, Request):
            return Interpretation(text, short, spelling, request)
        assert self._outcome
        played = None if self._rolls_dice else Played(self.context.fight, self._outcome)
        return Interpretation(text, short, spelling, played)
