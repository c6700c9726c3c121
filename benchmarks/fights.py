"""The fights and the commands that the benchmarks time."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from time import perf_counter

from hordekeeper import Table
from hordekeeper.fight.model.state import Fight

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))  # for `harness`: the real server and browser

FEATURES = {
    "damage": ["12 slashing"],
    "area": ["fireball 28 dc 15"],
    "attack": ["attack"],
    "amend": ["attack 20", "shield Ana"],
    "saves": ["saves dc 15"],
    "allies": ["guards: attack"],
    "leader": ["wight: attack"],
    "zone and turn": ["zone spirit guardians 18 dc 15 by Ana", "next"],
    "condition": ["prone Ana for 2"],
    "detach": ["detach 12"],
    "add": ["add 30 gob"],
    "undo": ["7", "undo"],
    "recap": ["recap"],
    "list fights": ["fight list"],
}
"""The last command of each is timed. Those before it lead up to it."""


# From the key going down to the end of the first frame that is drawn with the answer in it.
# It first waits for the screen to settle from the commands that led up to it.
ENTER_TO_SCREEN = """async (command) => {
    const { whenSent } = await import("./static/gm/queue.js");
    await new Promise((resolve) => setTimeout(resolve, 150));
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
    const box = document.getElementById("box");
    box.value = command;
    const start = performance.now();
    box.form.requestSubmit();
    await whenSent();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const refusal = document.getElementById("refusal").textContent;
    if (refusal) throw new Error(refusal);
    return performance.now() - start;
}"""


def lay_out(table: Table, horde: int, scale: int = 1) -> None:
    """A usual table has 8 combatants, 200 commands and 20 saved fights. `scale` multiplies all three."""
    earlier = ["add 40 zombies", "12", "fight new"] * (20 * scale - 1)
    letters = "ABCDEFGHIJ"[:scale]
    names = ["Ana", *(f"{name} {letter}" for letter in letters for name in ("Bram", "Cade", "Mira", "Oswin", "Pell"))]
    party = [f"pc {name} hp 60 ac {12 + place % 8} level 5" for place, name in enumerate(names[: 5 * scale])]
    others = [f"add {3 * scale - 3} ghouls leaders"] * (scale > 1) + ["add wight", "add 12 guards ally"]
    played = ["3", "attack 9", "heal skeletons 3", "long rest"] * (50 * scale)
    table.run("\n".join([*earlier, *party, *others, f"add {horde} skeletons", *played]))


def set_up(script: str) -> Fight:
    with Table.scratch(seed=0) as table:
        table.run(script)
        return table.fight


def timed(work: Callable[[], object]) -> float:
    """In milliseconds."""
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def once(table: Table, commands: list[str], time_it: Callable[[str], float]) -> float:
    """Time a feature's last command, then put the fight back as it was."""
    saved = table.view(0).saved
    for command in commands[:-1]:
        table.say(command)
    taken = time_it(commands[-1])
    now = table.view(0).saved
    if saved and now and now.commands > saved.commands:
        table.say(f"undo {now.commands - saved.commands}")
    return taken


def typical(table: Table, commands: list[str], time_it: Callable[[str], float], runs: int) -> float:
    return median(once(table, commands, time_it) for _ in range(runs))


def short(milliseconds: float) -> str:
    return f"{milliseconds:.1f}" if milliseconds < 10 else f"{milliseconds:,.0f}"


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def heading(title: str, columns: Iterable[str]) -> None:
    print(f"\n{title}\n")
    row(*(columns := list(columns)))
    row(*["---"] * len(columns))
