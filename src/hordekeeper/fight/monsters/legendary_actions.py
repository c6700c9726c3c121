"""When to offer legendary and lair actions."""

from hordekeeper.bestiary.reminders import features_of
from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.members import FEW
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.monsters.options import options
from hordekeeper.fight.monsters.spending import set_spent, spend
from hordekeeper.fight.step import Step

LAIR_COUNT = 20
_OFFER_STANDS = "Legendary action from before its turn"
"""`next` both offers one and gives the uses back. While this is in `spent`, taking that one costs none of them."""


def pay(step: Step, user: Ref, cost: int) -> None:
    if _OFFER_STANDS in bearers.bearer(step.fight, user).spent:
        set_spent(step, user, _OFFER_STANDS, 0)
    else:
        spend(step, user, uses.limits(step.fight[user.id]).get(uses.LEGENDARY_ACTIONS), cost)


def _able(fight: Fight) -> list[Horde | Monster]:
    """A hidden monster is not in the fight yet."""
    legendary = [one for one in fight.npcs if one.block.legendary_actions or one.block.lair]
    return [one for one in legendary if one.can_act and not one.hidden and not _is_crowd(one)]


def _is_crowd(one: Horde | Monster) -> bool:
    return isinstance(one, Horde) and one.count > FEW


def _offer_legendary(step: Step, monster: Horde | Monster) -> None:
    limit = uses.limits(monster).get(uses.LEGENDARY_ACTIONS)
    if not limit:
        return
    lists_them = any(feature.section == "legendary action" for feature in features_of(monster.block))
    for ref in bearers.individuals(monster):
        one = bearers.creature(step.fight, ref)
        if isinstance(one, Character) or one.incapacitated or not (left := uses.left(one, limit)):
            continue
        ready = options(one, "legendary action")
        if ready or not lists_them:
            step.tell(events.LegendaryActionDue(one.id, left, ready, ref.members))


def _offer_lair(step: Step) -> None:
    for monster in _able(step.fight):
        if monster.block.lair:
            step.tell(events.LairActionDue(monster.id, options(monster, "lair action")))


def _ahead_of_lair(one: Combatant) -> bool:
    return one.initiative is None or one.initiative >= LAIR_COUNT


def _round_starts(step: Step) -> None:
    if not step.fight.turns.running and step.fight.round > 1:
        _offer_lair(step)


def _turn_starts(step: Step, who: int) -> None:
    fight = step.fight
    if not fight.turns.running:  # then once a round, as the uses come back
        for monster in _able(fight):
            if monster.id == who:
                _offer_legendary(step, monster)
        return
    for event in step.events:
        if (
            isinstance(event, events.LegendaryActionDue)
            and event.who == who
            and bearers.find(fight, Ref(who, *event.members))
        ):
            set_spent(step, Ref(who, *event.members), _OFFER_STANDS, 1)
    earlier = (fight[other] for other in fight.turns.acted if other != who)
    if not _ahead_of_lair(fight[who]) and all(map(_ahead_of_lair, earlier)):
        _offer_lair(step)


def _turn_ends(step: Step, who: int) -> None:
    for ref, each in bearers.within(step.fight[who]):
        if _OFFER_STANDS in each.spent:
            set_spent(step, ref, _OFFER_STANDS, 0)
    if who == step.fight.turns.current:
        for monster in _able(step.fight):
            if monster.id != who:
                _offer_legendary(step, monster)


def _in_play(fight: Fight) -> bool:
    return any(one.block.legendary_actions or one.block.lair for one in fight.npcs)


RULE = Rule(
    "Legendary and lair actions", _in_play, round_starts=_round_starts, turn_starts=_turn_starts, turn_ends=_turn_ends
)
