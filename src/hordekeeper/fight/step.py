"""The workbench on which one action turns a fight into the next."""

from typing import Protocol

from msgspec.structs import replace

from hordekeeper.fight.events import AnyEvent, Note, Outcome, Participant, Topic
from hordekeeper.fight.model.combatants import THE_PARTY, Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules.chance import Roller


class Step:
    """Holds the fight so far and what has happened. An error abandons it, so a refusal changes nothing."""

    def __init__(self, fight: Fight, roller: Roller) -> None:
        self.before = fight
        self.fight = replace(fight, amendable=None)
        self.roller = roller
        self._events: list[AnyEvent] = []
        self._known = {THE_PARTY.id: THE_PARTY, **fight.roster}  # those who leave are still named in the outcome

    def rewind(self, earlier: Fight) -> None:
        self.fight = earlier
        self._known |= earlier.roster

    def put(self, combatant: Combatant) -> None:
        self._known[combatant.id] = combatant
        self.fight = self.fight.put(combatant)

    def change(self, **fields: object) -> None:
        self.fight = replace(self.fight, **fields)

    def tell(self, event: AnyEvent) -> None:
        self._events.append(event)

    def note(self, topic: Topic, *who: int, numbers: tuple[int, ...] = (), text: str = "") -> None:
        self.tell(Note(topic, who, numbers, text))

    def outcome(self) -> Outcome:
        ids = dict.fromkeys(who for event in self._events for who in event.involves())
        participants = {who: _role(self._known[who]) for who in ids}
        return Outcome(tuple(self._events), participants)


class Action(Protocol):
    """Something that the GM does. Actions are plain values; `apply` plays them."""

    def play(self, step: Step, /) -> None: ...


def _role(one: Combatant) -> Participant:
    return Participant(one.name, one.noun if isinstance(one, Horde) else None, isinstance(one, Character), one.hidden)
