"""Actions that come back on a d6 at the start of a monster's turn."""

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.combatants import Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step


def _roll(step: Step, who: int) -> None:
    one = step.fight[who]
    if not isinstance(one, Monster) or not one.standing:
        return
    for action in one.block.save_actions:
        if action.name not in one.spent:
            continue
        roll = step.roller.d(6)
        if roll >= (action.recharge or 0):
            one = replace(one, spent=tuple(name for name in one.spent if name != action.name))
            step.put(one)
            step.tell(events.Recharged(who, roll, action.name))
        else:
            step.tell(events.NotRecharged(who, roll, action.name))


def _in_play(fight: Fight) -> bool:
    return any(action.recharge for one in fight.npcs for action in one.block.save_actions)


RULE = Rule("Recharge", _in_play, turn_starts=_roll)
