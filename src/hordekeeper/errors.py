"""Every way in which Hordekeeper says no. A refusal changes nothing, and its message is for the GM."""

from collections.abc import Iterable


class HordeError(Exception):
    """The base of all of Hordekeeper's own errors."""

    def __init__(self, *message: object, readings: Iterable[str] = ()) -> None:
        super().__init__(*message)
        self.readings = tuple(readings)
        """Whole lines that the GM may have meant, to offer her."""


class MalformedError(HordeError):
    """The words, or the file, cannot be read."""


class AmbiguousError(HordeError):
    """The words could mean more than one thing."""


class IllegalError(HordeError):
    """The command is clear, but the fight does not allow it."""


class MissingFigureError(IllegalError):
    """The command needs a figure, such as an AC or a DC, that nobody has given."""


class LimitError(HordeError):
    """The input is past one of the stated limits."""


class StoreError(HordeError):
    """The saved fights cannot be read or written."""


class StoreFullError(StoreError):
    """There is no room left to save in."""
