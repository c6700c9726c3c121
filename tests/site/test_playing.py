"""The whole product, in a browser with nothing behind it but a file host."""

import json
from pathlib import Path

from harness import eventually, press_print
from site_harness import download, enter, request, say, shows, wait_until_kept_for_offline

GNASHERS = Path(__file__).parents[1] / "bestiary/gnasher"
DEEPLY_NESTED = (
    "[" * 40_000,
    '{"a":' * 200_000,
    "---\nname: " + "[" * 10_000,
    "<html>" + "<div>" * 9_000,
    '<?xml version="1.0"?><compendium>' + "<monster>" * 50_000 + "</monster>" * 50_000 + "</compendium>",
)
# A headless browser has no screen to keep on.
COUNT_WAKE_LOCKS = """
    window.wakeLocks = 0;
    const request = async () => {
        wakeLocks += 1;
        return { release() { wakeLocks -= 1; this.onrelease(); } };
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request }, configurable: true });
"""


def forecast(page):
    page.click("#bar [data-open='panels/forecast']")
    shows(page, "#panel-body", "%")
    page.keyboard.press("Escape")


def test_a_fight_is_played_and_forecast_and_goes_on_with_no_host(browser, host):
    addresses = []
    browser.context.on("request", lambda sent: addresses.append(sent.url))
    page = browser.open(host.url)
    for command in ("example bridge", "12"):
        enter(page, command)  # while Python is still starting
    shows(page, "#result", "12 damage")
    wait_until_kept_for_offline(page)
    forecast(page)
    installable = browser.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert installable["installabilityErrors"] == []

    host.stop()
    page.reload()
    say(page, "fireball 28", "fireball")
    say(page, "Ana hits the skeletons for 9", "9 damage")
    say(page, "attack Ana 4", "hit")
    forecast(page)
    assert [entry["command"] for entry in json.loads(request(page, "api/fight")["text"])["log"]][-4] == "12"
    assert [address for address in addresses if not address.startswith((host.url, "blob:"))] == []


def test_the_last_fight_is_drawn_before_python_starts(browser, host):
    page = browser.open(host.url)
    shows(page, "#site-notices", "now works offline")
    say(page, "add 50 skeletons", "50 skeletons")
    page.wait_for_function("() => Object.values(localStorage).join().includes('50 skeletons')")
    page.add_init_script("window.Worker = class { terminate() {} };")
    page.reload()
    shows(page, "#result", "50 skeletons")
    shows(page, "#site-start", "Loading")


def test_the_players_screen_the_sheet_and_exports_need_no_server(browser, host, table):
    browser.context.add_init_script(COUNT_WAKE_LOCKS)
    page = browser.open(host.url)
    say(page, "add 37 skeletons", "37 skeletons")
    eventually(lambda: page.evaluate("wakeLocks") == 1)

    def open_window(path):
        with browser.context.expect_page() as opened:
            page.evaluate("async (path) => (await import('./static/transport.js')).openWindow(path)", path)
        return opened.value

    sheet = open_window("sheet")
    shows(sheet, "body", "Skeleton")
    assert press_print(sheet)
    players = open_window("players")
    shows(players, "body", "37")
    say(page, "remove 8", "29")
    shows(players, "body", "29")

    table.import_fight(download(page, "fights/1/fight").read_bytes())
    assert table.fight.combatants[0].count == 29

    enter(page, "remove all")
    eventually(lambda: page.evaluate("wakeLocks") == 0)


def read_monsters(page, *texts):
    sizes = [["file", len(text.encode())] for text in texts]
    return request(page, "bestiary/read", f"{json.dumps(sizes)}\n{''.join(texts)}")


def test_imports_work_and_bad_input_cannot_kill_python(browser, host):
    page = browser.open(host.url)
    samples = [path.read_text("utf-8") for path in sorted(GNASHERS.iterdir())]
    for sample in samples:
        assert "Gnasher" in read_monsters(page, sample)["text"]
    assert "Gnasher" in read_monsters(page, *samples * 3)["text"]  # enough for a worker of its own
    workers = page.workers

    answers = [read_monsters(page, text) for text in DEEPLY_NESTED] + [
        request(page, "say", '{"other": ' + "[" * 7_000 + "]" * 7_000 + "}"),
        request(page, "fights/open?name=deep.fight", "[" * 40_000),
        request(page, "restore", "[" * 40_000),
    ]
    assert [answer for answer in answers if answer["status"] >= 500 or "stopped" in answer["text"]] == []
    assert "16,000 bytes" in request(page, "say", " " * 16_001)["error"]
    say(page, "add 50 skeletons", "50 skeletons")
    assert set(workers) <= set(page.workers)
