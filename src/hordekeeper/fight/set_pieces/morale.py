"""When a horde might break."""

from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step


def _remind(step: Step, before: Fight) -> None:
    fight = step.fight
    for horde in fight.hordes:
        if horde.id not in before.roster or horde.parent or horde.ally or not horde.standing:
            continue
        if fight.strength(horde.id) * 2 <= horde.peak < before.strength(horde.id) * 2:
            step.tell(events.AtHalfStrength(horde.id))
    followers = any(isinstance(foe, Horde) for foe in fight.foes)
    for leader in fight.monsters:
        was = before.roster.get(leader.id)
        if followers and was and was.standing and not leader.standing and not leader.ally:
            step.tell(events.LeaderFell(leader.id))


RULE = Rule("Morale", lambda fight: False, after_change=_remind)
