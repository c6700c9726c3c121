"""The ways in which a half-typed line can go on."""

from contextlib import suppress
from typing import NamedTuple

from hordekeeper.errors import HordeError
from hordekeeper.fight.model.naming import key
from hordekeeper.language.context import Context
from hordekeeper.language.interpret import interpret
from hordekeeper.language.matching import Fit, Term, best
from hordekeeper.language.parse import read_prefix
from hordekeeper.language.parsing.reader import Reader
from hordekeeper.language.parsing.terminals import VOCABULARIES
from hordekeeper.language.parsing.verbs import opening_terms, read_verb
from hordekeeper.language.text import clean
from hordekeeper.rules import limits

_SHORTEST = 2


class Completion(NamedTuple):
    word: str
    line: str
    """The whole command with that word in place."""


def complete(typed: str, context: Context, most: int = 8) -> list[Completion]:
    """Words that finish the one being typed, and the readings of a line that is in doubt."""
    text = clean(typed[: limits.COMMAND.most]) + (" " if typed.endswith(" ") else "")
    words = _in_a_command(text, context) or _in_speech(text, context)
    if len(words) >= most and not text.endswith(" "):  # no reading would be shown
        return words[:most]
    readings = [Completion(line, line) for line in _readings(text, context)]
    return (readings + words if text.endswith(" ") else words + readings)[:most]


def _readings(text: str, context: Context) -> tuple[str, ...]:
    try:
        if " " in text.strip():
            interpret(text, context, None)
    except HordeError as error:
        return error.readings
    return ()


def _in_speech(text: str, context: Context) -> list[Completion]:
    """Any word of plain speech may be a name, a spell, a condition or a damage type."""
    before, space, last = text.rpartition(" ")
    if not space or len(last) < _SHORTEST or not last.isalpha():
        return []
    from hordekeeper.language.talk.finding.lexicon import common_words  # short commands never wait for this

    if common_words().senses_of(last.lower()):
        return []
    kinds = (VOCABULARIES[kind].terms(context, "") for kind in ("WHO", "CONDITION", "TYPE", "SPELL"))
    fitting = [term for terms in kinds for term in _continuing(last, list(terms))]
    if any(key(term.spelling) == key(last) for term in fitting):
        return []
    return [Completion(term.spelling, f"{before} {term.spelling} ") for term in fitting]


def _in_a_command(text: str, context: Context) -> list[Completion]:
    places: list[tuple[int, list[Term]]] = []
    reader = None
    with suppress(HordeError):
        context, start = read_prefix(text, context)
        prefixes = [Term(f"{term.spelling}:") for term in context.combatant_terms() if not start]
        places.append((start, opening_terms(context) + prefixes))
        if start < len(text):
            command, verb, start = read_verb(text, start, context)
            reader = Reader(command, context, text, start)
            reader.read(verb)
    for start, expected in reader.trail if reader else ():
        with suppress(HordeError):
            monsters = context.catalogue.terms(context.fight.edition) if "MONSTER" in expected else []
            places.append((start, (reader.terms(expected) if reader else []) + monsters))
    found: dict[str, str] = {}
    for start, terms in places:
        for term in _continuing(text[start:], terms) if start < len(text) or text.endswith(" ") else ():
            word = f'"{term.spelling}"' if "," in term.spelling else term.spelling
            found.setdefault(f"{text[:start]}{word} ", term.spelling)
    if {line.lower().strip() for line in found} == {text.lower().strip()}:  # nothing is left to add
        return []
    return [Completion(word, line) for line, word in found.items() if line.lower() != text.lower()]


def _continuing(rest: str, terms: list[Term]) -> list[Term]:
    """The terms that the rest of the line could grow into, the likeliest first."""
    if not rest:
        return sorted(terms, key=lambda term: term.kind not in ("WHO", "HORDE", "WEAPON", "ACTION"))
    words = rest.lstrip('"').split()
    if "," in rest or not words:
        return []
    first = key(words[0])
    likely = (term for term in terms if any(first in key(name) for name in (term.spelling, *term.also)))
    fits = [(best(words, [term], whole=True).fit, term) for term in likely]
    if rest.endswith(" "):  # the words so far are finished, so only a longer name can follow from them
        fits = [(fit, term) for fit, term in fits if fit == Fit.PREFIX and len(term.spelling.split()) > len(words)]
    return [term for fit, term in sorted(fits, key=lambda pair: (-pair[0], len(pair[1].spelling))) if fit]
