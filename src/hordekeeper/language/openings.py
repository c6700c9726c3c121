"""Telling at a glance that a line is no short command. The short language's refusal would cost a search for hints."""

from hordekeeper.language.commands import VERBS
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.lookahead import Lookahead
from hordekeeper.language.parsing.verbs import opening_terms

_VERBS = frozenset(verb.spelling for verb in VERBS)


def opens_as_a_command(text: str, context: Context) -> bool:
    first = text.partition(" ")[0].lower()
    if text.lower().startswith("note that "):
        return False
    if first in _VERBS or ":" in text or not first.rstrip(",.").replace("'", "").isalpha():
        return True
    return bool(Lookahead.at(text, 0).match(opening_terms(context)).terms)
