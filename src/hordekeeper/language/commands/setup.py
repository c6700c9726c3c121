"""Choosing the rules, and filling the fight."""

from hordekeeper.fight.actions.counts import Delete
from hordekeeper.fight.actions.fields import SetFields, SetMemberHp
from hordekeeper.fight.actions.party import AddCharacters, Rest, ShortRest
from hordekeeper.fight.actions.roster import AddHorde, AddMonsters
from hordekeeper.fight.actions.settings import ChooseRules, SetEdition, SetFront, SetOwnFront, SetReach, SetRule
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.fields import read_fields, read_new_monsters
from hordekeeper.language.commands.phrases import distinct, whole
from hordekeeper.language.context import Context, Named
from hordekeeper.language.parsing.grammar import command, field_rules
from hordekeeper.language.parsing.kinds import COUNT, EDITION, NAME, NUMBER, RULES, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.requests import Ask
from hordekeeper.rules.settings import CHOICES

_SETTINGS = " | ".join(f'"{name}" "{value}"' for name, values in CHOICES.items() for value in values)


@command(
    "add",
    'COUNT? MONSTER (figures | "ally" | "leaders" | "homebrew" | "hidden" | "pooled")*',
    "add 60 skeletons",
    "add 60 skeletons hp 20",
    "add 12 guards ally",
    "add 40 bog things hp 10 ac 12 attack +4 1d6+2 piercing x2",
    "add wight",
    "add 4 ghouls leaders hidden",
    "add Grukk hp 70 ac 16",
    "add warlord cr 5",
    "add 30 villagers bystander",
)
def add(node: ParseNode, context: Context) -> Action:
    """Add a horde; without a number, or with `leaders`, monsters that are tracked normally. A name that the
    bestiary lacks is homebrew if it comes with `hp` or `cr`, and `homebrew` forces that. Eight or fewer are
    individuals unless you say `pooled`."""
    count = node.get(COUNT)
    if count is None or node.has("leaders"):
        return AddMonsters(read_new_monsters(node, context, horde=False), 1 if count is None else count)
    return AddHorde(read_new_monsters(node, context, horde=True), count)


@command(
    "pc",
    'NAME figures? | NAME ("," NAME)+',
    "pc Ana hp 44 ac 18",
    "pc Bo, Cy, Di",
    "pc Bram hp 55 ac 15 level 5 reduce 3 attack +7 1d8+4 slashing x2",
    "pc Mira hp 32 ac 12 dc 15 resist fire casts fireball x2",
    "pc Cy level 5 wizard",
    short="character",
    figures=field_rules(characters=True)["figures"],
)
def pc(node: ParseNode, context: Context) -> Action:
    """Add a character, or update one. Only the name is needed. A level and a class fill in the rest, and
    `attack` and `casts` feed the forecast."""
    figures = node.phrase("figures")
    if figures:
        return AddCharacters((node.required(NAME),), read_fields([figures]), figures.spelling)
    return AddCharacters(tuple(node.all(NAME)))


@command(
    "set",
    "WHO? figures",
    "set Ana ac 20",
    "set skeletons tally 4",
    "set skeletons count 45 dex +2 immune poison",
    "set Ana hp 30 max 44",
    "set wight name Morvath legendary 3 lair",
    figures=field_rules(characters=True)["figures"],
    prefix=True,
)
def set_(node: ParseNode, context: Context) -> Action:
    """Correct any figure that `add` or `pc` takes, or a horde's `count` or `tally`. `hp` is what a creature has
    now, and `max` its maximum."""
    named = node.get(WHO) or context.prefix or Named(context.concerned())
    values = read_fields(node.phrases("figures"))
    hp = values.get("hp")
    if isinstance(named.one, Horde) and named.member and len(values) == 1 and isinstance(hp, int):
        return SetMemberHp(named.one, named.member, hp)
    return SetFields(whole(named).id, values, node.required_phrase("figures").spelling)


@command("delete", "WHO", "delete wight")
def delete(node: ParseNode, context: Context) -> Action:
    """Take a combatant out of the fight altogether."""
    return Delete(whole(node.required(WHO)).id)


@command("front", '_names | "off"', "front Bram, Ana", "skeletons: front guards", "front off", prefix=True)
def front(node: ParseNode, context: Context) -> Action:
    """Name who holds the line. While any of them stands, the horde attacks only them. After a horde's name,
    it is that horde's own front."""
    if context.subject:
        return SetOwnFront(context.npc().id, distinct(node.all(WHO)))
    return SetFront(distinct(node.all(WHO)))


@command("reach", 'NUMBER | "off"', "reach 6", "reach off")
def reach(node: ParseNode, context: Context) -> Action:
    """Cap the melee attackers on each target, for a choke point."""
    return SetReach(node.get(NUMBER))


@command("edition", "EDITION", "edition 2014", "edition 2024")
def edition(node: ParseNode, context: Context) -> Action:
    """Choose which SRD later monsters and spells come from."""
    return SetEdition(node.required(EDITION))


@command("rules", "RULES?", "rules classic", "rules standard", "rules")
def rules(node: ParseNode, context: Context) -> Action | Ask:
    """Choose a set of horde rules, or list the settings in force."""
    return ChooseRules(node.required(RULES)) if node.has(RULES) else Ask("rules")


@command("rule", _SETTINGS, "rule hp 5", "rule rolls odds", "skeletons: rule pool off", prefix=True)
def rule(node: ParseNode, context: Context) -> Action:
    """Change one setting for the fight, or after a horde's name for that horde alone."""
    name, value = node.words()
    return SetRule(name.spelling, value.spelling, context.horde() if context.subject else None)


@command("long rest", "", "long rest", short="rest")
def rest(node: ParseNode, context: Context) -> Action:
    """Restore the party's hit points and end its effects."""
    return Rest()


@command("short rest", "", "short rest")
def short_rest(node: ParseNode, context: Context) -> Action:
    """End brief effects, and give back pact slots and Turn Undead. Enter hit dice with `heal`."""
    return ShortRest()
