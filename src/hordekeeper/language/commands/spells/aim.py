"""Whom a spell or an action is aimed at, and which of its numbers are damage."""

from typing import NamedTuple

from hordekeeper.errors import IllegalError, MalformedError
from hordekeeper.fight.model.checks import require_some
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.fight.model.records import AreaTarget
from hordekeeper.language.commands import phrases
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.kinds import AMOUNT, WHO
from hordekeeper.language.parsing.nodes import ParseNode, Word

RULES = {
    "_option": """hit | TYPE | SIZE | TIMES | ABILITY | CONDITION | "dc" NUMBER | "at"? "level" NUMBER | _call | by
        | "heroic" | "nosave" | "negates" | "half" | "disable" | "destroy" | "save" "ends"? | "," """,
    "target": 'WHO (TIMES | "saved" | "failed")*',
    "_aim": '_option | target | "on" | "and" | "the" | "for" NUMBER ("rounds" | "minutes")?',
}


class Aim(NamedTuple):
    hits: list[ParseNode]
    targets: tuple[AreaTarget, ...]
    caught: int | None
    """How many are caught of a horde that has no count of its own."""
    adds: bool
    """Whether the targets are caught as well as the horde in focus, after `and`."""


def read_aim(node: ParseNode, context: Context, *, rolls: bool, darts: bool = False) -> Aim:
    """A number just before a name counts that horde, unless it must be the damage. `rolls` is whether there is any."""
    children = node.children
    hits: list[ParseNode] = []
    targets: list[AreaTarget] = []
    counts = [count] if (count := phrases.times(node)) else []
    leading = None
    for place, child in enumerate(children):
        following = children[place + 1] if place + 1 < len(children) else None
        if isinstance(child, Word):
            continue
        if child.kind == "hit":
            listing = bool(targets) or any(word.kind in ("on", "and") for word in children[:place])
            if listing or not rolls or (hits and not darts):
                leading = _count_before(child, following, context, darts=darts)
            if leading is None:
                hits.append(child)
        elif child.kind == "target":
            target = _target(child, leading, saves=_says_save(children[place + 1 : place + 3]))
            if target.caught and not darts and not _is_horde(child):
                counts += [] if leading else [target.caught]  # it can only have been meant for the horde
                target = AreaTarget(target.who, None, target.saved, target.member)
            targets.append(target)
            leading = None
    phrases.refs([child.required(WHO) for child in node.phrases("target")])
    openers = [child.kind for child in children if child.kind in ("on", "and", "target")]
    adds = openers[:1] == ["and"] and not node.has("on")
    if openers and not targets:
        raise MalformedError(f"Name someone after “{openers[0]}”, as in `on 8 zombies, wight`.")
    return Aim(hits, tuple(targets), counts[0] if counts else None, adds)


def _is_horde(target: ParseNode) -> bool:
    named = target.required(WHO)
    return isinstance(named.one, Horde) and named.member is None


def _count_before(hit: ParseNode, target: Word | ParseNode | None, context: Context, *, darts: bool) -> int | None:
    if not isinstance(target, ParseNode) or target.kind != "target" or len(list(hit.words())) > 1:
        return None
    amount, one = hit.required_phrase("part").required(AMOUNT), target.required(WHO).one
    if amount.pools or darts:
        return None
    leaders = [leader for leader in context.fight.of_a_kind(one) if leader.standing] if isinstance(one, Monster) else []
    return require_some(amount.bonus) if _is_horde(target) or amount.bonus == len(leaders) else None


def _says_save(words: list[Word | ParseNode]) -> bool:
    kinds = [word.kind for word in words]
    return kinds[:1] == ["save"] and "ends" not in kinds


def _target(node: ParseNode, leading: int | None, *, saves: bool) -> AreaTarget:
    named = node.required(WHO)
    result = node.choice("saved", "failed") or ("saved" if saves else None)
    if result and _is_horde(node):
        raise IllegalError(f"A horde's saves are counted, so it cannot be marked “{result}”. Try `heroic`.")
    if leading and phrases.times(node):
        raise MalformedError(f"Say how many of {named.one.name} once, not twice.")
    return AreaTarget(named.one.id, leading or phrases.times(node), result == "saved" if result else None, named.member)
