"""Everything that a clause can mean."""

from functools import cache, lru_cache
from importlib import import_module

from msgspec import Struct

from hordekeeper.language.context import Context
from hordekeeper.language.talk.clause import Clause
from hordekeeper.language.talk.meaning import Meaning, Reading, senses_in
from hordekeeper.language.talk.spans import Name, Spans, at, holds

_ACTS = ("hit", "deal", "attack", "shoot", "cast", "slay", "breath")


class Cues(Struct, frozen=True):
    """The senses that call for a module. Importing them all would slow `horde do`."""

    any_of: str
    unless: str = ""

    def are_among(self, senses: frozenset[str]) -> bool:
        return (not self.any_of or bool(senses & senses_in(self.any_of))) and self.unless not in senses


MODULES = {
    "damage": Cues("number"),
    "healing": Cues("heal, hp, plus, gain, spell name, temp, full, death save, stable"),
    "attacks": Cues("names, attack, shoot, only, blow", unless="damage"),
    "reactions": Cues("shield, uncanny"),
    "spells": Cues("spell name, spell"),
    "monsters": Cues("breath, action, legendary, legendary resistance, save, saved, failed, dc figure, stance"),
    "effects": Cues("effect, ends, up, free, stance"),
    "bonuses": Cues("figure, to hit, bonus, attack, save, gain, plus"),
    "counts": Cues("suffer loss, kill, down, flee, draw back, return"),
    "arrivals": Cues("arrive, again, plus, gain, monster, unknown"),
    "figures": Cues("number, dc figure, level figure, before, after", unless="damage"),
    "shares": Cues("spell name, means, heal"),
    "corrections": Cues("not, undo"),
    "areas": Cues("ability, dc figure, save, saved, failed, size, area"),
    "zones": Cues("lasting, area, zone"),
    "defences": Cues("defence"),
    "detachments": Cues("detach, merge"),
    "scenes": Cues("next, turn, end, hold out, goal, protect, front, init, question, round, round figure, show"),
    "plain": Cues(""),
}


@cache
def meanings_in(module: str) -> list[Meaning]:
    declared = vars(import_module(f"{__name__}.{module}"))
    return [value for value in (*declared.values(), *declared.get("TEMPLATES", ())) if isinstance(value, Meaning)]


def readings_of(spans: Spans, context: Context) -> list[Reading]:
    """The distinct readings of one clause. One that is sure puts those that are not out of the running."""
    if second_subject(spans):
        return []
    clause = Clause(spans, context)
    meanings = _meanings_for(clause.senses | {"damage"} if _implies_damage(clause) else clause.senses)
    found = list(dict.fromkeys(reading for meaning in meanings for reading in meaning.readings(clause)))
    return [reading for reading in found if reading.sure] or found


def _implies_damage(clause: Clause) -> bool:
    """The commonest line, "hits it for 9", tells of damage without the word."""
    has_an_amount = any(clause.before(number).means("for") for number in clause.numbers())
    return has_an_amount and clause.has("hit") and not clause.has("roll", "init")


@lru_cache(maxsize=1 << 10)
def _meanings_for(senses: frozenset[str]) -> list[Meaning]:
    modules = (module for module, cues in MODULES.items() if cues.are_among(senses))
    meanings = (meaning for module in modules for meaning in meanings_in(module))
    return [meaning for meaning in meanings if not any(map(senses.isdisjoint, meaning.needs))]


def second_subject(spans: Spans) -> int | None:
    """Its place. In "the orcs attack Ana and the guards attack the orcs", `Ana and the guards` is no list."""
    has_begun = False
    first = None
    for place, span in enumerate(spans):
        if isinstance(span, Name):
            is_new = has_begun and span.one.id != first
            if is_new and _acts(spans, place) and holds(spans[max(place - 4, 0) : place], "and", "stop", "but"):
                return place
            first = span.one.id if first is None else first
        elif has_begun and span.means("scenery") and at(spans, place + 1).reads("hits"):  # "..., the roof hits Bo"
            return place if at(spans, place - 1).means("and", "stop", "but") else None
        has_begun = has_begun or span.means(*_ACTS, "spell name", "action", "take", "effect")
    return None


def _acts(spans: Spans, place: int) -> bool:
    verb = at(spans, place + 1)
    if verb.is_present_tense and verb.means("colour", "blunder", "catch") and not verb.means("name", "number"):
        return not verb.means("blow", "get")  # "..., and Bo ducks"
    return verb.means(*_ACTS) and not (verb.is_participle or verb.is_ing_form or verb.means("type", "damage"))
