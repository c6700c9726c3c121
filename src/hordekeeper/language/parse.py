"""From the text of a command to what it asks for."""

import re
from dataclasses import replace
from typing import NamedTuple

from hordekeeper.errors import AmbiguousError, MalformedError
from hordekeeper.fight.combatants import Horde, Monster
from hordekeeper.fight.house_rules import Focus
from hordekeeper.fight.step import Action
from hordekeeper.language.ahead import Ahead
from hordekeeper.language.commands import VERBS
from hordekeeper.language.commands.areas import spell, use
from hordekeeper.language.commands.damage import damage
from hordekeeper.language.grammar import Command
from hordekeeper.language.matching import Fit, Match, Term, best, did_you_mean
from hordekeeper.language.reader import Reader
from hordekeeper.language.requests import Request
from hordekeeper.language.scene import Scene
from hordekeeper.language.terminals import FIGURES, VOCABULARIES
from hordekeeper.language.text import clean
from hordekeeper.rules import limits

_PREFIX = re.compile(r'\s*(?:"([^"]+)"|([^:"]+?))\s*:\s*')
_GLUED = re.compile(r"(?<= )(dc|ac|hp)(?=[0-9]+\b)", re.IGNORECASE)
_VERBLESS = {"TYPE": damage, "SPELL": spell, "ACTION": use}


class Parsed(NamedTuple):
    intent: Action | Request
    text: str
    """As typed, but tidied."""
    spelling: str
    """With every word in full."""


def parse(text: str, scene: Scene) -> Parsed:
    limits.COMMAND.check(len(text))
    text = _GLUED.sub(r"\1 ", clean(text))
    scene, start = read_prefix(text, scene)
    subject = scene.subject
    focus = subject.id if isinstance(subject, Horde) and not subject.ally else None
    if start == len(text):
        if focus is None:
            raise MalformedError("Say a command, such as `12`, `attack` or `help`.")
        return Parsed(Focus(focus), text, text)
    command, verb, start = read_verb(text, start, scene)
    if subject and not command.takes_prefix:
        raise MalformedError(f"`{verb}` is not about one combatant. Leave out “{subject.name}:”.")
    said = Reader(command, scene, text, start).read(verb)
    intent = command.build(said, scene)
    if focus is not None and not isinstance(intent, Request):
        intent = Focus(focus, intent)
    return Parsed(intent, text, " ".join(filter(None, [f"{subject.name}:" if subject else "", verb, said.spelling])))


def read_prefix(text: str, scene: Scene) -> tuple[Scene, int]:
    """Take `kobolds:` off the front. A colon further on, in a name, is left alone."""
    if not (prefix := _PREFIX.match(text)):
        return scene, 0
    name, terms = prefix[1] or prefix[2], scene.combatant_terms()
    if (match := best(name.split(), terms, whole=True)).terms:
        return replace(scene, subject=match.only(name).value.one), prefix.end()
    if len(name.split()) > 1 and any(name.lower().split()[0] == verb.spelling for verb in VERBS):
        return scene, 0
    raise MalformedError(f"Nobody in the fight is called “{name}”.{did_you_mean(name, terms)}")


def opening_terms(scene: Scene) -> list[Term]:
    """All that a command can begin with, but for a number."""
    verbless = [term._replace(kind=kind) for kind in _VERBLESS for term in VOCABULARIES[kind].terms(scene, "")]
    return VERBS + verbless


def read_verb(text: str, start: int, scene: Scene) -> tuple[Command, str, int]:
    """Return the command, its verb, and where its own grammar takes over."""
    if FIGURES["AMOUNT"].pattern.match(text, start):
        return damage, "", start
    ahead, terms = Ahead.at(text, start), opening_terms(scene)
    match = _likeliest(ahead, terms, scene)
    if not match.terms:
        raise _unknown(text[start:], ahead, terms, scene)
    term = match.only(ahead.typed(match.words))
    if match.fit <= Fit.PREFIX:
        _refuse_a_name(ahead, match, scene)
    if term.kind in _VERBLESS:
        return _VERBLESS[term.kind], "", start
    return term.value, term.spelling, ahead.ends[match.words - 1]


def _likeliest(ahead: Ahead, terms: list[Term], scene: Scene) -> Match:
    """Settle ties between kinds of opening word. A tie within a kind is left to be refused."""
    match = ahead.match(terms)
    kinds = {term.kind for term in match.terms}
    # A monster's own action beats a spell of a like name only while that monster is the one acting.
    if kinds <= {"SPELL", "ACTION"} and (scene.subject or isinstance(scene.fight.acting, Monster)):
        own = ahead.match(term for term in terms if term.kind == "ACTION")
        if own.words >= match.words:
            return own
    # `light 12` is lightning damage, not a lightning bolt.
    beats_spells = "TYPE" in kinds or ("VERB" in kinds and match.fit > Fit.PREFIX)
    outranked = {"SPELL", "ACTION"} if beats_spells else {"ACTION"}
    return match._replace(terms=[term for term in match.terms if term.kind not in outranked] or match.terms)


def _refuse_a_name(ahead: Ahead, cut: Match, scene: Scene) -> None:
    """`thorn 5` must not cast wall of thorns while Thorn is in the fight, nor `swarm 5` a meteor swarm at the rats."""
    named, meant = ahead.match(scene.combatant_terms()), cut.terms[0]
    if named.words >= cut.words and (named.fit > Fit.PREFIX or meant.kind == "SPELL"):
        name = named.terms[0].spelling
        raise AmbiguousError(
            f"“{ahead.typed(cut.words)}” could be {name} or {meant.spelling}. "
            f"Say `hit {name} 12` for the one, or `{meant.spelling}` in full."
        )


def _unknown(text: str, ahead: Ahead, terms: list[Term], scene: Scene) -> MalformedError:
    first = text.split()[0]
    if re.match(r"[+-]?[0-9]", first):
        return MalformedError(f"“{first}” is not damage. Two hits are `9 11`, dice are `2d6+3`, and `heal` heals.")
    if (named := ahead.match(scene.combatant_terms())).fit > Fit.PREFIX:
        name = named.terms[0].spelling
        return MalformedError(f"Begin with what happens, as in `hit {name} 12`, or use a colon: `{name}: attack`.")
    hint = did_you_mean(first, terms) or did_you_mean(ahead.typed(2), terms)
    fallback = " Say `help` for the commands, or `area large 28` for any spell."
    return MalformedError(f"“{first}” is not a command.{hint or fallback}")
