"""What a set piece adds to a fight: goals, leaders who have yet to arrive, events and notes."""

from typing import Literal

from msgspec import Struct

from hordekeeper.bestiary.statblock import StatBlock

Result = Literal["won", "lost"]


class Goal(Struct, frozen=True, omit_defaults=True):
    """`hold` and `defeat` win the fight, and `protect` can lose it."""

    kind: Literal["hold", "defeat", "protect"]
    number: int | None = None
    """The last round to hold, or how many to defeat or to keep alive. None defeats them all."""
    who: tuple[int, ...] = ()
    secret: bool = False

    @property
    def decides(self) -> Result:
        return "lost" if self.kind == "protect" else "won"


class Entrance(Struct, frozen=True, omit_defaults=True):
    """A leader who waits out of play until a round begins."""

    who: int
    round: int
    reveals: bool = True
    added: bool = False
    """Whether it was added for this entrance alone, and so leaves if that is called off."""


class RoundEvent(Struct, frozen=True, omit_defaults=True):
    """A command that is carried out as a round begins."""

    round: int
    command: str
    names: tuple[int, ...] = ()
    """The combatants whom it names, so that it can follow a change of name."""
    brings_foes: bool = False
    blocks: tuple[StatBlock, ...] = ()
    """The GM's own monsters that it adds, as a fight needs nothing from outside itself."""


class SetPiece(Struct, frozen=True, omit_defaults=True):
    goals: tuple[Goal, ...] = ()
    decided_by: Goal | None = None
    """The first goal to win or lose the fight. What happens after it changes nothing."""
    entrances: tuple[Entrance, ...] = ()
    events: tuple[RoundEvent, ...] = ()
    """In the order in which they come."""
    notes: tuple[str, ...] = ()
