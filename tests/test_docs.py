"""The manual is true, and leaves no command out."""

import re
from itertools import chain
from pathlib import Path

import click
import pytest
from playing import Played

from hordekeeper.cli import horde
from hordekeeper.language.commands import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]}
MANUAL = [text for path, text in PAGES.items() if path.parent.name != "developers" and path.name != "architecture.md"]


def test_the_readmes_fight_plays_as_printed(table):
    printed = re.search(r"```console\n(.*?)```", PAGES[ROOT / "README.md"], re.DOTALL)[1]
    played = [f"> {command}\n{table.say(command)}\n" for command in re.findall(r"^> (.*)", printed, re.MULTILINE)]
    assert "".join(played) == printed


def test_the_first_fight_plays_as_told(table):
    page = PAGES[ROOT / "docs" / "first-fight.md"]
    blocks = [block.splitlines() for block in re.findall(r"```text\n(.*?)```", page, re.DOTALL)]
    skeletons = []
    for block in blocks:
        table.run("\n".join(block))
        skeletons.append(table.fight.hordes[0].count)
    assert skeletons == [40, 39, 37, 21, 21, 21, 21, 0]


def test_the_python_examples_run():
    blocks = re.findall(r"```python\n(.*?)```", "".join(MANUAL), re.DOTALL)
    assert blocks
    for block in blocks:
        exec(block, {})


def test_every_command_is_in_the_manual():
    page = PAGES[ROOT / "docs" / "commands.md"]
    assert [command.name for command in COMMANDS if not re.search(rf"`(\w+: )?{command.name}\b", page)] == []
    subcommands = horde.list_commands(click.Context(horde))
    assert [name for name in subcommands if f"horde {name}" not in PAGES[ROOT / "README.md"]] == []


def test_every_link_leads_somewhere():
    links = [(page, link) for page, text in PAGES.items() for link in re.findall(r"\]\((?!http|#)([^)#]+)", text)]
    assert [link for page, link in links if not (page.parent / link).exists()] == []


_SETUP = [
    "edition 2014", "pc Ana hp 50 ac 9 dc 15", "pc Bram hp 50 ac 9", "pc Mira hp 40 ac 9 dc 15", "add 12 guards ally",
    "add wight", "add adult red dragon", "add 60 skeletons", "detach 3 as archers",
]  # fmt: skip
# What must have happened for an example to be allowed, by how the example begins.
_BEFORE = {
    "pc ": ["fight new party none"],
    ("shield", "landed", "uncanny", "roll"): ["attack Ana 8"],
    "death": ["hit Ana 50"],
    "return": ["remove 3"],
    "redo": ["undo"],
    "skeletons: rule": [],
    "event off": ["round 2: morale"],
    "note off": ["note The gate holds."],
    ("fight restore", "trash restore"): ["fight copy", "fight delete 1"],
    "party use": ["party rename Tuesday"],
    "party delete": ["party rename Guests"],
    "keep": ["spirit guardians 9"],
    "rider Ana": ["add 8 ghasts pooled", "ghasts: attack Ana with claw", "landed 1"],
    "save Mira": ["concentrate Mira"],
    "detach": ["merge"],
    "wave off": ["wave 5 round 2"],
    ("zone off", "zone spirit guardians off"): ["zone spirit guardians 18 by Ana"],
}


@pytest.mark.parametrize(("command", "example"), [(one.name, example) for one in COMMANDS for example in one.examples])
def test_every_example_in_the_help_works(command, example):
    fight = Played(*_SETUP)
    before = [commands for opening, commands in _BEFORE.items() if example.startswith(opening)]
    if not before and example.endswith(" off") and (on := _begun_by(example)):
        before = [[on]]
    assert fight.say(*chain(*before), example).reply.lines
    assert example in fight.say(f"help {command}").told


def _begun_by(ending):
    """The example that begins what this one ends."""
    opening = ending.removesuffix(" off")
    examples = [example for command in COMMANDS for example in command.examples]
    return next((one for one in examples if one.startswith(opening) and one != ending), opening)
