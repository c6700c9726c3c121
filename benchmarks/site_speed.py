"""The static site in Chromium: its size, its start, and its forecasts."""

import gzip
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path += [str(ROOT / "tests"), str(ROOT / "scripts")]

from site_build.assembly import build  # noqa: E402
from site_harness import Browser, FileHost, request, say, wait_until_kept_for_offline  # noqa: E402

STARTS = 5
SET_UP = ("pc Ana hp 900 ac 16 attack +7 1d8+4", "pc Bram hp 900 ac 18 attack +6 2d6+3", "add 60 skeletons")

# Types a command as soon as the page has a box. Times are from the start of the navigation to the end of a frame.
TIME_THE_START = """
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
    const next = () => new Promise((resolve) => document.addEventListener("shown", resolve, { once: true }));
    window.started = (async () => {
        await next();
        const lastFight = await drawn();
        const box = document.getElementById("box");
        box.value = "reinforce 7";
        box.form.requestSubmit();
        const before = document.querySelector(".count").textContent;
        while (document.querySelector(".count").textContent === before) await next();
        return [lastFight, await drawn()];
    })();
"""


def megabytes(files: list[Path]) -> str:
    return f"{sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / 1e6:.1f} MB"


def row(name: str, figure: str) -> None:
    print(f"| {name} | {figure} |", flush=True)


def time_starts(page: Any) -> None:
    page.add_init_script(TIME_THE_START)
    starts = []
    for _ in range(STARTS):
        page.wait_for_timeout(2000)
        page.reload()
        starts.append(page.evaluate("started"))
    row("warm start: the last fight is drawn", f"{median(drawn for drawn, _ in starts):.0f} ms")
    row("warm start: the first command is answered", f"{median(answered for _, answered in starts):.0f} ms")


def time_forecasts(page: Any) -> None:
    for name in ("the first forecast", "a later forecast"):
        start = perf_counter()
        request(page, "panels/forecast")
        row(name, f"{perf_counter() - start:.1f} s")


def main() -> None:
    with TemporaryDirectory() as temporary:
        site = Path(temporary) / "site"
        build(site)
        print("| the site | takes |\n|---|---|")
        later = [site / "python/heavy.bin", site / "licences.txt"]
        first = [path for path in site.rglob("*") if path.is_file() and path not in later]
        row("fetched before the first fight, gzipped", megabytes(first))
        row("fetched afterwards", megabytes(later))
        with FileHost(site) as host, Browser(Path(temporary) / "profile") as browser:
            start = perf_counter()
            page = browser.open(host.url)
            say(page, SET_UP[0], "Ana")
            row("first visit, on loopback: the first command is answered", f"{perf_counter() - start:.1f} s")
            say(page, SET_UP[1], "Bram")
            say(page, SET_UP[2], "skeletons")
            wait_until_kept_for_offline(page)
            time_starts(page)
            page.wait_for_timeout(5000)
            time_forecasts(page)


if __name__ == "__main__":
    main()
