"""The whole product, in a browser with nothing behind it but a file host."""

import json
from pathlib import Path

from harness import eventually
from site_harness import download, enter, request, say, shows

GNASHER = (Path(__file__).parents[1] / "bestiary/gnasher/homebrewery.md").read_text("utf-8")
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
    shows(page, "#site-offline", "works offline")
    forecast(page)
    installable = browser.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert installable["installabilityErrors"] == []

    host.stop()
    page.reload()
    say(page, "fireball 28", "fireball")
    say(page, "attack Ana 4", "hit")
    forecast(page)
    assert [entry["command"] for entry in json.loads(request(page, "api/fight")["text"])["log"]][-3] == "12"
    assert all(address.startswith(host.url) for address in addresses)


def test_the_last_fight_is_drawn_before_python_starts(browser, host):
    page = browser.open(host.url)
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

    shows(open_window("sheet"), "body", "Skeleton")
    players = open_window("players")
    shows(players, "body", "37")
    say(page, "remove 8", "29")
    shows(players, "body", "29")

    table.import_fight(download(page, "fights/1/export").read_bytes())
    assert table.fight.combatants[0].count == 29

    enter(page, "remove all")
    eventually(lambda: page.evaluate("wakeLocks") == 0)


def test_imports_work_and_bad_ones_cannot_kill_python(browser, host):
    page = browser.open(host.url)
    assert "Gnasher" in request(page, "bestiary/read", GNASHER)["text"]
    assert "Gnasher" in request(page, "bestiary/read", GNASHER * 100)["text"]
    workers = page.workers
    for path, body in [
        ("say", '{"other": ' + "[" * 7_000 + "]" * 7_000 + "}"),
        ("bestiary/read", "[" * 40_000),
        ("bestiary/read", '{"a":' * 200_000),
        ("bestiary/read", "---\nname: " + "[" * 10_000),
        ("bestiary/read", "<html>" + "<div>" * 9_000),
        ("bestiary/read", "x" * 20_000_001),
        ("fights/import", "[" * 40_000),
        ("restore", "[" * 40_000),
    ]:
        answer = request(page, path, body)
        assert answer["status"] < 500, (path, body[:20], answer)
        assert "stopped" not in answer["text"]
    say(page, "add 50 skeletons", "50 skeletons")
    assert workers[0] in page.workers
