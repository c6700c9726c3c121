"""The rules in force, and the other choices that hold for a whole fight."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.model import members
from hordekeeper.fight.model.checks import require_some
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.step import Action, Step
from hordekeeper.rules.settings import RULE_SETS, RuleSet
from hordekeeper.rules.vocabulary import Edition


class SetEdition(Struct, frozen=True):
    edition: Edition

    def play(self, step: Step) -> None:
        step.change(edition=self.edition)
        step.tell(events.EditionSet(self.edition))


class ChooseRules(Struct, frozen=True):
    name: RuleSet

    def play(self, step: Step) -> None:
        step.change(rule_set=self.name, settings=RULE_SETS[self.name])
        _conform(step)
        step.tell(events.RuleSetChosen(self.name))


class SetRule(Struct, frozen=True):
    name: str
    value: str
    horde: Horde | None = None

    def play(self, step: Step) -> None:
        settings = step.fight.settings.changed(self.name, self.value)
        if self.horde:
            step.put(self._for_one(self.horde))
            step.tell(events.HordeRuleChanged(self.horde.id, f"{self.name} {self.value}"))
        else:
            step.change(settings=settings)
            step.tell(events.RuleChanged(f"{self.name} {self.value}"))
            for horde in step.fight.hordes:
                if dict(horde.rules).get(self.name, self.value) != self.value:
                    step.tell(events.HordeKeepsRule(horde.id, f"{self.name} {self.value}"))
        _conform(step)

    def _for_one(self, horde: Horde) -> Horde:
        if self.name == "pool" and horde.starts_few:
            horde = members.pool_the_few(horde) if self.value == "on" else replace(horde, starts_few=False)
        return members.with_rules(horde, {self.name: self.value})


class Split(Struct, frozen=True):
    """Go back to tracking each member, and rolling each die."""

    horde: Horde

    def play(self, step: Step) -> None:
        step.put(members.with_rules(self.horde, members.INDIVIDUALS))
        _conform(step)
        horde = step.fight.horde(self.horde.id)
        step.tell(events.SplitUp(horde.id, horde.count, horde.block.hp, step.fight.to_next_kill(horde)))


def _conform(step: Step) -> None:
    for horde in step.fight.hordes:
        if step.fight.settings.pool == "off":
            horde = replace(horde, starts_few=False)  # however it grows, it is not to be pooled
        step.put(members.conform(horde, step.fight.settings_of(horde)))


class SetFront(Struct, frozen=True):
    line: tuple[int, ...]

    def play(self, step: Step) -> None:
        for who in self.line:
            if not step.fight[who].ally:
                raise IllegalError(f"Only the party and its allies hold the front, not {step.fight[who].name}.")
        step.change(front=self.line)
        step.tell(events.FrontSet(self.line) if self.line else events.FrontEnded())


class SetOwnFront(Struct, frozen=True):
    """Give one horde or monster a front line of its own. Its detachments follow."""

    who: int
    line: tuple[int, ...]

    def play(self, step: Step) -> None:
        attacker = step.fight[self.who]
        for who in self.line:
            if step.fight[who].ally == attacker.ally:
                raise IllegalError(f"{step.fight[who].name} and {attacker.name} are on the same side.")
        for part in step.fight.with_detachments(self.who):
            step.put(replace(part, front=self.line))
        step.tell(events.OwnFrontSet(self.line, self.who) if self.line else events.OwnFrontEnded(self.who))


class SetReach(Struct, frozen=True):
    reach: int | None

    def play(self, step: Step) -> None:
        step.change(reach=self.reach)
        if self.reach is None:
            step.tell(events.ReachEnded())
        else:
            step.tell(events.ReachSet(require_some(self.reach)))


class ShowCount(Struct, frozen=True):
    exact: bool

    def play(self, step: Step) -> None:
        step.change(exact_count=self.exact)
        step.tell(events.CountShown("exact" if self.exact else "vague"))


class SetFlavour(Struct, frozen=True):
    on: bool

    def play(self, step: Step) -> None:
        step.change(flavour=self.on)
        step.tell(events.FlavourSet("on" if self.on else "off"))


class Focus(Struct, frozen=True):
    """Turn to a hostile horde, and perhaps do something with it."""

    horde: int
    then: Action | None = None

    def play(self, step: Step) -> None:
        step.change(focus=self.horde)
        if self.then:
            self.then.play(step)
        else:
            step.tell(events.Focused(self.horde))
