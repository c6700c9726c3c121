"""The controls that templates draw. Each holds its command, or its part of one, so templates build none."""

import re
from typing import Literal

from msgspec import Struct

Kind = Literal["character", "monster", "horde"]
Side = Literal["ally", "foe"]
ANYONE: tuple[Kind, ...] = ("character", "monster", "horde")
MONSTERS: tuple[Kind, ...] = ("monster", "horde")


class Button(Struct, frozen=True):
    """Says a command at once."""

    label: str
    command: str
    name: str | None = None
    """For a screen reader, where the label says too little."""
    pressed: bool | None = None
    disabled: bool = False
    question: str | None = None
    """Asked first."""
    closes: bool = False
    """Whether it closes its panel."""


class Figure(Struct, frozen=True):
    """A field that says its command, followed by its value, as soon as it is changed."""

    id: str
    label: str
    command: str
    value: int | str | None
    kind: Literal["number", "signed", "text"] = "number"
    """A phone's keyboard of digits has no minus sign, so only a plain number asks for it."""
    hint: str = ""
    if_empty: str = ""
    """What clearing it says. Without this, clearing it changes nothing."""
    most: int | None = None
    too_many: str = ""
    """Why a number above `most` is not sent."""


class Target(Struct, frozen=True):
    """A combatant, or one member of a group, that a tap can choose."""

    id: int
    name: str
    words: str
    kind: Kind
    side: Side
    card: str
    """The region that shows them."""
    member: int | None = None


class Phrase(Struct, frozen=True):
    """Part of a command. One with a slot is left out while the slot is empty."""

    before: str
    slot: Literal["amount", "targets", "options", ""] = ""
    after: str = ""


class Verb(Struct, frozen=True, cache_hash=True):
    """What an action does. Taps fill its slots in any order, and `static/gm/action.js` puts them in this one."""

    pattern: tuple[Phrase, ...]
    page: str
    """The pad's page of options for it."""
    many: bool = False
    """Whether a tap on a row adds a target. Otherwise it replaces the target."""
    carries: tuple[Kind, ...] = ANYONE
    """The kinds of row that become its targets if they were tapped before it."""
    last_only: bool = False
    """Whether only the last of those rows does."""
    each: str = ""
    """How a number for one target is said, if one target can have numbers and options of its own."""
    actor: int | None = None
    side: Side | None = None
    """Of a usual attack: a tap on a monster of this side makes that one the attacker."""


class Option(Struct, frozen=True):
    """Words that an action can have. With `{}` in them, the digits that follow go there."""

    words: str
    slot: str
    """An action has at most one option in a slot."""
    each: bool = False
    """Whether it can be set on one target."""
    only_each: bool = False
    """Whether it must follow a target's name. Set on all, it follows each."""


class Chip(Struct, frozen=True, cache_hash=True):
    """A button that builds an action: it has a verb or an option."""

    label: str
    verb: Verb | None = None
    option: Option | None = None
    note: str = ""


def pattern(*parts: str | Phrase) -> tuple[Phrase, ...]:
    """Strings are our own words, as in `on {targets}`. Words that hold a user's name come as a `Phrase`."""
    return tuple(part if isinstance(part, Phrase) else _phrase(part) for part in parts)


def _phrase(words: str) -> Phrase:
    return Phrase(*re.split(r"\{(amount|targets|options)\}", words))  # type: ignore[arg-type]


def option(label: str, words: str = "", slot: str = "", *, each: bool = False, only_each: bool = False) -> Chip:
    words = words or label
    return Chip(label, option=Option(words, slot or words, each or only_each, only_each))
