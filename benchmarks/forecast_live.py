"""Time the live odds in Harrow, from Enter to the new figure on screen: `python benchmarks/forecast_live.py`."""

from statistics import median
from tempfile import TemporaryDirectory

from fights import heading, row
from harness import LAPTOP, Server, chromium

from hordekeeper.table.examples import example

COMMANDS = ["next", "zombies: 14 slashing", "next", "skeletons: 9", "next", "ghouls: 20 fire"] * 3
# Resolves to the milliseconds from Enter until the result is shown, and until the odds are.
WATCH = """() => {
  window.timing = new Promise((resolve) => {
    let entered, shown;
    document.addEventListener("keydown", () => (entered = performance.now()), { once: true, capture: true });
    document.addEventListener("shown", () => (shown = performance.now()), { once: true });
    const observer = new MutationObserver(() => {
      observer.disconnect();
      resolve([shown - entered, performance.now() - entered]);
    });
    observer.observe(document.getElementById("odds"), { childList: true });
  });
}"""


def main() -> None:
    with TemporaryDirectory() as home, Server(home) as server, chromium() as browser:
        setup = (line.partition(" # ")[0] for line in example("harrow").setup.splitlines())
        server.say(*(line for line in setup if line and not line.startswith("#")))
        page = browser.new_context(**LAPTOP).new_page()
        page.set_default_timeout(60_000)
        page.goto(server.gm_link)
        page.get_by_role("button", name="Forecast").click()
        page.get_by_role("button", name="Live odds").click()
        page.locator("#odds button").wait_for()
        page.keyboard.press("Escape")
        times = []
        for command in COMMANDS:
            page.locator("#box").fill(command)
            page.evaluate(WATCH)
            page.keyboard.press("Enter")
            times.append(page.evaluate("window.timing"))
    heading(f"From Enter, over {len(times)} commands, in ms", ("until", "median", "slowest"))
    for name, taken in zip(("the result", "the odds (300)"), zip(*times, strict=True), strict=True):
        row(name, float(median(taken)), float(max(taken)))


if __name__ == "__main__":
    main()
