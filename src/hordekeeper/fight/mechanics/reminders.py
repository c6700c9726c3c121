"""What a GM would want pointed out, found by comparing the fight before and after a command."""

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step

SPLIT_AT = 8


def remind(step: Step) -> None:
    before, fight = step.before, step.fight
    for horde in fight.hordes:
        was = before.roster.get(horde.id)
        if isinstance(was, Horde) and was is not horde and horde.parent is None:
            _on_losses(step, horde)
    followers = any(isinstance(foe, Horde) for foe in fight.foes)
    for leader in fight.monsters:
        was = before.roster.get(leader.id)
        if followers and was and was.standing and not leader.standing and not leader.ally:
            step.note("leader_fell", leader.id)
    if (other := _overlooked(fight)) and other != _overlooked(before):
        step.note("others_stand", other)
    if before.foes and not fight.foes and not fight.waves and before.roster.keys() <= fight.roster.keys():
        step.note("victory")
    if _party_down(fight) and not _party_down(before):
        step.note("defeat")


def _on_losses(step: Step, horde: Horde) -> None:
    was, now = _strength(step.before, horde.id), _strength(step.fight, horde.id)
    if not horde.standing or now >= was:
        return
    if now * 2 <= horde.peak < was * 2 and not horde.ally:
        step.note("morale", horde.id)
    if now <= SPLIT_AT and horde.members is None:
        step.note("split_offer", horde.id)


def _strength(fight: Fight, who: int) -> int:
    return sum(part.count for part in fight.with_detachments(who) if isinstance(part, Horde))


def _party_down(fight: Fight) -> bool:
    return bool(fight.characters) and not any(character.standing for character in fight.characters)


def _overlooked(fight: Fight) -> int | None:
    """A hostile horde that stands while the one in focus does not."""
    spent = fight.focus is not None and not fight[fight.focus].standing
    return next((foe.id for foe in fight.foes if spent and isinstance(foe, Horde)), None)
