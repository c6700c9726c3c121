"""A monster's features, and anyone's limited uses."""

from collections.abc import Sequence

from hordekeeper.bestiary.reminders import features_of
from hordekeeper.bestiary.statblock import Feature
from hordekeeper.errors import AmbiguousError, IllegalError
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Combatant
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.records import RiderHit
from hordekeeper.fight.monsters.features import UseFeature
from hordekeeper.fight.monsters.riders import AnswerRider
from hordekeeper.fight.monsters.spending import SetUses, ShowUses
from hordekeeper.fight.step import Action, InOrder
from hordekeeper.language.commands.spells import building, casters
from hordekeeper.language.commands.spells.aim import RULES
from hordekeeper.language.context import Context, Named
from hordekeeper.language.matching import Term, either
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import ACTION, LIMIT, NUMBER, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.parsing.terminals import Vocabulary
from hordekeeper.language.text import quoted

_ANY_LEGENDARY_ACTION = Feature("a legendary action", "legendary action")


def _limit_terms(context: Context, text: str) -> list[Term]:
    names = dict.fromkeys(name for one in context.fight.combatants for name in uses.limits(one))
    slots = {uses.slots_name(level): (f"level {level}", f"slot {level}", f"slots {level}") for level in range(1, 10)}
    return [Term(name, name, slots.get(name, ())) for name in names]


_LIMITS: dict[str, Vocabulary] = {LIMIT: Vocabulary("something that is counted", _limit_terms)}


@command(
    "use",
    "ACTION _aim*",
    "dragon: use fire breath Ana saved, Bram",
    "dragon: breath 56 Ana, guards x8",
    "dragon: use bite on Ana",
    prefix=True,
    rules=RULES,
)
def use(node: ParseNode, context: Context) -> Action:
    """Use anything in a monster's stat block; its name alone will do. Name who is caught, and mark who `saved`. What
    the tool cannot work out is counted and shown."""
    name = node.required(ACTION)
    user = _user(node, context, [one for one in context.fight.npcs if _named(one, name)], name)
    fight = context.fight
    out_of_turn = fight.turns.running and fight.turns.current != fight.turn_of(user.one.id)
    features = sorted(_named(user.one, name), key=lambda each: (each.section == "legendary action") != out_of_turn)
    return building.build_feature(node, context, user, features[0])


@command(
    "legendary",
    '"resistance" WHO? | "action"? (ACTION _aim*)?',
    "legendary resistance",
    "legendary",
    "legendary tail attack on Ana",
    prefix=True,
    rules=RULES,
)
def legendary(node: ParseNode, context: Context) -> Action:
    """Take a legendary action, or just count one. `legendary resistance` turns the save just failed into a success."""
    fight = context.fight
    if node.has("resistance"):
        failed = [fight[who] for who in dict.fromkeys(save.ref.id for save in fight.failed_saves)]
        able = [one for one in failed or fight.npcs if uses.LEGENDARY_RESISTANCE in uses.limits(one)]
        return building.build_resistance(fight, node.get(WHO) or _user(node, context, able, uses.LEGENDARY_RESISTANCE))
    if not (name := node.get(ACTION)):
        user = _user(node, context, [one for one in fight.npcs if one.block.legendary_actions], "legendary actions")
        ref = casters.one_of(fight, user, lambda one: uses.is_ready(one, _ANY_LEGENDARY_ACTION))
        return UseFeature(ref, _ANY_LEGENDARY_ACTION)

    def options(one: Combatant) -> list[Feature]:
        features = [] if isinstance(one, Character) else features_of(one.block)
        return [each for each in features if each.section == "legendary action" and name in (each.name, each.does)]

    user = _user(node, context, [one for one in fight.npcs if options(one)], f"{name} as a legendary action")
    return building.build_feature(node, context, user, options(user.one)[0])


