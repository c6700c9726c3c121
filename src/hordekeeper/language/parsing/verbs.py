"""Which command a line opens with."""

import re

from hordekeeper.errors import AmbiguousError, MalformedError
from hordekeeper.fight.model.combatants import Monster
from hordekeeper.language.commands import VERBS
from hordekeeper.language.commands.areas import spell, use
from hordekeeper.language.commands.damage import damage
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Fit, Match, Term, did_you_mean
from hordekeeper.language.parsing.grammar import Command
from hordekeeper.language.parsing.lookahead import Lookahead
from hordekeeper.language.parsing.terminals import FIGURES, VOCABULARIES

_VERBLESS = {"TYPE": damage, "SPELL": spell, "ACTION": use}


def opening_terms(context: Context) -> list[Term]:
    """All that a command can begin with, but for a number."""
    verbless = [term._replace(kind=kind) for kind in _VERBLESS for term in VOCABULARIES[kind].terms(context, "")]
    return VERBS + verbless


def read_verb(text: str, start: int, context: Context) -> tuple[Command, str, int]:
    """Return the command, its verb, and where its own grammar takes over."""
    if FIGURES["AMOUNT"].pattern.match(text, start):
        return damage, "", start
    lookahead, terms = Lookahead.at(text, start), opening_terms(context)
    match = _likeliest(lookahead, terms, context)
    if not match.terms:
        raise _unknown(text[start:], lookahead, terms, context)
    term = match.only(lookahead.typed(match.words))
    if match.fit <= Fit.PREFIX:
        _refuse_a_name(lookahead, match, context)
    if term.kind in _VERBLESS:
        return _VERBLESS[term.kind], "", start
    return term.value, term.spelling, lookahead.ends[match.words - 1]


def _likeliest(lookahead: Lookahead, terms: list[Term], context: Context) -> Match:
    """Settle ties between kinds of opening word. A tie within a kind is left to be refused."""
    match = lookahead.match(terms)
    kinds = {term.kind for term in match.terms}
    # A monster's own action beats a spell of a like name only while that monster is the one acting.
    if kinds <= {"SPELL", "ACTION"} and (context.subject or isinstance(context.fight.acting, Monster)):
        own = lookahead.match(term for term in terms if term.kind == "ACTION")
        if own.words >= match.words:
            return own
    # `light 12` is lightning damage, not a lightning bolt.
    beats_spells = "TYPE" in kinds or ("VERB" in kinds and match.fit > Fit.PREFIX)
    outranked = {"SPELL", "ACTION"} if beats_spells else {"ACTION"}
    return match._replace(terms=[term for term in match.terms if term.kind not in outranked] or match.terms)


def _refuse_a_name(lookahead: Lookahead, cut: Match, context: Context) -> None:
    """`thorn 5` must not cast wall of thorns while Thorn is in the fight, nor `swarm 5` a meteor swarm at the rats."""
    named, meant = lookahead.match(context.combatant_terms()), cut.terms[0]
    if named.words >= cut.words and (named.fit > Fit.PREFIX or meant.kind == "SPELL"):
        name = named.terms[0].spelling
        raise AmbiguousError(
            f"“{lookahead.typed(cut.words)}” could be {name} or {meant.spelling}. "
            f"Say `hit {name} 12` for the one, or `{meant.spelling}` in full."
        )


def _unknown(text: str, lookahead: Lookahead, terms: list[Term], context: Context) -> MalformedError:
    first = text.split()[0]
    if re.match(r"[+-]?[0-9]", first):
        return MalformedError(f"“{first}” is not damage. Two hits are `9 11`, dice are `2d6+3`, and `heal` heals.")
    if (named := lookahead.match(context.combatant_terms())).fit > Fit.PREFIX:
        name = named.terms[0].spelling
        return MalformedError(f"Begin with what happens, as in `hit {name} 12`, or use a colon: `{name}: attack`.")
    hint = did_you_mean(first, terms) or did_you_mean(lookahead.typed(2), terms)
    fallback = " Say `help` for the commands, or `area large 28` for any spell."
    return MalformedError(f"“{first}” is not a command.{hint or fallback}")
