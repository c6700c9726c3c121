"""Spending limited uses, and getting them back. A count informs, and never forbids."""

from msgspec import Struct

from hordekeeper.bestiary.reminders import features_of
from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.members import FEW
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.model.uses import UseLimit
from hordekeeper.fight.step import Step


class SetUses(Struct, frozen=True):
    """Correct a count. Naming a whole horde sets it for each member."""

    user: Ref
    name: str
    left: int | None = None
    """None is all of them."""

    def play(self, step: Step) -> None:
        limit = uses.limits(step.fight[self.user.id], step.fight.edition).get(self.name)
        if not limit:
            raise IllegalError(f"Nothing called “{self.name}” is counted for {step.fight[self.user.id].name}.")
        left = limit.most if self.left is None else self.left
        if left > limit.most:
            raise IllegalError(f"The count of {limit.name} runs from 0 to {limit.most}.")
        if self.user.member is None:
            for ref, _ in bearers.within(step.fight[self.user.id]):
                set_spent(step, ref, limit.name, 0)
        set_spent(step, self.user, limit.name, limit.most - left)
        step.tell(events.UsesSet(self.user.id, limit.name, left, limit.most, self.user.members))


class ShowUses(Struct, frozen=True):
    user: Ref

    def play(self, step: Step) -> None:
        whole = step.fight[self.user.id]
        differ = self.user.member is None and any(ref.member and each.spent for ref, each in bearers.within(whole))
        for ref in bearers.individuals(whole)[:FEW] if differ else [self.user]:
            one = bearers.creature(step.fight, ref)
            limits = uses.limits(one, step.fight.edition).values()
            counts = tuple((limit.name, uses.left(one, limit), limit.most) for limit in limits)
            step.tell(events.UsesShown(one.id, counts, ref.members))


def set_spent(step: Step, user: Ref, name: str, times: int) -> None:
    others = tuple(other for other in bearers.bearer(step.fight, user).spent if other != name)
    step.put(bearers.changed(step.fight, user, spent=others + (name,) * times))


def take(step: Step, user: Ref, limit: UseLimit, cost: int = 1) -> int:
    """Spend uses, and return how many are left. Only going past the count is told."""
    had = uses.left(bearers.creature(step.fight, user), limit)
    set_spent(step, user, limit.name, bearers.bearer(step.fight, user).spent.count(limit.name) + min(had, cost))
    if had < cost:
        step.tell(events.NoUseLeft(user.id, limit.name, user.members))
    return max(0, had - cost)


def spend(step: Step, user: Ref, limit: UseLimit | None, cost: int = 1) -> None:
    if not limit:
        return
    enough = uses.left(bearers.creature(step.fight, user), limit) >= cost
    left = take(step, user, limit, cost)
    if enough and not (limit.each_round and limit.most == 1):
        step.tell(events.UseSpent(user.id, limit.name, left, limit.most, limit.recharge, user.members))


def spend_casting(step: Step, caster: Ref, spell: Spell, source: str = "") -> None:
    one = bearers.creature(step.fight, caster)
    limit = uses.of_spell(one, spell, spell.level, source, step.fight.edition)
    if not limit and isinstance(one, Character) and (slot := uses.slot_for(one, spell, spell.level)):
        limit = UseLimit(uses.slots_name(slot), 0)  # higher than any that it has
    spend(step, caster, limit)


def spend_known_spell(step: Step, caster: Ref, name: str) -> None:
    """For a command, such as `shield`, that may stand for a spell or for something else."""
    if not bearers.find(step.fight, caster):
        return
    one = bearers.creature(step.fight, caster)
    if uses.known_spell(one, name) or name in uses.limits(one):
        spend_casting(step, caster, Spell(name))


def _turn_starts(step: Step, who: int) -> None:
    for part in step.fight.with_detachments(who):
        for ref, each in bearers.within(part):
            for limit in uses.limits(part).values() if each.spent else ():
                if limit.each_round and limit.name in each.spent:
                    set_spent(step, ref, limit.name, 0)


def _after_volley(step: Step, volley: events.Attacked) -> None:
    """An attack may recharge, as a spider's web does."""
    attacker = step.fight.roster.get(volley.attacker)
    user = Ref(volley.attacker, volley.member)
    if not attacker or isinstance(attacker, Character) or not bearers.find(step.fight, user):
        return
    made = {group.attack.name for group in volley.groups}
    for feature in features_of(attacker.block):
        if feature.name in made and feature.section != "legendary action":
            spend(step, user, uses.of_feature(attacker, feature))


def _in_play(fight: Fight) -> bool:
    return any(uses.limits(one) for one in fight.combatants)


RULE = Rule("Limited uses", _in_play, turn_starts=_turn_starts, after_volley=_after_volley)
