"""Which command a line opens with."""

import re

from msgspec.structs import replace

from hordekeeper.errors import AmbiguousError, MalformedError
from hordekeeper.fight.model.combatants import Monster
from hordekeeper.fight.model.uses import LEGENDARY_RESISTANCE
from hordekeeper.language.commands import VERBS
from hordekeeper.language.commands.areas import spell
from hordekeeper.language.commands.damage import damage
from hordekeeper.language.commands.monsters import use
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Fit, Match, Term, did_you_mean
from hordekeeper.language.parsing.grammar import Command
from hordekeeper.language.parsing.lookahead import Lookahead
from hordekeeper.language.parsing.spell_names import castable_terms, own_action_terms
from hordekeeper.language.parsing.terminals import FIGURES, VOCABULARIES

_VERBLESS = {"TYPE": damage, "SPELL": spell, "ACTION": use}
_RARE_VERBS = {
    "chat", "end", "event", "goal", "keep", "legendary", "morale", "note", "party", "recharge", "rider", "round",
    "save", "trash", "uses",
}  # fmt: skip
"""They lose ties between prefixes, so that `k 2` kills two."""


def opening_terms(context: Context) -> list[Term]:
    """All that a command can begin with, but for a number."""
    verbless = {
        "TYPE": VOCABULARIES["TYPE"].terms(context, ""),
        "SPELL": castable_terms(context, ""),
        "ACTION": [term for term in own_action_terms(context) if term.value != LEGENDARY_RESISTANCE],
    }
    return VERBS + [term if term.kind else replace(term, kind=kind) for kind in verbless for term in verbless[kind]]


def read_verb(text: str, start: int, context: Context) -> tuple[Command, str, int]:
    """Return the command, its verb, and where its own grammar takes over."""
    if FIGURES["AMOUNT"].pattern.match(text, start):
        return damage, "", start
    lookahead, terms = Lookahead.at(text, start), opening_terms(context)
    match = _likeliest(lookahead, terms, context)
    if not match.terms:
        raise _unknown(text[start:], lookahead, terms, context)
    is_loose_spell = match.fit == Fit.LATER_WORD and match.terms[0].kind == "SPELL"
    if is_loose_spell and _is_a_save_action(lookahead, match.words, context):
        return use, "", start
    term = match.only(lookahead.typed(match.words))
    if match.fit <= Fit.PREFIX:
        _refuse_a_name(lookahead, match, context)
    if term.kind in _VERBLESS:
        return _VERBLESS[term.kind], "", start
    return term.value, term.spelling, lookahead.ends[match.words - 1]


def _is_a_save_action(lookahead: Lookahead, words: int, context: Context) -> bool:
    """While a dragon is in the fight, `breath Ana` is never the spell Dragon's Breath."""
    names = [Term(action.name) for one in context.fight.npcs for action in one.block.save_actions]
    return not context.prefix and lookahead.match(names).words >= words


def _likeliest(lookahead: Lookahead, terms: list[Term], context: Context) -> Match:
    """Spells that are no areas, and most features, are so many that they need a better fit than the other words."""
    usual = _likeliest_usual(lookahead, [term for term in terms if not term.minor], context)
    minor = lookahead.match(term for term in terms if term.minor)
    if not minor.terms or lookahead.match(context.combatant_terms())[1:] >= minor[1:]:
        return usual
    actions = [term for term in minor.terms if term.kind == "ACTION"]
    minor = minor._replace(terms=actions or minor.terms)
    if not usual.terms:
        return minor if actions or minor.fit >= Fit.PREFIX else usual
    kinds, whole = {term.kind for term in usual.terms}, minor.fit > Fit.PREFIX
    if "VERB" in kinds and usual.fit > Fit.PREFIX:  # `heal w 5` is no Healing Word
        return minor if whole and minor.words > usual.words else usual
    if minor.words == usual.words:
        return minor if whole and usual.fit <= Fit.PREFIX and "TYPE" not in kinds else usual
    return minor if minor.words > usual.words else usual


def _likeliest_usual(lookahead: Lookahead, terms: list[Term], context: Context) -> Match:
    """Settle ties between kinds of opening word. A tie within a kind is left to be refused."""
    match = lookahead.match(replace(term, minor=True) if term.spelling in _RARE_VERBS else term for term in terms)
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
    if named.terms and named.words >= cut.words and (named.fit > Fit.PREFIX or meant.kind == "SPELL"):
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
    usual = [term for term in terms if not term.minor]
    hint = did_you_mean(first, usual) or did_you_mean(lookahead.typed(2), terms)
    fallback = " Say `help` for the commands, or `area large 28` for any spell."
    return MalformedError(f"“{first}” is not a command.{hint or fallback}")
