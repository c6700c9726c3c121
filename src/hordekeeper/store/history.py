"""The steps of each fight. Every method runs inside its caller's transaction.

A step holds the whole fight as it left it, so a damaged step costs no other, and undo only moves the head.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec import DecodeError, json

from hordekeeper.fight.events import Outcome, PartyTaken
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.store.database import Database
from hordekeeper.store.encoding import decode_outcome, decode_state, encode_outcome, pack, unpack, with_stubs

Kind = Literal["blow", "party", "lost", "other"]
"""A fight has begun once a `blow` is struck. In a `party` step it takes a saved party. A `lost` step was damaged,
and play went on without it."""


class SavedStep(NamedTuple):
    command: str
    outcome: Outcome
    state: Fight


class Entry(NamedTuple):
    """One command in a fight's log."""

    number: int
    command: str
    packed: bytes | None

    def outcome(self) -> Outcome | None:
        """None if its record is damaged."""
        return _sound_outcome(self.packed) if self.packed else None


def hurts(outcome: Outcome) -> bool:
    return any(list(event.tolls()) for event in outcome.events)


def _kind_of(step: SavedStep) -> Kind:
    if any(isinstance(event, PartyTaken) for event in step.outcome.events):
        return "party"
    return "blow" if hurts(step.outcome) or any(map(_has_losses, step.state.npcs)) else "other"


def _has_losses(one: Horde | Monster) -> bool:
    return bool(one.slain or one.removed) if isinstance(one, Horde) else one.hp == 0


class History:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._last_read: tuple[bytes, Fight] | None = None

    def top(self, fight: int) -> int:
        """The last step, counting those that wait for a redo."""
        return int(self._db.value("SELECT max(number) FROM steps WHERE fight = ?", fight) or 0)

    def state(self, fight: int, number: int) -> Fight | None:
        """The fight as that step left it, or None if the step is damaged."""
        return self._decoded(self._db.value("SELECT state FROM steps WHERE fight = ? AND number = ?", fight, number))

    def latest_sound(self, fight: int, number: int) -> tuple[int, Fight]:
        """That step, or else the nearest before it that is not damaged, with its state."""
        rows = self._db.run(
            "SELECT number, state FROM steps WHERE fight = ? AND number <= ? ORDER BY number DESC", fight, number
        )
        for found, packed in rows:
            if state := self._decoded(packed):
                return found, state
        return 0, Fight()

    def next_sound(self, fight: int, number: int) -> tuple[int, Fight] | None:
        """That step, or else the nearest after it that is not damaged, with its state."""
        for later in range(number, self.top(fight) + 1):
            if state := self.state(fight, later):
                return later, state
        return None

    def mark_lost(self, fight: int, first: int, last: int) -> None:
        self._db.run("UPDATE steps SET kind = 'lost' WHERE fight = ? AND number BETWEEN ? AND ?", fight, first, last)

    def entries(self, fight: int, first: int, last: int) -> list[Entry]:
        rows = self._db.run(
            "SELECT number, command, iif(kind = 'lost', NULL, outcome) FROM steps"
            " WHERE fight = ? AND number BETWEEN ? AND ? ORDER BY number",
            *(fight, max(1, first), last),
        )
        return [Entry(*row) for row in rows]

    def sound_steps(self, fight: int) -> Iterator[tuple[int, SavedStep]]:
        """Every step that is not damaged, with its number."""
        rows = self._db.run("SELECT number, command, outcome, state FROM steps WHERE fight = ? ORDER BY number", fight)
        for number, command, outcome, packed in rows:
            if state := self._decoded(packed):
                yield number, SavedStep(command, _sound_outcome(outcome) or Outcome(), state)

    def last_of_kind(self, fight: int, kind: Kind, first: int, last: int) -> int | None:
        number: int | None = self._db.value(
            "SELECT max(number) FROM steps WHERE fight = ? AND kind = ? AND number BETWEEN ? AND ?",
            *(fight, kind, first, last),
        )
        return number

    def give_party(self, fight: int, first: int, party: int) -> None:
        """Another party plays from that step on."""
        self._db.run("UPDATE steps SET party = ? WHERE fight = ? AND number >= ?", party, fight, first)

    def write(self, fight: int, number: int, step: SavedStep, party: int | None) -> None:
        stubbed, blocks = with_stubs(step.state)
        for digest, block in blocks.items():
            # Writing over a block that differs mends a damaged one, and with it every step that uses it.
            self._db.run(
                "INSERT INTO blocks VALUES (?1, ?2) ON CONFLICT (digest) DO UPDATE SET block = ?2 WHERE block != ?2",
                *(digest, block),
            )
        self._db.run(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(fight, number, _kind_of(step), party, step.command),
            *(encode_outcome(step.outcome), pack(json.encode(stubbed))),
        )

    def drop_from(self, fight: int, number: int) -> None:
        self._db.run("DELETE FROM steps WHERE fight = ? AND number >= ?", fight, number)

    def make_room(self, fight: int, number: int) -> None:
        """Move the steps from `number` on up by one. They go by way of negative numbers, so that no two collide."""
        self._db.run("UPDATE steps SET number = -number - 1 WHERE fight = ? AND number >= ?", fight, number)
        self._db.run("UPDATE steps SET number = -number WHERE fight = ? AND number < 0", fight)

    def copy(self, fight: int, to: int) -> None:
        self._db.run(
            "INSERT INTO steps SELECT ?, number, kind, party, command, outcome, state FROM steps WHERE fight = ?",
            *(to, fight),
        )

    def _decoded(self, packed: bytes) -> Fight | None:
        # A preview, a command and a screen all read the same step in turn.
        if self._last_read and self._last_read[0] == packed:
            return self._last_read[1]
        try:
            state = decode_state(unpack(packed), self._block)
        except DecodeError:
            return None
        self._last_read = packed, state
        return state

    def _block(self, digest: str) -> bytes | None:
        block: bytes | None = self._db.value("SELECT block FROM blocks WHERE digest = ?", digest)
        return block


def _sound_outcome(packed: bytes) -> Outcome | None:
    with suppress(DecodeError):
        return decode_outcome(packed)
    return None
