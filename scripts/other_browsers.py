"""Play a short fight on both screens in Firefox and in WebKit.

usage: xvfb-run -a python scripts/other_browsers.py [firefox] [webkit] [--pictures FOLDER]

On Debian it needs the packages firefox-esr, webkit2gtk-driver and xvfb.
"""

import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from browser_drivers import ENTER, Driver, firefox, webkit

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from harness import Server, eventually

BROWSERS = {"firefox": firefox, "webkit": webkit}
_DOUBLE_TAP_SECONDS = 0.45


def expect(driver: Driver, selector: str, text: str) -> None:
    script = "return document.querySelector(arguments[0])?.textContent ?? ''"
    try:
        eventually(lambda: text in driver.run(script, selector), seconds=20)
    except AssertionError:
        sys.exit(f"{selector} should hold “{text}”, but holds “{driver.run(script, selector)}”")


def tap(driver: Driver, *names: str) -> None:
    for name in names:
        named = f'@aria-label="{name}" or normalize-space()="{name}" or .//*[@class="name"][normalize-space()="{name}"]'
        driver.click(f"//button[{named}][not(ancestor::*[@hidden])]")
        time.sleep(_DOUBLE_TAP_SECONDS)


def play(driver: Driver, server: Server, pictures: Path | None, name: str) -> None:
    gm = driver.window()
    driver.open(server.gm_link)
    driver.type("//*[@id='box']", f"pc Ana hp 44 ac 18{ENTER}pc Bram hp 55 ac 15{ENTER}")
    expect(driver, "#list", "Bram")
    tap(driver, "× 50", "Skeletons")
    expect(driver, ".count", "50")
    tap(driver, "Fireball 16", "2", "8", "Enter")
    expect(driver, ".count", "34")
    tap(driver, "Ana", "prone", "Enter")
    expect(driver, "#list", "prone")
    tap(driver, "Attack", "Bram", "8", "Enter")
    expect(driver, ".volley", "2 of 8 attacks hit")
    tap(driver, "One hit fewer on Bram")
    expect(driver, "#list", "49/55")
    if pictures:
        driver.screenshot(pictures / f"{name}-gm.png")
    tap(driver, "Ana", "Edit Ana")
    expect(driver, "#panel[open]", "Spell DC")
    tap(driver, "Close", "Ana")

    players = driver.new_window()
    driver.switch_to(players)
    driver.open(server.players_link)
    expect(driver, ".hordes h2 b", "34")
    if pictures:
        driver.screenshot(pictures / f"{name}-players.png")
    driver.switch_to(gm)
    driver.type("//*[@id='box']", f"kill all{ENTER}")
    driver.switch_to(players)
    expect(driver, "h1", "The fight is won")


if __name__ == "__main__":
    parser = ArgumentParser(description="Play a short fight on both screens in Firefox and in WebKit.")
    parser.add_argument("browsers", nargs="*", default=list(BROWSERS))
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    options = parser.parse_args()
    for name in options.browsers:
        with TemporaryDirectory() as home, Server(home) as server, BROWSERS[name]() as driver:
            play(driver, server, options.pictures, name)
            print(f"{name} {driver.version}: the fight was played on both screens")
