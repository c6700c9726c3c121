"""Volleys, their amendments, and plain saves."""

from msgspec.structs import replace

from hordekeeper.errors import AmbiguousError, IllegalError
from hordekeeper.fight.actions.amendments import Landed, RollInstead, Shield, UncannyDodge
from hordekeeper.fight.actions.attacks import MakeAttack
from hordekeeper.fight.model.combatants import Monster
from hordekeeper.fight.resolving.saves import MakeSaves
from hordekeeper.fight.resolving.targeting import AttackTarget
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import distinct, read_roll_options, read_weapon, whole
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import ABILITY, COUNT, NUMBER, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.rules.vocabulary import Ability


@command(
    "attack",
    '(COUNT | BONUS | _call | wielding | "ranged" | "," | "and" | "on" | "all" | aim)*',
    "attack",
    "attack 20 adv",
    "attack 20 up",
    "attack rolls 14 7",
    "attack Ana 6 adv, Bram 3",
    "attack with shortbow",
    "attack 12 +2 flat odds",
    "wight: attack Ana",
    short="atk a",
    prefix=True,
    aim="WHO (COUNT | BONUS | _call | wielding)*",
)
def attack(node: ParseNode, context: Context) -> Action:
    """The horde attacks: all of it unless you give a number, spread over the front line unless you name targets.
    A word after a name is that target's. `with` holds until changed, and `with multiattack` changes it back."""
    attacker, aims = context.attacker(), node.phrases("aim")
    if len(node.all(COUNT)) > 1 or _counts_lead(node, aims):
        raise AmbiguousError("A target's count follows its name, with commas between: `attack Ana 6, Bram 3`.")
    if node.has(COUNT) and isinstance(attacker, Monster) and node.required(COUNT) > 1:
        raise IllegalError(f"{attacker.name} is one creature. For a horde, say its name and a colon first.")
    if wielding := ParseNode("attack", [child for part in (node, *aims) for child in part.children]).phrase("wielding"):
        attacker = replace(attacker, weapon=read_weapon(wielding, attacker))
    targets = zip(distinct([aim.required(WHO) for aim in aims]), aims, strict=True)
    aimed = tuple(AttackTarget(who, aim.get(COUNT), read_roll_options(aim)) for who, aim in targets)
    everyone = not node.has(COUNT) and all(target.attackers is None for target in aimed)
    own_turn = attacker.id == context.fight.turns.current
    joined = everyone and own_turn and not context.subject and not wielding
    return MakeAttack(attacker, node.get(COUNT), aimed, read_roll_options(node), node.has("ranged"), None, joined)


def _counts_lead(node: ParseNode, aims: list[ParseNode]) -> bool:
    """Whether it reads like `6 Ana 3 Bram`, in which each count may be meant for the name after it."""
    counted = [aim.has(COUNT) for aim in aims]
    return node.has(COUNT) and not node.has(",") and len(aims) > 1 and all(counted[:-1]) and not counted[-1]


def _target(node: ParseNode) -> int | None:
    return whole(node.required(WHO)).id if node.has(WHO) else None


@command("shield", "WHO?", "shield Ana")
def shield(node: ParseNode, context: Context) -> Action:
    """Amend the last volley for Shield, or a very high AC: two hits fewer, or a recount at +5 AC."""
    return Shield(_target(node))


@command("landed", "WHO? NUMBER", "landed Ana 1")
def landed(node: ParseNode, context: Context) -> Action:
    """Set how many hits of the last volley landed on a target."""
    return Landed(_target(node), node.required(NUMBER))


@command("uncanny", '"dodge"? WHO?', "uncanny Ana")
def uncanny(node: ParseNode, context: Context) -> Action:
    """Uncanny Dodge: halve the worst hit of the last volley."""
    return UncannyDodge(_target(node))


@command("roll", "WHO?", "roll", "roll Ana")
def roll(node: ParseNode, context: Context) -> Action:
    """Roll real dice for the last volley: for one target, or for all who took no hit."""
    return RollInstead(_target(node))


@command(
    "saves",
    '(COUNT | BONUS | ABILITY | "dc" NUMBER | _call)*',
    "saves 20 adv",
    "saves wis dc 15",
    prefix=True,
)
def saves(node: ParseNode, context: Context) -> Action:
    """Count how many make a save, Dexterity unless you name another. Nothing else changes."""
    ability: Ability = node.get(ABILITY) or "dex"
    return MakeSaves(context.npc(), node.get(COUNT), ability, node.after("dc", NUMBER), read_roll_options(node))
