"""Hits, healing and death saves."""

from collections.abc import Callable

from msgspec.structs import replace

from hordekeeper.errors import IllegalError, MalformedError
from hordekeeper.fight.actions.dice import RollDice
from hordekeeper.fight.actions.hit_points import DealDamage, GiveTempHp, Heal
from hordekeeper.fight.mechanics.dying import DeathSave
from hordekeeper.fight.model.combatants import Character, Combatant
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import credited, read_damage
from hordekeeper.language.context import Context, Named
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import AMOUNT, NUMBER, QUALITY, TYPE, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice


@command(
    "hit, damage",
    '_names? _hits (by | "on" _names | TYPE | QUALITY | "damage" | "half")*',
    "12",
    "9 11",
    "13 bludgeoning",
    "8 slashing magic + 7 fire",
    "2d6+3 by Ana",
    "hit wight 12 slashing",
    "hit Ana, Bram 7",
    "hit wight 28 half",
    prefix=True,
)
def damage(node: ParseNode, context: Context) -> Action:
    """Deal damage, to the horde unless someone is named. Two numbers are two hits, and `+` joins the parts of
    one. Mark a weapon `magic`, `silver` or `adamantine`, and a hit `crit`."""
    hits, by = _hits(node), credited(node)
    if not node.verb and not context.prefix and (d20 := _lone_d20(node)):
        return RollDice(d20)
    if not node.has(WHO):
        context.require_clear_role((Character,), node.spelling)
    return DealDamage(_targets(node, context, context.concerned), hits, by.id if by else None, node.has("half"))


def _lone_d20(node: ParseNode) -> Dice | None:
    """No weapon deals a d20, so by itself it is a roll."""
    words = list(node.words())
    if len(words) == 1 and isinstance(dice := words[0].value, Dice) and dice.pools == ((1, 20),):
        return dice
    return None


def _targets(node: ParseNode, context: Context, unnamed: Callable[[], Combatant]) -> tuple[Ref, ...]:
    named = node.all(WHO) or [context.prefix or Named(unnamed())]
    for one in named:
        if named.count(one) > 1:
            raise MalformedError(f"{one.spelling} is named twice.")
    return tuple(Ref(one.one.id, one.member) for one in named)


def _hits(node: ParseNode) -> tuple[Damage, ...]:
    """A bare number takes its type from the next hit that has one, or else from the front of the command."""
    kind, qualities = node.get(TYPE), tuple(node.all(QUALITY))
    hits = []
    for hit in map(read_damage, reversed(node.phrases("hit"))):
        if len(hit.parts) == 1 and hit.parts[0].type is None:
            hit = Damage((Part(hit.parts[0].dice, kind),), hit.qualities or qualities)
        kind = hit.parts[0].type
        qualities = tuple(quality for quality in hit.qualities or node.all(QUALITY) if quality != "critical")
        hit = replace(hit, qualities=hit.qualities or qualities)
        hits.append(replace(hit, parts=hit.critical.parts) if "critical" in hit.qualities else hit)
    return tuple(reversed(hits))


@command("heal", "_names? AMOUNT", "heal Ana 8", "heal wight 2d4+2", "heal Ana, Bram 12", prefix=True)
def heal(node: ParseNode, context: Context) -> Action:
    """Restore hit points. On a pooled horde it lowers the tally."""
    return Heal(_targets(node, context, context.beneficiary), node.required(AMOUNT))


@command("temp", "_names? AMOUNT", "temp Ana 7", "temp Ana 0", prefix=True)
def temp(node: ParseNode, context: Context) -> Action:
    """Grant temporary hit points. The higher figure stands, and 0 clears them."""
    return GiveTempHp(_targets(node, context, context.beneficiary), node.required(AMOUNT))


@command(
    "death",
    'WHO (NUMBER | "saved" | "failed" | "stable")',
    "death Ana 12",
    "death Ana failed",
    "death Ana stable",
)
def death(node: ParseNode, context: Context) -> Action:
    """Record a death save: the player's d20, or what came of it."""
    one, roll = node.required(WHO).one, node.get(NUMBER)
    if not isinstance(one, Character):
        raise IllegalError(f"Only characters make death saves, and {one.name} is not one.")
    if roll is not None and not 1 <= roll <= 20:
        raise MalformedError("Give the d20 as it fell, from 1 to 20, or say `saved` or `failed`.")
    if roll:
        return DeathSave(one, roll)
    if node.has("stable"):
        return DeathSave(one, "stable")
    return DeathSave(one, "saved" if node.has("saved") else "failed")
