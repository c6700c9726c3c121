"""Naming one of a group, as in `ogre 2`, and naming several leaders at once, as in `ogres`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hordekeeper.fight.model.combatants import Character, Combatant, Monster
from hordekeeper.language.context import Context, Named
from hordekeeper.language.matching import Term, best
from hordekeeper.language.parsing.nodes import ParseNode, Word
from hordekeeper.language.plurals import singular

_NUMBERED = re.compile(r'([^\d\s,":#][^\d,":#]{0,60}?)( ?)([0-9]{1,3})(?=$|[\s:]|,(?![0-9]))')


class Numbered(NamedTuple):
    named: Named
    end: int


def numbered_at(context: Context, text: str, start: int) -> Numbered | None:
    """A singular name and then the number of one of that kind."""
    if not (found := _NUMBERED.match(text, start)):
        return None
    words, number = found[1].split(), int(found[3])
    candidates = [term.value for term in best(words, context.combatant_terms(), whole=True).terms]
    ones = [named.one for named in candidates if not named.others]
    if not ones or len({_kind(one) for one in ones}) > 1:
        return None
    first = ones[0]
    if isinstance(first, Character) or not best(words, [Term(singular(_kind(first)))], whole=True).terms:
        return None
    if isinstance(first, Monster):
        leaders = [one for one in context.fight.monsters if one.name == f"{_kind(first)}#{number}"]
        if number == 1 and len(context.fight.of_a_kind(first)) > 1:
            leaders += [one for one in ones if one.name == _kind(first)]  # the first to join has no number
        return Numbered(Named(leaders[0]), found.end()) if leaders else None
    highest = max([first.peak, *(member.number for member in first.members or ())])
    if first.members is None or not 0 < number <= highest:
        return None
    return Numbered(Named(first, number), found.end())


def _kind(one: Combatant) -> str:
    return one.name.partition("#")[0]


def one_by_one(node: ParseNode, *, takes_lists: bool) -> list[ParseNode]:
    """Spell out each plural. A command that takes no list of names is said once for each leader."""
    children: list[Word | ParseNode] = []
    for child in node.children:
        if isinstance(child, Word):
            children.append(child)
        else:
            children += one_by_one(child, takes_lists=False)
    nodes: list[list[Word | ParseNode]] = [[]]
    for child in children:
        leaders = _leaders(child)
        spelled_out: Sequence[Word | ParseNode] = leaders if leaders else [child]
        if leaders and not takes_lists and len(nodes) == 1:
            nodes = [[*nodes[0], leader] for leader in leaders]
        else:
            nodes = [[*so_far, *spelled_out] for so_far in nodes]
    return [node._replace(children=each) for each in nodes]


def _leaders(child: Word | ParseNode) -> list[Word]:
    if not isinstance(child, Word) or not isinstance(child.value, Named) or not child.value.others:
        return []
    return [Word(child.kind, one.name, Named(one)) for one in (child.value.one, *child.value.others)]
