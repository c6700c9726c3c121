"""One action under way: the fight as it stands so far, and the events so far."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from hordekeeper.fight.events import Event, Outcome, Participant
from hordekeeper.fight.hooks import rules
from hordekeeper.fight.model.combatants import THE_PARTY, Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight, LastCast, LastVolley, OpenTurn
from hordekeeper.rules.chance import Roller

CommandReader = Callable[[str, Fight], tuple[str, "Action"]]
"""Reads a scheduled command, and gives it in full with its action. The engine is handed one, as it has no parser."""


class Step:
    """An error abandons the step, which is why a refusal changes nothing."""

    can_be_amended = True

    def __init__(
        self, fight: Fight, roller: Roller, so_far: Outcome | None = None, read: CommandReader | None = None
    ) -> None:
        self.before = fight
        self.fight = replace(fight, amendable=None, last_cast=None, open_turn=None)
        self.roller = roller
        self.read = read
        self._so_far = so_far or Outcome()
        self.events = list(self._so_far.events)
        self._settled = self.fight
        self._supersedes = self._so_far.supersedes
        self._known = {THE_PARTY.id: THE_PARTY, **fight.roster}  # those who leave are still named in the outcome

    def put(self, combatant: Combatant) -> None:
        self._known[combatant.id] = combatant
        self.fight = self.fight.put(combatant)

    def change(self, **fields: object) -> None:
        self.fight = replace(self.fight, **fields)

    def tell(self, event: Event) -> None:
        self.events.append(event)
        for toll in event.tolls():
            if toll.damage or toll.hits:
                for rule in rules():
                    rule.after_damage(self, toll)

    def settle(self) -> None:
        """Let the rules react to whatever has changed since they last looked."""
        before = self._settled
        for rule in rules():
            rule.after_change(self, before)
        self._settled = self.fight

    def rewind(self, snapshot: LastVolley | LastCast | OpenTurn) -> None:
        """Go back to a moment in the last command. Only a move of the focus since then is kept."""
        earlier = snapshot.before
        if self.fight.focus in earlier.roster:
            earlier = replace(earlier, focus=self.fight.focus)
        self.fight = self._settled = earlier
        self._known |= earlier.roster
        if self._so_far.events and not self._so_far.only_looks:  # that command is in this very line
            del self.events[snapshot.events :]
        else:
            self._supersedes = snapshot.events

    @property
    def only_looks(self) -> bool:
        own = self.events[len(self._so_far.events) :]
        return bool(own) and all(event.only_looks for event in own)

    def outcome(self) -> Outcome:
        ids = dict.fromkeys(who for event in self.events for who in event.involves())
        known = {who: _participant(self._known[who]) for who in ids if who in self._known}
        participants = {who: known.get(who) or self._so_far.participants[who] for who in ids}
        return Outcome(tuple(self.events), participants, self._supersedes)


class Action(Protocol):
    """Something that the GM does. Actions are plain values; `apply` plays them."""

    def play(self, step: Step, /) -> None: ...


class InOrder(NamedTuple):
    actions: tuple[Action, ...]

    def play(self, step: Step) -> None:
        for action in self.actions:
            action.play(step)


def _participant(one: Combatant) -> Participant:
    noun = one.noun if isinstance(one, Horde) else None
    return Participant(one.name, noun, isinstance(one, Character), one.hidden, one.ally)
