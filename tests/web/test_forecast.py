"""The forecast, the sizing and the live odds, in a real browser."""

import httpx
from playwright.sync_api import expect

PARTY = [f"pc {name} level 5" for name in ("Ana", "Bram", "Mira", "Oswin")]
SLOW = 60_000


def visit_with(server, visit, *commands):
    for command in commands:
        server.say(command)
    gm = visit(server.gm_link)
    gm.set_default_timeout(SLOW)
    gm.get_by_role("button", name="Forecast").click()
    return gm, gm.locator("#panel")


def enter(gm, command):
    gm.locator("#box").fill(command)
    gm.locator("#box").press("Enter")


def test_what_is_left_out_stands_by_the_headline_and_a_change_is_one_tap(server, visit):
    gm, panel = visit_with(server, visit, *PARTY, "add 400 skeletons", "add mage")
    expect(panel.locator(".headline")).to_contain_text("wins 0% of fights", timeout=SLOW)
    expect(panel.get_by_text("Mage: ")).to_be_visible()
    change = panel.locator(".changes button", has_text="skeletons, not 400")
    count = change.inner_text().split()[0]
    change.click()
    expect(panel.locator(".headline")).not_to_contain_text("wins 0% of fights", timeout=SLOW)
    expect(gm.locator("#list")).to_contain_text(count)


def test_a_tap_takes_a_count(server, visit):
    gm, panel = visit_with(server, visit, *PARTY, "add 10 ogres", "add 12 kobolds")
    panel.get_by_role("button", name="How many can they take?").click()
    panel.get_by_role("button", name="Vary the ogres").click()
    expect(panel).to_contain_text("It varies the number of ogres", timeout=SLOW)
    take = panel.locator("tbody button").last
    count = take.inner_text()
    take.click()
    expect(panel.locator(".headline")).to_contain_text("The party wins", timeout=SLOW)
    expect(gm.locator("#list li", has_text="Ogres")).to_contain_text(count)


def test_it_asks_for_a_party_and_for_the_figures_of_whoever_lacks_them(server, visit):
    _, panel = visit_with(server, visit, "add 20 mudlings hp 5 attack +2 1d4")
    expect(panel).to_contain_text("Who is in the party?", timeout=SLOW)
    expect(panel.locator("form")).to_be_visible()
    server.say("pc Ana level 5")
    panel.get_by_role("button", name="Try again").click()
    expect(panel).to_contain_text("the AC of Mudlings", timeout=SLOW)
    expect(panel.get_by_role("group", name="Ana")).to_have_count(0)
    panel.get_by_role("group", name="Mudlings").get_by_label("AC").fill("12")
    panel.get_by_role("button", name="Try again").click()
    expect(panel.locator(".headline")).to_contain_text("The party wins", timeout=SLOW)


def test_live_odds_follow_each_command_once_they_are_on(server, visit):
    gm, panel = visit_with(server, visit, *PARTY, "add 400 skeletons")
    odds = gm.locator("#odds")
    expect(odds).to_be_empty()
    panel.get_by_role("button", name="Live odds").click()
    expect(odds).to_have_text("0%", timeout=SLOW)
    gm.keyboard.press("Escape")
    enter(gm, "kill 380")
    expect(odds).to_have_text("100%", timeout=SLOW)
    assert len(odds.locator("polyline").get_attribute("points").split()) == 2
    enter(gm, "undo")
    expect(odds).to_have_text("0%", timeout=SLOW)
    gm.reload()
    expect(odds).to_have_text("0%", timeout=SLOW)
    odds.get_by_role("button").click()
    expect(panel.get_by_role("img", name="The chance to win has gone from 0% to 0%.")).to_be_visible(timeout=SLOW)
    panel.get_by_role("button", name="Live odds").click()
    expect(odds).to_be_empty()


def test_the_odds_never_reach_the_players(server, visit):
    for command in (*PARTY, "add 40 skeletons"):
        server.say(command)
    players = visit(server.players_link)
    for path in ("odds", "panels/forecast", "panels/sizing"):
        assert players.request.get(str(httpx.URL(server.players_link).join(path))).status in (401, 403)
