"""When a fight is won or lost."""

from hordekeeper.fight import events
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step


def _party_down(fight: Fight) -> bool:
    return bool(fight.characters) and not any(character.standing for character in fight.characters)


def _announce(step: Step, before: Fight) -> None:
    fight = step.fight
    if before.foes and not fight.foes and not fight.waves and before.roster.keys() <= fight.roster.keys():
        step.tell(events.NoFoesLeft())
    if _party_down(fight) and not _party_down(before):
        step.tell(events.PartyDown())


RULE = Rule("Goals", lambda fight: False, after_change=_announce)
