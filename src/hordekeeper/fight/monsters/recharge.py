"""Actions that come back on a d6 at the start of a monster's turn."""

from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.monsters.spending import set_spent
from hordekeeper.fight.step import Step


def _roll(step: Step, who: int) -> None:
    for part in step.fight.with_detachments(who):
        for ref, each in bearers.within(part) if part.standing else ():
            for limit in uses.limits(part).values() if each.spent else ():
                if not limit.recharge or limit.name not in each.spent:
                    continue
                roll = step.roller.d(6)
                if roll >= limit.recharge:
                    set_spent(step, ref, limit.name, 0)
                    step.tell(events.Recharged(ref.id, roll, limit.name, ref.members))
                else:
                    step.tell(events.NotRecharged(ref.id, roll, limit.name, ref.members))


def _in_play(fight: Fight) -> bool:
    return any(limit.recharge for one in fight.npcs for limit in uses.limits(one).values())


RULE = Rule("Recharge", _in_play, turn_starts=_roll)
