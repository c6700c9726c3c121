"""Correcting a combatant's fields."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.model import members, naming
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.fields import Values, with_fields
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns.initiative import give_initiative
from hordekeeper.rules.tally import lethal_tally


class SetFields(Struct, frozen=True):
    who: int
    values: Values
    summary: str
    """The change as the GM said it."""

    def play(self, step: Step) -> None:
        was = step.fight[self.who]
        set_fields(step, self.who, self.values)
        now = step.fight[self.who]
        if self.values.keys() == {"name"}:
            step.tell(events.Renamed(self.who, was.name))
        else:
            step.tell(events.FieldsSet(self.who, self.summary))
        if isinstance(was, Horde) or isinstance(now, Horde):
            return
        if was.max_hp and now.max_hp != was.max_hp and "hp" in self.values and "max" not in self.values:
            step.tell(events.MaximumRaised(self.who, was.max_hp))


class SetMemberHp(Struct, frozen=True):
    horde: Horde
    member: int
    hp: int

    def play(self, step: Step) -> None:
        if not 0 < self.hp <= self.horde.block.hp:
            raise IllegalError(f"Each of {self.horde.name} has from 1 to {self.horde.block.hp:,} hit points.")
        member = members.pick(self.horde, self.member)[0]
        step.put(members.with_member(self.horde, replace(member, hp=self.hp)))
        step.tell(events.FieldsSet(self.horde.id, f"number {self.member} hp {self.hp:,}"))


def set_fields(step: Step, who: int, values: Values) -> None:
    one = with_fields(step.fight[who], values)
    if "name" in values:
        naming.require_unused(step.fight, one.name, renaming=who)
    if "tally" in values and isinstance(one, Horde):
        lethal = lethal_tally(step.fight.hp_each(one), step.fight.settings_of(one))
        if one.tally >= lethal:
            raise IllegalError(f"The tally stays under {lethal:,}. To kill with it, deal it as damage.")
    step.put(one)
    if isinstance(initiative := values.get("init"), int):
        give_initiative(step, who, initiative)
