"""Forms that say a command: the form's own words, then the words of each field that is filled in."""

from typing import Literal

from msgspec import Struct


class Input(Struct, frozen=True):
    label: str
    words: str
    """`{}` stands for what is typed or chosen."""
    kind: Literal["text", "number", "signed", "tick", "choice"] = "text"
    hint: str = ""
    required: bool = False
    choices: tuple[tuple[str, str], ...] = ()
    """Labels, and what each puts in the words. An empty one adds nothing."""
    role: Literal["new-name", "singly"] | None = None
    """Tells the page's script that it names a new character, or that it asks for a count of one."""


class Form(Struct, frozen=True):
    command: str
    inputs: tuple[Input, ...]
    submit: str
    name: str | None = None
    """Of its button, for a screen reader."""
    closes: bool = False
    ending: str = ""
    """Words that follow the fields'."""


NEW_CHARACTER = Form(
    "pc",
    (
        Input("Name", '"{}"', hint="Character", required=True, role="new-name"),
        Input("HP", "hp {}", "number"),
        Input("AC", "ac {}", "number"),
    ),
    submit="+",
    name="Add character",
)
