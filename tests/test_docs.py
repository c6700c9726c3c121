"""The manual is true, and leaves no command out."""

import re
from contextlib import suppress
from pathlib import Path

import click
import pytest
from playing import Played

from hordekeeper.cli import horde
from hordekeeper.errors import IllegalError
from hordekeeper.language.commands import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


def test_the_readmes_fight_plays_as_printed(table):
    printed = re.search(r"```console\n(.*?)```", PAGES[ROOT / "README.md"], re.DOTALL)[1]
    played = [f"> {command}\n{table.say(command)}\n" for command in re.findall(r"^> (.*)", printed, re.MULTILINE)]
    assert "".join(played) == printed


def test_the_python_examples_run():
    blocks = re.findall(r"```python\n(.*?)```", "".join(PAGES.values()), re.DOTALL)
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


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_every_example_in_the_help_is_understood(command):
    for example in command.examples:
        fight = Played("edition 2014", "pc Ana hp 50 ac 9", "pc Bram hp 50 ac 9", "pc Mira", "add 12 guards ally")
        fight.say("add wight", "add young red dragon", "add 60 skeletons", "detach 3 as archers", "attack")
        # Whether the fight allows it just now is another matter.
        with suppress(IllegalError):
            assert fight.say(example).reply.lines
    assert command.examples[0] in fight.say(f"help {command.name}").told
