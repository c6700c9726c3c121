"""Reading typed figures, and the monsters that they describe."""

import re
from itertools import pairwise
from typing import Any

from hordekeeper.bestiary.statblock import Attack, StatBlock
from hordekeeper.errors import AmbiguousError, MalformedError
from hordekeeper.fight.actions.fields import Fields
from hordekeeper.fight.actions.roster import NewMonsters
from hordekeeper.fight.model.combatants import Casting, Horde, Monster
from hordekeeper.fight.model.naming import checked
from hordekeeper.language.commands.phrases import listed_spell, read_damage, times, with_damage
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Fit, did_you_mean
from hordekeeper.language.parsing.kinds import ABILITY, CONDITION, COUNT, MONSTER, SIGNED, SPELL, TYPE
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.plurals import plural, singular
from hordekeeper.rules import limits
from hordekeeper.rules.defences import Defence

_PLAIN = ("name", "hp", "max", "temp", "ac", "init", "level", "dc", "reduce", "cr", "type", "legendary", "count",
          "tally")  # fmt: skip
_NOT_AT_JOINING = ("name", "max", "temp", "count", "tally")


def read_fields(phrases: list[ParseNode]) -> Fields:
    node = ParseNode("figures", [child for phrase in phrases for child in phrase.children])
    given: dict[str, Any] = {
        keyword: next((b.value for a, b in pairwise(node.words()) if a.kind == keyword), None) for keyword in _PLAIN
    }
    if given["level"] is not None and not 1 <= given["level"] <= 20:
        raise MalformedError("A level is from 1 to 20.")
    if node.has("lair"):
        given["lair"] = not node.has("off")
    if weapon := node.phrase("weapon"):
        damage = read_damage(weapon.required_phrase("hit"))
        attack = Attack("Attack", weapon.required(SIGNED), damage, "ranged" if weapon.has("ranged") else "melee")
        given["attack"] = attack, limits.ATTACKS.check(times(weapon) or 1)
    for defence in node.phrases("defence"):
        kind, types = defence.children[0].kind, tuple(defence.all(TYPE))
        if defence.has(CONDITION) and kind != "immune":
            raise MalformedError(f"“{kind}” takes damage types. A creature can only be immune to a condition.")
        if defence.has(CONDITION) or (kind == "immune" and defence.has("none")):
            given["unaffected"] = tuple(defence.all(CONDITION))
        if types or defence.has("none"):
            against = Defence(types, unless=("magic",) if defence.has("nonmagical") else ())
            given[kind] = (*given.get(kind, ()), against) if types else ()
    if casts := node.phrase("casts"):
        given["casts"] = tuple(map(_casting, casts.phrases("casting")))
    return Fields(
        saves={save.required(ABILITY): save.required(SIGNED) for save in node.phrases("save")} or None, **given
    )


def _casting(node: ParseNode) -> Casting:
    spell = listed_spell(node.required(SPELL))
    return Casting(
        with_damage(spell, read_damage(node.required_phrase("hit"))) if node.has("hit") else spell, times(node) or 1
    )


def read_new_monsters(node: ParseNode, context: Context, *, horde: bool) -> NewMonsters:
    typed, figures = checked(node.required(MONSTER)), read_fields(node.phrases("figures"))
    figures.require_fit(Horde if horde else Monster)
    if early := [name for name in _NOT_AT_JOINING if getattr(figures, name) is not None]:
        raise MalformedError(f"Add the monster first, then `set` its “{early[0]}”.")
    edition, side = context.fight.edition, (node.has("ally"), node.has("hidden"), figures.init)
    match = context.catalogue.find(re.sub(r"(?i)^an? ", "", typed), edition)
    if match.terms and not node.has("homebrew"):
        try:
            term = match.only(typed)
        except AmbiguousError as doubt:
            raise AmbiguousError(f"{doubt} For a monster of your own, add `homebrew`.") from None
        block = figures.on_block(context.catalogue.block(term.value), figures.hp)
        name = plural(term.spelling) if horde else term.spelling
        guessed = typed if match.fit == Fit.PREFIX and figures.hp else None
        return NewMonsters(block, term.value.source, name, name.lower(), *side, guessed)
    if figures.hp is None:
        hint = "" if node.has("homebrew") else did_you_mean(typed, context.catalogue.terms(edition))
        raise MalformedError(
            f"The bestiary has no “{typed}”.{hint} For a monster of your own, add its hit points, as in `hp 10`."
        )
    name = typed[0].upper() + typed[1:]
    one = singular(name) if node.has(COUNT) else name
    return NewMonsters(
        figures.on_block(StatBlock(one, 1), figures.hp), "homebrew", name if horde else one, typed, *side
    )
