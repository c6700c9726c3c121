"""Legendary Resistance: offered after a failed save, which it then turns into a success."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.mechanics import concentration
from hordekeeper.fight.model import bearers, members, uses
from hordekeeper.fight.model.combatants import Horde, Member
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.records import FailedSave
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.monsters import spending
from hordekeeper.fight.resolving.damage import deal_damage
from hordekeeper.fight.resolving.score import credit
from hordekeeper.fight.step import Step


class UseResistance(Struct, frozen=True):
    """With no failed save to amend, as after one that the GM rolled herself, it is only counted."""

    user: Ref

    def play(self, step: Step) -> None:
        limit = uses.limits(step.fight[self.user.id]).get(uses.LEGENDARY_RESISTANCE)
        if not limit:
            raise IllegalError(f"{step.fight[self.user.id].name} has no Legendary Resistance in its stat block.")
        failure = next((save for save in step.fight.failed_saves if save.ref == self.user), None)
        earlier = bearers.find(step.fight, self.user)
        if failure:
            step.change(failed_saves=tuple(save for save in step.fight.failed_saves if save is not failure))
            _put_back(step, failure)
        left = spending.take(step, self.user, limit)
        step.tell(events.ResistanceUsed(self.user.id, failure.against if failure else None, left, self.user.members))
        if not failure:
            return
        for effect in earlier.effects if earlier else ():
            if all(effect.name != kept.name for kept in failure.effects):
                step.tell(events.EffectEnded(self.user.id, effect.label, self.user.members))
        concentration.restore(step, self.user, failure.held)
        if failure.on_save and failure.on_save.dealt:
            toll = deal_damage(step, step.fight[self.user.id], [(failure.on_save, 1)], member=self.user.member)
            step.tell(events.Damaged(toll))
            credit(step, toll, failure.on_save.hit, failure.by)


def _put_back(step: Step, failure: FailedSave) -> None:
    one, now = step.fight[failure.ref.id], bearers.find(step.fight, failure.ref)
    if isinstance(one, Horde) and failure.ref.member:
        member = Member(failure.ref.member, failure.hp, failure.effects, failure.spent)
        others = (other for other in one.members or () if other is not now)
        step.put(replace(members.with_members(one, [*others, member]), slain=one.slain if now else one.slain - 1))
    else:
        step.put(replace(one, hp=failure.hp, temp_hp=failure.temp_hp, effects=failure.effects, spent=failure.spent))
    if not now or not (isinstance(now, Member) or now.standing):
        _take_back_kill(step, one.id, failure.by)


def _take_back_kill(step: Step, who: int, by: int | None) -> None:
    score, by = step.fight.score, by or step.fight.turns.current
    if by:
        score = score.with_kills(by, -1, unseen=step.fight[who].hidden)
    biggest = None if score.biggest and score.biggest.target == who else score.biggest
    step.change(score=replace(score, biggest=biggest))


def _after_change(step: Step, before: Fight) -> None:
    """Offer it for each new failure. An old one can be amended until anything else happens to that monster."""
    if not step.fight.failed_saves:
        return
    kept = []
    for failure in step.fight.failed_saves:
        if any(failure is old for old in step.before.failed_saves):
            if _still_open(step, failure):
                kept.append(failure)
        elif any(failure is seen for seen in before.failed_saves):
            kept.append(failure)
        elif failure.ref.id in step.fight.roster:
            kept.append(replace(failure, held=concentration.held_by(before, failure.ref)))
            _offer(step, failure)
    step.change(failed_saves=tuple(kept))


def _still_open(step: Step, failure: FailedSave) -> bool:
    then, now = step.before, step.fight
    if failure.ref.id not in now.roster or (then.round, then.turns.current) != (now.round, now.turns.current):
        return False
    one = now[failure.ref.id]
    if isinstance(one, Horde) and one.members is None:
        return False
    return bearers.find(then, failure.ref) == bearers.find(now, failure.ref)


def _offer(step: Step, failure: FailedSave) -> None:
    one = step.fight[failure.ref.id]
    spent = one.spent + failure.spent if failure.ref.member else failure.spent
    if left := uses.left(replace(one, spent=spent), uses.limits(one)[uses.LEGENDARY_RESISTANCE]):
        step.tell(events.ResistanceOffered(one.id, left, failure.ref.members))


def _in_play(fight: Fight) -> bool:
    return any(uses.LEGENDARY_RESISTANCE in uses.limits(one) for one in fight.npcs)


RULE = Rule(uses.LEGENDARY_RESISTANCE, _in_play, after_change=_after_change)
