"""Redraw the manual's pictures of the two screens, and its chart."""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from hordekeeper import Table
from hordekeeper.forecast import charts, forecast

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from harness import LAPTOP, PHONE, Server, chromium  # noqa: E402

IMAGES = ROOT / "docs" / "images"
TV = {"viewport": {"width": 1920, "height": 1080}, "device_scale_factor": 0.75}
SETTLE_MS = 2500  # for the live odds and the tokens' fading

# A block of commands, or a picture of the screen as they have left it.
TUTORIAL_STEP = re.compile(r"```text\n(.*?)```|\(images/(first-fight-\d+)\.png\)", re.DOTALL)
BRIDGE = (
    "example bridge",
    "init Mira 19, Bram 16, skeletons 12, Ana 11, wight 9, Oswin 6",
    *("next", "fireball 28", "next", "rage Bram", "13 11 bludgeoning"),
)
HARROW = (
    "example harrow",
    "init Ilya 22, Brak 21, Mira 20, zombies 19, dragon 18, Theron 17, Morvath 15, Vex 11, Fern 10, skeletons 9",
    "init ghouls 8, guards 7, wight 5",
    "zombies:",
    *("next", "fireball 28", "next", "rage Brak", "hit wight 46", "next", "zone spirit guardians 14 on 6 zombies"),
    *("next", "attack"),
)
DRAGON = ("return dragon", "reveal dragon", "next", "dragon: use acid breath 54 Theron saved, Brak failed")


def draw_chart() -> None:
    with Table.scratch() as table:
        table.say("example bridge")
        chart = charts.rounds_chart(forecast(table.fight, seed=1), ink=charts.INK_FOR_ANY_PAGE, wide=True)
    (IMAGES / "forecast.svg").write_text(chart, "utf-8")


def draw_screens(browser: Browser, server: Server) -> None:
    def picture(name: str, link: str = server.gm_link, device: dict[str, object] = LAPTOP, typed: str = "") -> None:
        page = browser.new_page(**device, color_scheme="dark")
        page.goto(link)
        page.keyboard.type(typed)
        page.wait_for_timeout(SETTLE_MS)
        page.screenshot(path=IMAGES / f"{name}.png")
        page.close()

    tutorial = (ROOT / "docs" / "first-fight.md").read_text("utf-8")
    for commands, name in TUTORIAL_STEP.findall(tutorial):
        if name:
            picture(name)
        else:
            server.say(*commands.splitlines())
    server.say(*BRIDGE)
    picture("horde", typed="12 slashing")
    picture("phone", device=PHONE | {"device_scale_factor": 2})
    server.say(*HARROW, *DRAGON)
    picture("gm")
    picture("players", server.players_link, TV)


if __name__ == "__main__":
    draw_chart()
    with TemporaryDirectory() as home, Server(home) as server, chromium() as browser:
        draw_screens(browser, server)
