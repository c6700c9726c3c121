"""The first screen, whose form for adding monsters is also the Add panel's."""

from functools import cache

from msgspec import Struct

from hordekeeper.table.examples import examples
from hordekeeper.web.parts.controls import Button
from hordekeeper.web.parts.forms import Input


class MonsterForm(Struct, frozen=True):
    command: str = "add"
    usual_count: int = 40
    counts: tuple[int, ...] = (1, 4, 20, 50, 100, 1000)
    usual: tuple[tuple[str, str], ...] = (
        ("Skeletons", "undead"),
        ("Zombies", "undead"),
        ("Goblins", "fey"),
        ("Kobolds", "dragon"),
        ("Bandits", "humanoid"),
        ("Wolves", "beast"),
    )
    """Monsters that one tap adds, each with its token."""
    figures: tuple[Input, ...] = (
        Input("Hit points", "hp {}", "number"),
        Input("AC", "ac {}", "number"),
        Input("CR", "cr {}", "signed"),
        Input("Attack", "attack {}", hint="+4 1d6+2 piercing"),
    )
    ticks: tuple[Input, ...] = (
        Input("Leaders, tracked singly", "leaders", "tick", role="singly"),
        Input("Allied", "ally", "tick"),
        Input("Bystanders", "bystander", "tick"),
        Input("Hidden", "hidden", "tick"),
        Input("Not the SRD's", "homebrew", "tick"),
    )


class FirstScreen(Struct, frozen=True):
    form: MonsterForm
    examples: tuple[tuple[Button, str], ...]


@cache
def first_screen() -> FirstScreen:
    buttons = ((Button(one.title, f"example {one.name}", closes=True), one.about) for one in examples())
    return FirstScreen(MonsterForm(), tuple(buttons))
