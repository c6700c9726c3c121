"""Reading typed fields, and the monsters that they describe."""

import re
from typing import Literal

from msgspec.structs import replace

from hordekeeper.bestiary import bundled, heroes, quick
from hordekeeper.bestiary.statblock import Attack, StatBlock
from hordekeeper.errors import AmbiguousError, MalformedError
from hordekeeper.fight.actions.roster import NewMonsters
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Casting, Horde, Monster
from hordekeeper.fight.model.fields import FIELDS, Values, with_fields
from hordekeeper.fight.model.naming import checked
from hordekeeper.language.commands.phrases import listed_spell, read_damage, times, with_damage
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Fit, did_you_mean
from hordekeeper.language.parsing.grammar import FIELD_TERMINALS
from hordekeeper.language.parsing.kinds import ABILITY, CONDITION, COUNT, MONSTER, SIGNED, SPELL, TYPE
from hordekeeper.language.parsing.nodes import ParseNode, joined
from hordekeeper.language.plurals import plural, singular
from hordekeeper.rules import limits
from hordekeeper.rules.defences import Defence
from hordekeeper.rules.vocabulary import Edition

# Folk whom every GM names, and the SRD knows by another word.
_COMMONERS = ("villager", "peasant", "townsfolk", "civilian", "refugee")


def read_fields(phrases: list[ParseNode]) -> dict[str, object]:
    node = joined(phrases)
    values: dict[str, object] = {}
    for keyword, field in FIELDS.items():
        if field.input in FIELD_TERMINALS and node.has(keyword):
            values[keyword] = node.after(keyword, FIELD_TERMINALS[field.input])
    for flag in node.phrases("flag"):
        values[flag.children[0].kind] = not flag.has("off")
    if class_name := node.choice(*heroes.CLASSES):
        values["class"] = class_name
    if weapon := node.phrase("weapon"):
        damage = read_damage(weapon.required_phrase("hit"))
        attack = Attack("Attack", weapon.required(SIGNED), damage, "ranged" if weapon.has("ranged") else "melee")
        values["attack"] = attack, limits.ATTACKS.check(times(weapon) or 1)
    if casts := node.phrase("casts"):
        values["casts"] = tuple(map(_casting, casts.phrases("casting")))
    if saves := node.phrases("save"):
        values["saves"] = {save.required(ABILITY): save.required(SIGNED) for save in saves}
    return values | _defences(node.phrases("defence"))


def _defences(phrases: list[ParseNode]) -> dict[str, object]:
    found: dict[str, tuple[Defence, ...]] = {}
    conditions: dict[str, object] = {}
    for phrase in phrases:
        keyword, types = phrase.children[0].kind, tuple(phrase.all(TYPE))
        if phrase.has(CONDITION) and keyword != "immune":
            raise MalformedError(f"“{keyword}” takes damage types. A creature can only be immune to a condition.")
        if phrase.has(CONDITION) or (keyword == "immune" and phrase.has("none")):
            conditions["condition immunity"] = tuple(phrase.all(CONDITION))
        if phrase.has("none"):
            found[keyword] = ()
        elif types:
            defence = Defence(types, unless=("magic",) if phrase.has("nonmagical") else ())
            found[keyword] = (*found.get(keyword, ()), defence)
    return {**found, **conditions}


def _casting(node: ParseNode) -> Casting:
    spell = listed_spell(node.required(SPELL))
    if hit := node.phrase("hit"):
        spell = with_damage(spell, read_damage(hit))
    return Casting(spell, times(node) or 1)


def read_new_monsters(node: ParseNode, context: Context, *, horde: bool) -> NewMonsters:
    typed, values = checked(node.required(MONSTER)), read_fields(node.phrases("figures"))
    if early := [keyword for keyword in values if not FIELDS[keyword].on_adding]:
        raise MalformedError(f"Add the monster first, then `set` its “{early[0]}”.")
    kind = None if node.has("homebrew") else _listed(typed, values, context, horde=horde)
    kind = kind or _made_up(typed, values, node, context, horde=horde)
    block = _with_values(kind.block, values, horde=horde)
    ally = node.has("ally") or bool(values.get("bystander"))
    initiative = values.get("init")
    return replace(
        kind,
        block=block,
        ally=ally,
        hidden=node.has("hidden"),
        initiative=initiative if isinstance(initiative, int) else None,
        bystander=bool(values.get("bystander", ally and _is_harmless(block))),
        individuals=(node.get(COUNT) or 1) <= members.FEW and not node.has("pooled"),
    )


def _listed(typed: str, values: Values, context: Context, *, horde: bool) -> NewMonsters | None:
    match = context.catalogue.find(re.sub(r"(?i)^an? ", "", typed), context.fight.edition)
    if not match.terms:
        return None
    try:
        term = match.only(typed)
    except AmbiguousError as doubt:
        raise AmbiguousError(f"{doubt} For a monster of your own, add `homebrew`.") from None
    name = plural(term.spelling) if horde else term.spelling
    guessed = match.fit == Fit.PREFIX and ("hp" in values or "cr" in values)
    block = context.catalogue.block(term.value)
    return NewMonsters(block, term.value.source, name, name.lower(), guessed_from=typed if guessed else None)


def _made_up(typed: str, values: Values, node: ParseNode, context: Context, *, horde: bool) -> NewMonsters:
    edition = context.fight.edition
    name = typed[0].upper() + typed[1:]
    one = singular(name) if node.has(COUNT) else name
    source: Edition | Literal["homebrew"] = "homebrew"
    if isinstance(rating := values.get("cr"), str):
        block = quick.from_challenge(one, rating)
    elif "hp" in values:
        block = StatBlock(one, 1)
    elif one.lower() in _COMMONERS:
        block, source = bundled.monsters(edition)["Commoner"], edition
    else:
        hint = "" if node.has("homebrew") else did_you_mean(typed, context.catalogue.terms(edition))
        raise MalformedError(
            f"The bestiary has no “{typed}”.{hint} For a monster of your own, add its hit points, as in `hp 10`, "
            "or its challenge rating, as in `cr 1/4`."
        )
    return NewMonsters(block, source, name if horde else one, typed)


def _with_values(block: StatBlock, values: Values, *, horde: bool) -> StatBlock:
    if horde:
        return with_fields(Horde(id=0, name=block.name, noun=block.name, block=block, count=0), values).block
    maximum = {"max": values["hp"]} if "hp" in values else {}
    return with_fields(Monster(id=0, name=block.name, block=block, hp=block.hp), {**maximum, **values}).block


def _is_harmless(block: StatBlock) -> bool:
    """An ally such as a gate or a commoner is a bystander unless the GM says otherwise."""
    return block.name == "Commoner" or not (block.attacks or block.save_actions or block.spellcasting)
