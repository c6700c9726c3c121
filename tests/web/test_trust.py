"""Screens that follow the table, keep its secrets, and keep text as text."""

from playing import RATS
from playwright.sync_api import expect
from thumb import Thumb

MARKUP = "<img src=x onerror=alert(1)>{{7*7}}&amp;'"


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
    gm = visit(server.gm_link)
    Thumb(gm).tap("@Ana")
    field = gm.get_by_label("Maximum of Ana")
    field.fill("99999999999")
    field.press("Enter")
    expect(field).to_have_value("40")


def test_markup_in_names_stays_text_on_every_page(server, visit):
    server.say(f'pc "{MARKUP}" hp 30 ac 9 level 3', f'add 9 "x{MARKUP}" hp 5 ac 9 attack +1 1', f'5 by "{MARKUP}"')
    server.say(f'fight rename "{MARKUP}"', "attack")
    gm, players, sheet = visit(server.gm_link), visit(server.players_link), visit(server.gm_link)
    sheet.goto(f"{server.url}/sheet")
    gm.get_by_role("button", name=f"One hit more on {MARKUP}").click()
    expect(gm.locator(".hits b")).to_have_text("3")
    Thumb(gm).tap(f"Attack with X{MARKUP}")
    gm.locator("#list .ally [data-target]").click()
    expect(gm.locator("#scopes")).to_have_text(MARKUP)
    for page in (gm, players, sheet):
        expect(page.locator("body")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)
    for panel in ("fights", "recap", "initiative", "forecast", "sizing"):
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
