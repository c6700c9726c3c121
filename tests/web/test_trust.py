"""Screens that follow, reconnect, and keep text as text."""

import re

import pytest
from harness import PHONE, horde
from playing import RATS
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>{{7*7}}&amp;'"


def test_two_tabs_and_the_terminal_share_one_fight(home, server, visit):
    server.say(RATS, "pc Ana hp 40")
    first, second = visit(server.gm_link), visit(server.gm_link)
    second.get_by_label("Hit points of Ana").fill("3")
    first.keyboard.type("10\n")
    horde(home, "do", "20")
    for tab in (first, second):
        expect(tab.locator(".count")).to_have_text("37")
    second.keyboard.type("1\n")
    expect(first.get_by_label("Hit points of Ana")).to_have_value("31")


def test_a_restart_is_announced_and_loses_neither_typing_nor_a_command(server, visit):
    server.say(RATS)
    gm, players = visit(server.gm_link), visit(server.players_link)
    server.stop()
    for page in (gm, players):
        expect(page.locator("#connection")).to_be_visible()
    gm.keyboard.type("10\nfireb")
    expect(gm.locator("#refusal")).to_have_text("Waiting to send: 10")
    server.start()
    expect(players.locator(".hordes h2 b")).to_have_text("39")
    expect(gm.locator("#connection")).to_be_hidden()
    gm.reload()
    expect(gm.locator("#box")).to_have_value("fireb")
    expect(gm.locator(".count")).to_have_text("39")


def test_a_command_whose_answer_is_lost_is_sent_again_and_applies_once(server, visit):
    server.say(RATS)
    gm = visit(server.gm_link)
    gm.route("**/say", lambda route: (route.fetch(), route.abort()), times=1)
    gm.keyboard.type("10\n1\n")
    expect(gm.locator("#log code")).to_have_text(["1", "10", RATS])


def test_a_hidden_tab_closes_its_stream_and_catches_up(server, visit):
    def set_hidden(hidden):
        players.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    players = visit(server.players_link)
    server.say(RATS)
    expect(players.locator(".hordes h2 b")).to_have_text("40")
    with players.expect_event("requestfailed", lambda request: request.url.endswith("/stream")):
        set_hidden(True)
    server.say("10")
    set_hidden(False)
    expect(players.locator(".hordes h2 b")).to_have_text("39")


def test_a_refused_figure_goes_back_to_what_is_saved(server, visit):
    server.say("pc Ana hp 40")
    field = visit(server.gm_link).get_by_label("Hit points of Ana")
    field.fill("99999999999")
    field.press("Enter")
    expect(field).to_have_value("40")


def test_markup_in_names_stays_text_on_every_page(server, visit):
    server.say(f'pc "{MARKUP}" hp 30 ac 9 level 3', f'add 9 "x{MARKUP}" hp 5 ac 9 attack +1 1', f'5 by "{MARKUP}"')
    server.say(f'fight rename "{MARKUP}"', "attack")
    gm, players, sheet = visit(server.gm_link), visit(server.players_link), visit(server.gm_link)
    sheet.goto(f"{server.url}/sheet")
    gm.get_by_role("button", name=f"One hit more on {MARKUP}").click()
    expect(gm.locator("#result")).to_contain_text(f"{MARKUP}: 8 attack, 3 hit")
    for page in (gm, players, sheet):
        expect(page.locator("body")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)
    for panel in ("combatant/1", "combatant/2", "fights", "recap", "initiative", "forecast", "sizing"):
        response = server.api.get(f"/panels/{panel}")
        assert (response.status_code, "<img" in response.text) == (200, False), panel


def test_the_players_page_and_stream_hold_no_secret(server, visit):
    players = visit(server.players_link)
    server.say("add 9 moles hp 7919 ac 7907", "add Lurker hp 5 hidden", "7877", "hit Lurker 1", "fight rename Ambush")
    expect(players.locator(".latest")).to_have_text("Moles are hit.")
    with server.api.stream("GET", "/players/stream") as stream:
        sent = next(stream.iter_lines()) + server.api.get("/players").text
    assert "Moles" in sent
    assert not [secret for secret in ("7919", "7,919", "7907", "7877", "7,877", "Lurker", "Ambush") if secret in sent]
    expect(players.locator("button, input, form")).to_have_count(0)


CONTRAST = """() => {
    const luminance = (colour) => {
        const linear = (value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
        const [r, g, b] = colour.match(/[\\d.]+/g).map((value) => linear(value / 255));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (node) => {
        const colour = getComputedStyle(node).backgroundColor;
        return colour.startsWith("rgba") ? behind(node.parentElement) : colour;
    };
    const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    return [...document.querySelectorAll("body *")].filter(hasText).map((node) => {
        const [ink, ground] = [luminance(getComputedStyle(node).color), luminance(behind(node))];
        return [Math.max(ink / ground, ground / ink), node.textContent.trim()];
    });
}"""


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_all_text_has_aa_contrast_and_every_control_a_name(server, visit, theme):
    server.say("example necromancer", "next", "attack")
    gm = visit(server.gm_link, color_scheme=theme)
    for page in (gm, visit(server.players_link, PHONE, color_scheme=theme)):
        assert min(page.evaluate(CONTRAST))[0] >= 4.5
    assert not re.search(r"- (button|textbox|spinbutton|combobox)(:| \[|$)", gm.locator("body").aria_snapshot(), re.M)