@command(
    "rider",
    '(ACTION | "on" | WHO | by | "saved" | "failed")+',
    "rider Ana failed",
    "rider life drain on Ana saved by wight",
    prefix=True,
)
def rider(node: ParseNode, context: Context) -> Action:
    """Say how a player's save against a hit came out. A failure takes the damage and the condition."""
    name, target, result = node.get(ACTION), node.get(WHO), node.choice("saved", "failed")
    if not target or not result:
        raise IllegalError("Say who rolled, and how it came out, as in `rider Ana failed`.")
    fight, by = context.fight, node.phrase("by")
    named = by.required(WHO) if by else context.prefix
    possible = [
        AnswerRider(one.id, attack.name, attack.rider, Ref(target.one.id, target.member), result == "saved")
        for one in fight.npcs
        for attack in one.block.attacks
        if attack.rider and name in (None, attack.name) and (not named or named.one.id == one.id)
    ]
    if not possible:
        raise IllegalError(f"{named.one.name if named else 'The fight'} has no such hit that calls for a save.")
    due = [each for each in possible if RiderHit(target.one.id, each.attacker, each.attack) in fight.rider_hits]
    meant = due or (possible if named or name else [])
    if len(meant) == 1:
        return meant[0]
    readings = [
        f"rider {quoted(each.attack)} on {quoted(target.spelling)} {result} by {quoted(fight[each.attacker].name)}"
        for each in meant or possible
    ]
    why = "Against which hit?" if meant else f"No hit on {target.one.name} has called for a save."
    raise AmbiguousError(f"{why} Name it, as in `{readings[0]}`.", readings=readings)


@command("uses", "WHO? (LIMIT NUMBER)?", "uses dragon", "uses dragon fire breath 0", prefix=True, words=_LIMITS)
def count_uses(node: ParseNode, context: Context) -> Action:
    """Show what someone has left of all that is counted, or set how many are left of one thing."""
    named, name = node.get(WHO) or context.prefix, node.get(LIMIT)
    if not name:
        return ShowUses(Ref(named.one.id, named.member) if named else Ref(context.beneficiary().id))
    user = named or _user(node, context, [one for one in context.fight.combatants if name in uses.limits(one)], name)
    return SetUses(Ref(user.one.id, user.member), name, node.required(NUMBER))


@command("recharge", "WHO? LIMIT?", "recharge dragon", prefix=True, words=_LIMITS)
def recharge(node: ParseNode, context: Context) -> Action:
    """Recharge a monster's actions by your word, or give back all of any one count."""

    def names(one: Combatant) -> list[str]:
        counted = uses.limits(one).values()
        return [each.name for each in counted if (each.name == node.get(LIMIT) if node.has(LIMIT) else each.recharge)]

    able = [one for one in context.fight.combatants if names(one)]
    user = _user(node, context, able, node.get(LIMIT) or "an action that recharges", node.get(WHO))
    return InOrder(tuple(SetUses(Ref(user.one.id, user.member), name) for name in names(user.one)))


def _named(one: Combatant, name: str) -> list[Feature]:
    if isinstance(one, Character):
        return []
    features = [feature for feature in features_of(one.block) if feature.name == name]
    return features or [Feature(name, "action") for action in one.block.save_actions if action.name == name]


def _user(node: ParseNode, context: Context, able: Sequence[Combatant], what: str, named: Named | None = None) -> Named:
    """The one named; else whoever acts, the only one who stands, or the horde in focus, among those who have it."""
    by = node.phrase("by")
    if named := named or (by.required(WHO) if by else context.prefix):
        if all(one.id != named.one.id for one in able):
            raise IllegalError(f"The stat block of {named.one.name} does not have {what}.")
        return named
    fight = context.fight
    able = [one for one in able if one.standing] or able
    for who in (fight.turns.current, able[0].id if len(able) == 1 else fight.focus):
        if found := next((one for one in able if one.id == who), None):
            return Named(found)
    if not able:
        raise IllegalError(f"Nobody in the fight has {what}.")
    raise AmbiguousError(
        f"Is that {either(one.name for one in able)}? Say the name and a colon first.",
        readings=[f"{quoted(one.name)}: {casters.said(node)}" for one in able],
    )
