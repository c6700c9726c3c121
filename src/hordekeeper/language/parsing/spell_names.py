"""The spells and the monsters' actions that a command can name."""

from contextlib import suppress

from hordekeeper.errors import HordeError
from hordekeeper.language.catalogue import spell_terms
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Term


def action_terms(context: Context, text: str) -> list[Term]:
    with suppress(HordeError):
        actions = {action.name: action for action in context.attacker().block.save_actions}
        return [Term(name, action) for name, action in actions.items()]
    return []


def castable_terms(context: Context, text: str) -> list[Term]:
    return spell_terms(context.fight.edition)
