"""Features, conditions and situational bonuses."""

from msgspec.structs import replace

from hordekeeper.errors import MalformedError
from hordekeeper.fight.actions.effects import AddEffects, EndEffect
from hordekeeper.fight.model.checks import require_some
from hordekeeper.fight.model.effects import Bonus, Effect, Timer
from hordekeeper.fight.model.naming import checked
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import credited, distinct, whole
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import NAME, NUMBER, SIGNED, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.rules.effects import CONCENTRATING
from hordekeeper.rules.vocabulary import CONDITIONS

_FEATURES = {
    "rage": "raging",
    "dodge": "dodging",
    "concentrate": CONCENTRATING,
    "reckless": "reckless",
    "bless": "blessed",
}
_LASTING = '("off" | "for" NUMBER ("rounds" | "minutes")? | until | "held"? by)*'
_ROUNDS_A_MINUTE = 10


@command(
    ", ".join(_FEATURES),
    f"_names? {_LASTING}",
    "rage Bram",
    "dodge Ana",
    "concentrate Mira",
    "concentrate Mira off",
    "reckless Bram",
    "bless guards held by Ana",
    prefix=True,
)
def feature(node: ParseNode, context: Context) -> Action:
    """Begin rage, dodge, concentration, reckless attack or bless. Each ends with `off`."""
    return _affect(node, context, Effect(_FEATURES[node.verb]))


@command(
    ", ".join(sorted(CONDITIONS, key=lambda name: name != "prone")),
    f"_names? {_LASTING}",
    "prone Ana",
    "poisoned Ana, Bram for 1 minute",
    "stunned wight until end of Ana",
    "paralyzed wight held by Mira",
    "prone Ana off",
    prefix=True,
)
def condition(node: ParseNode, context: Context) -> Action:
    """Give any condition by its name. `for 3` counts the turns of whoever acts now, or of the one after `by`.
    `until end of Ana` means her next turn. `held by` ties it to concentration."""
    return _affect(node, context, Effect(node.verb))


@command(
    "effect",
    f'NAME ("on" _names)? {_LASTING}',
    "effect hexed on wight for 10",
    "effect advantage on skeletons",
    "effect hexed on wight off",
    prefix=True,
)
def effect(node: ParseNode, context: Context) -> Action:
    """Track anything else by name. `advantage` and `disadvantage` apply to the bearer's attacks."""
    return _affect(node, context, Effect(checked(node.required(NAME)).lower()))


@command(
    "bonus",
    f'_names? ("attack" SIGNED | "damage" SIGNED)* {_LASTING}',
    "bonus attack +2",
    "bonus skeletons attack -2 damage +1 for 3",
    "bonus off",
    prefix=True,
)
def bonus(node: ParseNode, context: Context) -> Action:
    """Give a situational bonus or penalty, such as a war drum's. Under the quarter, +1 to hit is 5% more hits."""
    given = node.after("attack", SIGNED) or 0, node.after("damage", SIGNED) or 0
    if not any(given) and not node.has("off"):
        raise MalformedError("What is the bonus? Say `bonus attack +2` or `bonus damage +1`.")
    return _affect(node, context, Effect("bonus", bonus=Bonus(*given)))


def _affect(node: ParseNode, context: Context, effect: Effect) -> Action:
    fight = context.fight
    unnamed = context.beneficiary if node.verb in _FEATURES else context.concerned
    bearers = distinct(node.all(WHO)) or (unnamed().id,)
    if node.choice("off", "for", "until") == "off":
        return EndEffect(bearers, effect.name)
    source = credited(node)
    effect = replace(effect, caster=source.id if source and node.has("held") else None)
    source = source or fight.acting

    def timer(bearer: int) -> Timer | None:
        if until := node.phrase("until"):
            who = whole(until.required(WHO)).id if until.has(WHO) else bearer
            return Timer(fight.turn_of(who), "start" if until.has("start") else "end")
        if (length := node.after("for", NUMBER)) is not None:
            rounds = require_some(length) * (_ROUNDS_A_MINUTE if node.has("minutes") else 1)
            return Timer(fight.turn_of(source.id if source else bearer), turns=rounds)
        return None

    return AddEffects(tuple((who, replace(effect, timer=timer(who))) for who in bearers))
