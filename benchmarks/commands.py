"""Every kind of command through each interface, in Harrow and in a fight ten times larger."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fights import ENTER_TO_SCREEN, heading, row, short, timed
from harness import LAPTOP, Server, chromium, horde
from harrow import FIRST_TURN

from hordekeeper import Table

sys.path.append(str(Path(__file__).parent.parent / "scripts"))

from site_build.assembly import build
from site_harness import Browser, FileHost, say, wait_until_kept_for_offline

COMMANDS = {
    "damage": ["12 slashing"],
    "plain speech": ["Brak hits the wight for 14"],
    "area on a mix": ["fireball 28 on 8 zombies, 4 skeletons, wight"],
    "spell on one target": ["hold person on Morvath by Mira"],
    "zone": ["zone spirit guardians 18 by Mira"],
    "volley": ["zombies: attack"],
    "amendment": ["zombies: attack", "shield Mira"],
    "breath": ["dragon: use acid breath Theron saved, Brak failed, guards x8"],
    "condition": ["prone Brak for 2"],
    "morale": ["morale"],
    "event": ["round 4: reveal dragon"],
    "next turn": ["next", "next"],
    "add": ["add 30 goblins"],
    "undo": ["7", "undo"],
    "recap": ["recap"],
}
"""The last command of each is timed. Those before it lead up to it."""
_STEPS_ADDED = {"undo": -1, "recap": 0}
_VARIETY = count()
_RUNS_IN_A_PAGE = 15  # its time comes in whole frames, so a few runs give no steady median


class Interface(NamedTuple):
    say: Callable[[str], object]
    """For the commands that are not timed."""
    time: Callable[[str], float]
    runs: int = 5


def harrow(scale: int) -> list[str]:
    """At ten times the size it has 60 characters, 50 hordes and 30 leaders."""
    lines = list(FIRST_TURN)
    for letter in "BCDEFGHIJ"[: scale - 1]:
        party = [f"pc {name}{letter} level 8 hp 60 ac 16" for name in ("Ash", "Cole", "Dunn", "Eld", "Kip", "Nox")]
        monsters = ["16 bandits", "30 cultists", "24 kobolds", "10 wolves", "50 gnolls", "ogre", "troll", "ettin"]
        lines.append("; ".join([*party, *(f"add {kind} init 1" for kind in monsters)]))
    return [*lines, "zombies:"]


def measure(interface: Interface, commands: list[str]) -> float:
    taken = []
    for _ in range(interface.runs):
        # The screens remember what they have drawn, so no two runs may start from the same fight.
        hp = 90 + next(_VARIETY)
        hurt = [f"set {name} hp {hp}" for name in ("Theron", "Mira", "Brak", "wight")]
        interface.say("; ".join([*hurt, f"set zombies count {50 + hp % 7} tally {hp % 13}"]))
        for command in commands[:-1]:
            interface.say(command)
        taken.append(interface.time(commands[-1]))
        interface.say(f"undo {1 + sum(_STEPS_ADDED.get(command, 1) for command in commands)}")
    return median(taken)


@contextmanager
def installed(scale: int) -> Iterator[dict[str, Interface]]:
    with TemporaryDirectory() as home, Table.open(home) as table, Server(home) as server, chromium() as browser:
        server.say(*harrow(scale))
        page = browser.new_page(**LAPTOP)

        def in_page(command: str) -> float:
            if page.url == "about:blank":  # only now, so that drawing it does not slow the other interfaces
                page.goto(server.gm_link)
            return page.evaluate(ENTER_TO_SCREEN, command)

        def in_terminal(command: str) -> None:
            horde(home, "do", command).check_returncode()

        yield {
            "Python": Interface(table.say, lambda command: timed(partial(table.say, command))),
            "`horde do`": Interface(table.say, lambda command: timed(partial(in_terminal, command))),
            "HTTP": Interface(table.say, lambda command: timed(partial(server.say, command))),
            "served page": Interface(server.say, in_page, _RUNS_IN_A_PAGE),
        }


@contextmanager
def static_site(scale: int) -> Iterator[dict[str, Interface]]:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        build(site := Path(folder) / "site")
        host = stack.enter_context(FileHost(site))
        browser = stack.enter_context(Browser(Path(folder) / "profile"))
        page = browser.open(host.url)
        say(page, "add 9 rats", "rats")
        wait_until_kept_for_offline(page)
        enter = partial(page.evaluate, ENTER_TO_SCREEN)
        for line in harrow(scale):
            enter(line)
        yield {"static site": Interface(enter, enter, _RUNS_IN_A_PAGE)}


def main() -> None:
    columns: dict[str, list[dict[str, float]]] = {}
    for sitting in (installed, static_site):
        for scale in (1, 10):
            with sitting(scale) as interfaces:
                for name, interface in interfaces.items():
                    times = {kind: measure(interface, commands) for kind, commands in COMMANDS.items()}
                    columns.setdefault(name, []).append(times)
    heading("Median ms: Harrow / ten times larger", ["command", *columns])
    for kind in COMMANDS:
        row(kind, *(f"{short(usual[kind])} / {short(large[kind])}" for usual, large in columns.values()))
