"""Changing a horde's numbers, and parting it."""

from hordekeeper.errors import IllegalError, MalformedError, MissingFigureError
from hordekeeper.fight.actions.counts import Kill, Reinforce, Remove, Return
from hordekeeper.fight.actions.detachments import Detach, Merge
from hordekeeper.fight.actions.settings import Split
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import credited, distinct, read_roll_options, read_weapon
from hordekeeper.language.context import Context, Named
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import CONDITION, COUNT, HORDE, NAME, WHO
from hordekeeper.language.parsing.nodes import ParseNode

_SOME = '(COUNT | "all" | WHO)*'


def _named(node: ParseNode, context: Context) -> Named:
    return node.get(WHO) or context.prefix or Named(context.concerned())


def _how_many(node: ParseNode, named: Named) -> int:
    count, one = node.get(COUNT), named.one
    if not isinstance(one, Horde) or named.member is not None:
        if count not in (None, 1):
            raise MalformedError(f"{one.name} is one creature, so it takes no number.")
        return 1
    if count is None and not node.has("all"):
        raise MissingFigureError(f"How many of {one.name}? Say `{node.verb} 3`, or `{node.verb} all`.")
    return one.count if count is None else count


@command("reinforce", "COUNT HORDE? | HORDE COUNT", "reinforce 50", prefix=True)
def reinforce(node: ParseNode, context: Context) -> Action:
    """Add to the horde. The tally stays."""
    return Reinforce(context.horde(node.get(HORDE)), node.required(COUNT))


@command("kill", f"{_SOME} by?", "kill 3", "kill wight", "kill 2 by Ana", prefix=True)
def kill(node: ParseNode, context: Context) -> Action:
    """Slay outright. The tally stays."""
    named, by = _named(node, context), credited(node)
    return Kill(named.one, _how_many(node, named), named.member, by.id if by else None)


@command("remove", _SOME, "remove 3", "remove all", "remove wight", prefix=True)
def remove(node: ParseNode, context: Context) -> Action:
    """Take monsters out of play alive: fled, asleep or turned."""
    named = _named(node, context)
    return Remove(context.npc(named), _how_many(node, named), named.member)


@command("return", _SOME, "return 3", "return", prefix=True)
def return_(node: ParseNode, context: Context) -> Action:
    """Bring the removed back, all of them unless you give a number."""
    distinct(node.all(WHO))
    return Return(context.npc(node.get(WHO)), node.get(COUNT))


@command("split", "HORDE?", "split", prefix=True)
def split(node: ParseNode, context: Context) -> Action:
    """Go back to individuals: own hit points and rolled dice. Then `hit skeleton#3 12` picks one."""
    return Split(context.horde(node.get(HORDE)))


@command(
    "detach",
    'COUNT ("as" NAME | wielding | CONDITION | "adv" | "dis")*',
    "detach 12 as archers with shortbow",
    "detach 6 prone",
    "detach 10 as flankers adv",
    prefix=True,
)
def detach(node: ParseNode, context: Context) -> Action:
    """Set part of the horde apart, with its own attack or condition. It acts on the horde's turn, by name:
    `archers: attack`."""
    horde, wielding = context.horde(), node.phrase("wielding")
    effects = tuple(map(Effect, dict.fromkeys([*node.all(CONDITION), *read_roll_options(node).modes])))
    return Detach(horde, node.required(COUNT), node.get(NAME), effects, wielding and read_weapon(wielding, horde))


@command("merge", "_names?", "merge archers", "merge", prefix=True)
def merge(node: ParseNode, context: Context) -> Action:
    """Bring detachments back into their horde, all of them unless you name some."""
    if node.has(WHO):
        return Merge(distinct(node.all(WHO)))
    horde = context.horde()
    if (
        parts := [horde]
        if context.subject and horde.parent
        else context.fight.with_detachments(context.fight.turn_of(horde.id))[1:]
    ):
        return Merge(tuple(part.id for part in parts))
    raise IllegalError(f"Nothing is detached from {horde.name}.")
