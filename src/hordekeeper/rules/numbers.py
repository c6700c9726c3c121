"""Arithmetic that serves one fight as integers, and ten thousand at once as NumPy arrays."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from numpy import signedinteger
    from numpy.typing import NDArray

Whole = TypeVar("Whole", int, "NDArray[signedinteger[Any]]")


def least(first: Whole, second: Whole | int) -> Whole:
    """`min`, for integers and arrays alike."""
    if isinstance(first, int):
        return first if first < second else second
    return first.clip(max=second)


def only_if(condition: Any, value: Whole) -> Whole:
    """The value where the condition holds, and 0 elsewhere. An array cannot go through `if`."""
    kept: Whole = value * condition
    return kept


def divide_up(total: Whole, divisor: int) -> Whole:
    rounded: Whole = (total + divisor - 1) // divisor
    return rounded


def places(values: Sequence[Whole]) -> list[Whole]:
    """Where each value comes, from 0, with the largest first and equals in the order given."""
    found = [value * 0 for value in values]
    if values and isinstance(values[0], int):
        for place, index in enumerate(sorted(range(len(values)), key=lambda index: -values[index])):
            found[index] += place
        return found
    for earlier, later in combinations(range(len(values)), 2):  # arrays cannot be sorted against each other
        found[earlier] += values[later] > values[earlier]
        found[later] += values[later] <= values[earlier]
    return found


def round_step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20, 50 and so on that covers `span` in no more than `most` steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= most * step)
