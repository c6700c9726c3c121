"""Death Ward ends once it has kept its bearer alive. `resolving.damage` leaves the 1 hit point."""

from hordekeeper.fight import events
from hordekeeper.fight.actions.effects import end_effects
from hordekeeper.fight.events import Toll
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.step import Step
from hordekeeper.rules.effects import DEATH_WARDED


def spend(step: Step, ref: Ref, against: str) -> None:
    step.tell(events.SpellStopped(ref.id, "Death Ward", against, ref.members))
    end_effects(step, ref, lambda effect: effect.name == DEATH_WARDED)


def _after_damage(step: Step, toll: Toll) -> None:
    if toll.death_ward:
        spend(step, Ref(toll.who), "a drop to 0 hit points")


# A forecast lists the effect as left out, so it need not list the rule too.
RULE = Rule("Death Ward", lambda fight: False, after_damage=_after_damage)
