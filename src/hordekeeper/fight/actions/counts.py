"""Changing a horde's numbers by the GM's word."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.actions.roster import delete_combatant
from hordekeeper.fight.events import Toll
from hordekeeper.fight.mechanics import timed_removals
from hordekeeper.fight.model import members
from hordekeeper.fight.model.checks import require_enough, require_some, require_standing
from hordekeeper.fight.model.combatants import DEATH_SAVES, Character, Combatant, Horde, Monster
from hordekeeper.fight.resolving.score import credit
from hordekeeper.fight.step import Step


class Reinforce(Struct, frozen=True):
    horde: Horde
    count: int

    def play(self, step: Step) -> None:
        step.put(horde := members.grow(self.horde, require_some(self.count)))
        step.tell(events.Reinforced(horde.id, self.count, horde.count))


class Kill(Struct, frozen=True):
    target: Combatant
    count: int = 1
    member: int | None = None
    by: int | None = None

    def play(self, step: Step) -> None:
        one = step.fight[self.target.id]
        if isinstance(one, Character):
            step.put(replace(one, hp=0, death_failures=DEATH_SAVES))
            step.tell(events.Died(one.id))
            return
        if isinstance(one, Horde) and self.member in one.downed:  # it was counted as slain when it fell
            step.put(replace(one, downed=tuple(number for number in one.downed if number != self.member)))
            step.tell(events.Killed(one.id, 1, one.count))
            return
        if isinstance(one, Monster):
            if not one.may_rise:
                require_standing(replace(one, removed=False))
            step.put(replace(one, hp=0, removed=False, effects=() if one.may_rise else one.effects))
            step.tell(events.MonsterKilled(one.id))
        else:
            require_enough(one, self.count)
            one = members.slay(one, self.count, self.member)
            step.put(one)
            step.tell(events.Killed(one.id, self.count, one.count))
        credit(step, Toll(one.id, None, slain=self.count), None, self.by)


class Remove(Struct, frozen=True):
    target: Horde | Monster
    count: int = 1
    member: int | None = None

    def play(self, step: Step) -> None:
        one = self.target
        if isinstance(one, Monster):
            require_standing(one)
            step.put(replace(one, removed=True, held_by=None))
            step.tell(events.MonsterRemoved(one.id))
        else:
            step.put(members.remove(one, require_enough(one, self.count), member=self.member))
            step.tell(events.Removed(one.id, self.count, one.count - self.count))


class Return(Struct, frozen=True):
    target: Horde | Monster
    count: int | None = None
    """None brings back all."""

    def play(self, step: Step) -> None:
        one = self.target
        if not one.removed:
            raise IllegalError(f"Nothing of {one.name} has been removed from play.")
        if isinstance(one, Monster):
            step.put(replace(one, removed=False))
            step.tell(events.MonsterReturned(one.id))
            return
        count = owed = one.removed if self.count is None else require_some(self.count)
        if count > one.removed:
            raise IllegalError(f"Only {one.removed:,} of the {one.noun} are out of play.")
        for group in one.removed_groups:
            coming = min(owed, group.count)
            one, owed = members.bring_back(one, group, coming), owed - coming
        step.put(one)
        if not one.removed:
            timed_removals.forget(step, one.id)
        step.tell(events.Returned(one.id, count, one.count))


class Delete(Struct, frozen=True):
    """Take a combatant out of the fight, as though it had never been added. Its detachments go too."""

    who: int

    def play(self, step: Step) -> None:
        leaving = [one.id for one in step.fight.with_detachments(self.who)]
        step.tell(events.Deleted(tuple(leaving)))
        for who in reversed(leaving):
            if who in step.fight.roster:
                delete_combatant(step, who)
