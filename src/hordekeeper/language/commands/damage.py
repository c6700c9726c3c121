"""Hits, healing and death saves."""

from msgspec.structs import replace

from hordekeeper.errors import AmbiguousError, IllegalError, MalformedError
from hordekeeper.fight.actions.hit_points import DealDamage, GiveTempHp, Heal
from hordekeeper.fight.mechanics.dying import DeathSave
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import credited, read_damage
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import AMOUNT, NUMBER, QUALITY, TYPE, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.rules.damage import Damage, Part


@command(
    "hit, damage",
    'WHO? _hits (by | "on" WHO | TYPE | QUALITY | "damage")*',
    "12",
    "9 11",
    "13 bludgeoning",
    "8 slashing magic + 7 fire",
    "2d6+3 by Ana",
    "hit wight 12 slashing",
    "hit Ana 7",
    prefix=True,
)
def damage(node: ParseNode, context: Context) -> Action:
    """Deal damage, to the horde unless someone is named. Two numbers are two hits, and `+` joins the parts of
    one. Mark a weapon `magic`, `silver` or `adamantine`, and a hit `crit`."""
    named, by = node.get(WHO), credited(node)
    if not named:
        context.require_clear_role((Character,), node.spelling)
    elif isinstance(named.one, Horde) and named.member is None and not node.has(","):
        first, *more = (hit.spelling for hit in node.phrases("hit"))
        if more and first in {str(member.number) for member in named.one.members or ()}:
            raise AmbiguousError(f"For one member say `{named.one.name}#{first}`; for two hits, `{first}, {more[0]}`.")
    return DealDamage(context.concerned(named), _hits(node), named and named.member, by.id if by else None)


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


@command("heal", "WHO? AMOUNT", "heal Ana 8", "heal wight 2d4+2", prefix=True)
def heal(node: ParseNode, context: Context) -> Action:
    """Restore hit points. On a pooled horde it lowers the tally."""
    named = node.get(WHO)
    return Heal(context.beneficiary(named), node.required(AMOUNT), named and named.member)


@command("temp", "WHO? AMOUNT", "temp Ana 7", "temp Ana 0", prefix=True)
def temp(node: ParseNode, context: Context) -> Action:
    """Grant temporary hit points. The higher figure stands, and 0 clears them."""
    if isinstance(one := context.beneficiary(node.get(WHO)), Horde):
        raise IllegalError(f"A horde has no temporary hit points. Raise them all with `set {one.name} hp`.")
    return GiveTempHp(one, node.required(AMOUNT))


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
