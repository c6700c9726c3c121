"""Telling at a glance that a line is plain speech, so that the short language need not search for hints."""

import re

from hordekeeper.errors import HordeError
from hordekeeper.language.commands import VERBS
from hordekeeper.language.context import Context
from hordekeeper.language.parse import parse
from hordekeeper.language.parsing.lookahead import Lookahead
from hordekeeper.language.parsing.verbs import opening_terms

_VERBS = frozenset(verb.spelling for verb in VERBS)
_EVENT = re.compile(r"round [0-9]+ ?: ?", re.IGNORECASE)


def opens_as_a_command(text: str, context: Context) -> bool:
    first, second, *_ = [*text.lower().split(maxsplit=2), "", ""]
    if event := _EVENT.match(text):
        return _is_a_command(text[event.end() :], context)
    if (first, second) == ("note", "that"):
        return False
    if first in _VERBS or ":" in text or not first.rstrip(",.").replace("'", "").isalpha():
        return True
    if second.startswith("breath") and Lookahead.at(first.removesuffix("'s"), 0).match(context.combatant_terms()).terms:
        return False  # with a dragon in the fight, `dragon breath` is not the spell
    return bool(Lookahead.at(text, 0).match(opening_terms(context)).terms)


def _is_a_command(text: str, context: Context) -> bool:
    try:
        parse(text, context)
    except HordeError:
        return False
    return True
