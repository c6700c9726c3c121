"""Commands that concern the table and its history, and so are no actions in a fight."""

from typing import Literal

from msgspec import Struct


class Rewind(Struct, frozen=True):
    direction: Literal["undo", "redo"]
    steps: int = 1


class Ask(Struct, frozen=True):
    """A question, which changes nothing."""

    about: Literal["help", "show", "recap", "rules", "fights"]
    topic: str = ""


class NewFight(Struct, frozen=True):
    name: str | None = None
    party: str | None = None
    """The saved fight whose party comes along, if not the current one's; `none` for nobody."""


class ManageFight(Struct, frozen=True):
    verb: Literal["open", "rename", "copy", "delete"]
    fight: str | None
    """Its number or its title. None is the open one."""
    name: str | None = None
    """For the copy, or the new name."""


class OpenExample(Struct, frozen=True):
    name: str


Request = Rewind | Ask | NewFight | ManageFight | OpenExample
