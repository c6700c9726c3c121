"""Start-up, many screens at once, and what is no command through each interface."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import httpx
from fights import ENTER_TO_SCREEN, FEATURES, heading, lay_out, row, short, timed, typical
from harness import HORDE, LAPTOP, Server, chromium, environment, horde

from hordekeeper import Table, sheet
from hordekeeper.forecast import forecast, size_up

Timer = Callable[[str], float]


@contextmanager
def sitting(browser: Any, horde: int, scale: int = 1) -> Iterator[tuple[Table, Server, Timer]]:
    with TemporaryDirectory() as home, Table.open(home) as table:
        lay_out(table, horde, scale)
        with Server(home) as server, browser.new_context(**LAPTOP) as context:
            page = context.new_page()
            page.goto(server.gm_link)
            yield table, server, partial(page.evaluate, ENTER_TO_SCREEN)


def watch(server: Server, screens: int) -> None:
    """Players' screens, as the server sees them. Real ones draw on devices of their own."""

    def follow() -> None:
        with suppress(httpx.HTTPError), server.api.stream("GET", "/players/stream") as stream:
            for _ in stream.iter_raw():
                pass

    for _ in range(screens):
        Thread(target=follow, daemon=True).start()


def peak_megabytes(pid: int) -> str:
    with suppress(OSError), open(f"/proc/{pid}/status", encoding="ascii") as status:  # noqa: PTH123
        return next(f"{int(line.split()[1]) / 1024:.0f}" for line in status if line.startswith("VmHWM"))
    return "not measured here"


# From a click on a panel's button to the first frame with the panel in it.
CLICK_TO_PANEL = """async (path) => {
    const panel = document.getElementById("panel");
    const { openPanel } = await import("./static/gm/panel.js");
    const start = performance.now();
    if (!(await openPanel(path.slice(1)))) throw new Error(`${path} did not open`);
    await new Promise(requestAnimationFrame);
    const taken = performance.now() - start;
    const closed = new Promise((resolve) => panel.addEventListener("close", resolve, { once: true }));
    panel.close();
    await closed; // or it would cut the next one short
    return taken;
}"""


def beside_the_fight(browser: Any) -> None:
    """What is no command: each feature's function, its subcommand, and its route."""
    features: dict[str, tuple[Callable[[Table], object], list[str], str]] = {
        "forecast": (lambda table: forecast(table.fight), ["forecast"], "/panels/forecast"),
        "sizing": (lambda table: size_up(table.fight), ["size"], "/panels/sizing"),
        "sheet": (lambda table: sheet.render(table.fight), ["sheet"], "/sheet"),
        "saved fights": (Table.fights, ["fights"], "/panels/fights"),
        "search": (
            lambda table: table.catalogue.search("gob", "2024"),
            ["monsters", "search", "gob"],
            "/panels/picks?q=gob",
        ),
    }
    cells: dict[str, list[list[float]]] = {feature: [] for feature in features}
    for scale in (1, 10):
        with sitting(browser, 60 * scale, scale) as (table, server, _):
            page = browser.contexts[-1].pages[0]
            for feature, (function, arguments, path) in features.items():
                ways = [
                    partial(function, table),
                    lambda arguments=arguments: horde(server.home, *arguments).check_returncode(),
                    lambda path=path: server.api.get(path).raise_for_status(),
                ]
                taken = [median(timed(way) for _ in range(3)) for way in ways]
                if path.startswith("/panels"):
                    taken.append(median(page.evaluate(CLICK_TO_PANEL, path) for _ in range(3)))
                cells[feature].append(taken)
    heading("Median ms: usual / ten times larger", ["feature", "Python", "`horde`", "HTTP", "browser"])
    for feature, (usual, large) in cells.items():
        row(feature, *(f"{short(one)} / {short(other)}" for one, other in zip(usual, large, strict=True)))


def with_players(browser: Any) -> None:
    heading("Enter to updated screen", ["monsters", "players' screens", "median ms", "server's peak MB"])
    mix = [FEATURES[feature] for feature in ("damage", "area", "attack")] * 15
    for count, screens in ((50, 12), (1_000_000, 12), (1_000_000, 50)):
        with sitting(browser, count) as (table, server, enter):
            watch(server, screens)
            taken = median(typical(table, commands, enter, 1) for commands in mix)
            row(f"{count:,}", screens, taken, peak_megabytes(server.process.pid))


def one_step() -> None:
    heading("`horde do 12`, start to finish", ["median ms", "peak MB"])
    # A child inherits its parent's peak, so a small process starts the one that is measured.
    launcher = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); "
    launcher += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"
    with TemporaryDirectory() as home:
        horde(home, "do", "add 1000000 skeletons")
        taken = median(timed(lambda: horde(home, "do", "12")) for _ in range(21))
        measured = [sys.executable, "-c", launcher, HORDE, "do", "12"]
        peak = subprocess.check_output(measured, env=environment(home)) if sys.platform == "linux" else b"?"
    row(taken, peak.decode().strip())


def main() -> None:
    one_step()
    with chromium() as browser:
        with_players(browser)
        beside_the_fight(browser)
