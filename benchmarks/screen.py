"""Every kind of command in Harrow, from Enter to the GM's screen."""

from functools import partial
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory

from fights import heading, once, row
from harness import LAPTOP, Server, chromium
from harrow import FIRST_TURN

from hordekeeper import Table

RUNS = 7

COMMANDS = {
    "damage": ["12 slashing"],
    "damage to a leader": ["hit wight 12"],
    "healing": ["hit Brak 20", "heal Brak 9"],
    "area": ["fireball 28"],
    "volley": ["zombies: attack"],
    "amendment": ["zombies: attack", "shield Mira"],
    "allies": ["guards: attack"],
    "leader": ["wight: attack"],
    "breath": ["dragon: use acid breath Theron saved, Brak failed, guards x8"],
    "saves": ["saves dc 15"],
    "condition": ["prone Brak for 2"],
    "zone": ["zone spirit guardians 18 by Mira"],
    "next turn, to a horde": ["next"],
    "next turn, to a leader": ["next", "next"],
    "detach": ["detach 12"],
    "add": ["add 30 goblins"],
    "plain speech": ["Brak hits the wight for 14"],
    "undo": ["7", "undo"],
    "recap": ["recap"],
}
"""The last command of each is timed. Those before it lead up to it."""

# From the key going down to the end of the first frame that is drawn with the answer in it.
# It first waits for the screen to settle from the commands that led up to it.
ENTER_TO_SCREEN = """async (command) => {
    const { whenSent } = await import("./static/gm/queue.js");
    await new Promise((resolve) => setTimeout(resolve, 250));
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


def main() -> None:
    heading("Harrow, from Enter to the screen", ["command", "median ms", "slowest ms"])
    with TemporaryDirectory() as home, Table.open(home) as table, Server(home) as server, chromium() as browser:
        server.say(*FIRST_TURN)
        page = browser.new_page(**LAPTOP)
        page.goto(server.gm_link)
        enter = partial(page.evaluate, ENTER_TO_SCREEN)
        hit_points = count(90)
        for kind, commands in COMMANDS.items():
            taken = []
            for _ in range(RUNS):
                # The table remembers what it has rendered, so no two runs may start from the same fight.
                hp = next(hit_points)
                table.run("\n".join(f"set {name} hp {hp}" for name in ("Theron", "Mira", "Brak", "wight")))
                table.say(f"set zombies count {50 + hp % RUNS} tally {hp % 13}")
                taken.append(once(table, commands, enter))
            row(kind, median(taken), max(taken))


if __name__ == "__main__":
    main()
