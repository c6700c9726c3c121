"""Commands that concern the table and its history, and so are no actions in a fight."""

from typing import Literal

from msgspec import Struct


class Quoted(str):
    """A name that was typed in quotes, and so is a title even if it reads as a number."""


class Rewind(Struct, frozen=True):
    direction: Literal["undo", "redo"]
    steps: int = 1


class Ask(Struct, frozen=True):
    """A question, which changes nothing."""

    about: Literal["help", "show", "recap", "chat", "rules", "plans", "fights", "parties", "trash"]
    topic: str = ""


class ShowOne(Struct, frozen=True):
    who: int
    member: int | None = None


class NewFight(Struct, frozen=True):
    name: str | None = None
    party: str | None = None
    """The saved party that comes along, or the saved fight whose characters do; `none` for nobody."""


class ManageFight(Struct, frozen=True):
    verb: Literal["open", "rename", "copy", "delete"]
    fight: str | None
    """Its number or its title. None is the open one."""
    name: str | None = None
    """For the copy, or the new name."""


PartyVerb = Literal["use", "new", "save", "rename", "delete"]


class ManageParty(Struct, frozen=True):
    verb: PartyVerb
    name: str | None = None
    """The party to use or delete, or else the new name."""


class RestoreDeleted(Struct, frozen=True):
    name: str | None = None
    """Its name, or its number in the trash. None is the last one deleted."""
    kind: Literal["fight", "party", "monster"] | None = None


class OpenExample(Struct, frozen=True):
    name: str


Request = Rewind | Ask | ShowOne | NewFight | ManageFight | ManageParty | RestoreDeleted | OpenExample
