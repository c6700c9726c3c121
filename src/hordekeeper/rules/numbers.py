"""Arithmetic that serves one fight as integers, and ten thousand at once as NumPy arrays."""

from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from numpy import signedinteger
    from numpy.typing import NDArray

Whole = TypeVar("Whole", int, "NDArray[signedinteger[Any]]")


def least(first: Whole, second: Whole | int) -> Whole:
    """`min`, for integers and arrays alike."""
    excess: Whole = (first - second) * (first > second)
    return first - excess
