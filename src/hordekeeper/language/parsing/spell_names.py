"""The spells and the monsters' features that a command can name."""

from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.reminders import features_of
from hordekeeper.errors import HordeError
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.language.catalogue import spell_terms
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Term
from hordekeeper.rules.vocabulary import EDITIONS, Edition


def area_terms(context: Context, text: str) -> list[Term]:
    return spell_terms(context.fight.edition)


def castable_terms(context: Context, text: str) -> list[Term]:
    """Every SRD spell, and any other that a monster here knows. Area spells win ties, so `fireb` is Fireball."""
    edition = context.fight.edition
    terms = _srd_terms(edition)
    lists = [one.block.spellcasting.spells for one in context.fight.npcs if one.block.spellcasting]
    unlisted = {known.name.lower(): known.name for spells in lists for known in spells}
    own = [Term(word, (edition, name), minor=True) for word, name in unlisted.items() if word not in terms]
    return [*terms.values(), *own]


@cache
def _srd_terms(edition: Edition) -> dict[str, Term]:
    """By spelling. The fight's own edition comes last, so that it has the last word."""
    areas = {term.spelling for term in spell_terms(edition)}
    return {
        name.lower(): Term(name.lower(), (source, name), kind="SPELL", minor=name.lower() not in areas)
        for source in sorted(EDITIONS, key=lambda source: source == edition)
        for name in bundled.spells(source)
    }


def own_action_terms(context: Context, text: str = "") -> list[Term]:
    """The features of whoever would attack. Those that call for a save win ties, so `breath` needs no more."""
    with suppress(HordeError):
        return _feature_terms(context.attacker())
    return []


def action_terms(context: Context, text: str) -> list[Term]:
    """Without a name before it, `use` can mean any monster's feature."""
    others = [] if context.prefix else [term for one in context.fight.npcs for term in _feature_terms(one)]
    terms = [*(replace(term, minor=True) for term in others), *own_action_terms(context)]
    return list({term.spelling: term for term in terms}.values())


def _feature_terms(one: Horde | Monster) -> list[Term]:
    saves = {action.name for action in one.block.save_actions}
    names = dict.fromkeys([*(feature.name for feature in features_of(one.block)), *saves])
    return [Term(name, name, minor=name not in saves) for name in names]
