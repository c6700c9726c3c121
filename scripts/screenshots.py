"""Redraw the README's pictures of the two screens, and its chart."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from harness import LAPTOP, Server, chromium  # noqa: E402

from hordekeeper import Table  # noqa: E402
from hordekeeper.forecast import charts, forecast  # noqa: E402

IMAGES = ROOT / "docs" / "images"

MOMENT = [
    "example bridge",
    "init Mira 19, Bram 16, skeletons 12, Ana 11, wight 9, Oswin 6",
    *("next", "fireball 28", "next", "rage Bram", "13 11 bludgeoning", "next", "attack"),
]

if __name__ == "__main__":
    with Table.scratch() as table:
        table.say(MOMENT[0])
        chart = charts.rounds_chart(forecast(table.fight, seed=1), ink=charts.INK_FOR_ANY_PAGE, wide=True)
    (IMAGES / "forecast.svg").write_text(chart, "utf-8")
    with TemporaryDirectory() as home, Server(home) as server, chromium() as browser:
        server.say(*MOMENT)
        for name, link in (("gm", server.gm_link), ("players", server.players_link)):
            page = browser.new_page(**LAPTOP, color_scheme="dark")
            page.goto(link)
            if name == "gm":
                page.keyboard.type("12 slashing")
                page.locator("#preview.ready").wait_for()
            page.screenshot(path=IMAGES / f"{name}.png")
