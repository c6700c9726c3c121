"""Volleys and their amendments."""

from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.errors import AmbiguousError, IllegalError
from hordekeeper.fight.actions.amendments import Landed, RollInstead, Shield, UncannyDodge
from hordekeeper.fight.actions.attacks import MakeAttack
from hordekeeper.fight.actions.dice import RollDice
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.fight.resolving.targeting import AttackTarget, routine
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import distinct, read_roll_options, read_weapon, whole
from hordekeeper.language.context import Context, Named
from hordekeeper.language.matching import Term
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import AMOUNT, COUNT, NEEDS, NUMBER, WHO
from hordekeeper.language.parsing.nodes import ParseNode, joined
from hordekeeper.language.parsing.terminals import Vocabulary
from hordekeeper.rules.successes import net_mode


def _needs_terms(context: Context, text: str) -> list[Term]:
    """The words, such as `charge`, that apply the attacker's extra damage or riders."""
    words = [word for attack in context.attacker().block.attacks for word in _needs(attack)]
    return [Term(word, word) for word in dict.fromkeys([*words, "ally"]) if word != "advantage"]


def _needs(attack: Attack) -> list[str]:
    words = [extra.needs for extra in attack.extras]
    return [*words, attack.rider.needs] if attack.rider and attack.rider.needs else words


def _called_for(node: ParseNode, attacker: Horde | Monster) -> tuple[tuple[Attack, int], ...]:
    """The attack to make this once, if a word needs it: a minotaur's charge goes with its horns, and not its axe."""
    usual = [attack for attack, _ in routine(attacker, ranged=node.has("ranged"))]
    for word in node.all(NEEDS):
        other = next((attack for attack in attacker.block.attacks if word in _needs(attack)), None)
        if other and word != "ally" and not any(word in _needs(attack) for attack in usual):
            return ((other, 1),)
    return ()


@command(
    "attack",
    '(COUNT | BONUS | _call | wielding | "ranged" | "," | "and" | "on" | "all" | NEEDS | aim)*',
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
    words={NEEDS: Vocabulary("what adds damage", _needs_terms)},
)
def attack(node: ParseNode, context: Context) -> Action:
    """The horde attacks: all of it unless you give a number, spread over the front line unless you name targets.
    A word after a name is that target's. `with` holds until changed, and `with multiattack` changes it back."""
    attacker, aims = context.attacker(), node.phrases("aim")
    if len(node.all(COUNT)) > 1 or _counts_lead(node, aims):
        raise AmbiguousError("A target's count follows its name, with commas between: `attack Ana 6, Bram 3`.")
    if node.has(COUNT) and isinstance(attacker, Monster) and node.required(COUNT) > 1:
        raise IllegalError(f"{attacker.name} is one creature. For a horde, say its name and a colon first.")
    if wielding := joined([node, *aims]).phrase("wielding"):
        attacker = replace(attacker, weapon=read_weapon(wielding, attacker))
    named = [aim.required(WHO) for aim in aims]
    distinct([Named(one.one) for one in named])
    targets = tuple(
        AttackTarget(one.one.id, aim.get(COUNT), read_roll_options(aim), one.member)
        for one, aim in zip(named, aims, strict=True)
    )
    options = replace(read_roll_options(node), applies=tuple(node.all(NEEDS)))
    member = context.prefix.member if context.prefix else None
    counted = node.has(COUNT) or any(aim.has(COUNT) for aim in aims)
    others = _attacking_too(context, plain=not counted and not wielding)
    if others and counted:
        raise IllegalError("Leaders attack all together or one at a time. Name one of them, or leave the count out.")
    once = _called_for(node, attacker)
    return MakeAttack(attacker, node.get(COUNT), targets, options, node.has("ranged"), member, others, once)


def _attacking_too(context: Context, *, plain: bool) -> tuple[int, ...]:
    """The other leaders whom a plural names, or the detachments when a horde's own turn is simply `attack`."""
    fight = context.fight
    if context.prefix:
        return tuple(one.id for one in context.prefix.others)
    if plain and isinstance(fight.acting, Horde):
        return tuple(part.id for part in fight.with_detachments(fight.acting.id)[1:])
    return ()


def _counts_lead(node: ParseNode, aims: list[ParseNode]) -> bool:
    """Whether it reads like `6 Ana 3 Bram`, in which each count may be meant for the name after it."""
    counted = [aim.has(COUNT) for aim in aims]
    return node.has(COUNT) and not node.has(",") and len(aims) > 1 and all(counted[:-1]) and not counted[-1]


def _target(node: ParseNode) -> int | None:
    return whole(node.required(WHO)).id if node.has(WHO) else None


@command("shield", "WHO?", "shield Ana", prefix=True)
def shield(node: ParseNode, context: Context) -> Action:
    """Amend the last volley for Shield, or a very high AC: two hits fewer, or a recount at +5 AC. It counts against
    later volleys too, until the caster's next turn."""
    caster = node.get(WHO) or context.prefix
    return Shield(caster.one.id, caster.member) if caster else Shield(None)


@command("landed", "WHO? NUMBER", "landed Ana 1")
def landed(node: ParseNode, context: Context) -> Action:
    """Set how many hits of the last volley landed on a target."""
    return Landed(_target(node), node.required(NUMBER))


@command("uncanny", '"dodge"? WHO?', "uncanny Ana")
def uncanny(node: ParseNode, context: Context) -> Action:
    """Uncanny Dodge: halve the worst hit of the last volley."""
    return UncannyDodge(_target(node))


@command("roll", 'WHO? | AMOUNT ("adv" | "dis")?', "roll", "roll Ana", "roll 1d20+5", "d20")
def roll(node: ParseNode, context: Context) -> Action:
    """Roll real dice for the last volley: for one target, or for all who took no hit. With dice after it, just
    roll those."""
    if dice := node.get(AMOUNT):
        return RollDice(dice, net_mode(read_roll_options(node).modes))
    return RollInstead(_target(node))
