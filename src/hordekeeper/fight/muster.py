"""Changing a horde's numbers by the GM's word."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import ranks
from hordekeeper.fight.combatants import DEATH_SAVES, Character, Combatant, Horde, Monster
from hordekeeper.fight.detachments import require_enough
from hordekeeper.fight.effects import release
from hordekeeper.fight.events import Toll
from hordekeeper.fight.glory import credit
from hordekeeper.fight.roster import require_some, strike_off
from hordekeeper.fight.step import Step
from hordekeeper.fight.wounds import require_standing


class Reinforce(Struct, frozen=True):
    horde: Horde
    count: int

    def play(self, step: Step) -> None:
        step.put(horde := ranks.grow(self.horde, require_some(self.count)))
        step.note("reinforced", horde.id, numbers=(self.count, horde.count))


class Kill(Struct, frozen=True):
    target: Combatant
    count: int = 1
    member: int | None = None
    by: int | None = None

    def play(self, step: Step) -> None:
        one = self.target
        if isinstance(one, Character):
            step.put(replace(one, hp=0, death_failures=DEATH_SAVES))
            return step.note("died", one.id)
        if isinstance(one, Monster):
            require_standing(replace(one, removed=False))
            step.put(replace(one, hp=0, removed=False))
            step.note("slain_one", one.id)
        else:
            require_enough(one, self.count)
            if one.members is None or self.member is None:
                one = ranks.slay(one, self.count)
            else:
                doomed = ranks.pick(one, self.member)
                living = (member for member in one.members if member not in doomed)
                one = replace(ranks.with_members(one, living), slain=one.slain + 1)
            step.put(one)
            step.note("killed", one.id, numbers=(self.count, one.count))
        return credit(step, Toll(one.id, None, slain=self.count), None, self.by)


class Remove(Struct, frozen=True):
    target: Horde | Monster
    count: int = 1

    def play(self, step: Step) -> None:
        one = self.target
        if isinstance(one, Monster):
            require_standing(one)
            step.put(replace(one, removed=True, held_by=None))
            step.note("removed_one", one.id)
        else:
            step.put(ranks.send_away(one, require_enough(one, self.count)))
            step.note("removed", one.id, numbers=(self.count, one.count - self.count))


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
            return step.note("returned_one", one.id)
        count = owed = one.removed if self.count is None else require_some(self.count)
        if count > one.removed:
            raise IllegalError(f"Only {one.removed:,} of the {one.noun} are out of play.")
        for group in one.absent:
            coming = min(owed, group.count)
            one, owed = ranks.bring_back(one, group, coming), owed - coming
        step.put(one)
        return step.note("returned", one.id, numbers=(count, one.count))


class Delete(Struct, frozen=True):
    """Strike a combatant from the fight, as though it had never been added. Its detachments go too."""

    who: int

    def play(self, step: Step) -> None:
        troop = [one.id for one in step.fight.troop(self.who)]
        step.note("deleted", *troop)
        for who in reversed(troop):
            release(step, who)
            if who in step.fight.roster:
                strike_off(step, who)
