"""What goals, waves, events and notes share: each is a short list, from which the GM strikes one or all."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight.step import Step
from hordekeeper.rules.limits import Limit

GOALS = Limit(10, "goals in a fight")
EVENTS = Limit(50, "events to come in a fight")
NOTES = Limit(50, "notes in a fight")

_Item = TypeVar("_Item")


def change_set_piece(step: Step, **fields: object) -> None:
    step.change(set_piece=replace(step.fight.set_piece, **fields))


def strike(items: Sequence[_Item], number: int | None, noun: str) -> tuple[tuple[_Item, ...], tuple[_Item, ...]]:
    """The item with that number, counting from 1, or else all of them; and those that are left."""
    if not items:
        raise IllegalError(f"There is no {noun} to call off.")
    if number is None:
        return tuple(items), ()
    if not 1 <= number <= len(items):
        raise IllegalError(f"There is no {noun} {number}. `show` lists them.")
    return (items[number - 1],), (*items[: number - 1], *items[number:])
