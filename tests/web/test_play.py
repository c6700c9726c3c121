"""Whole fights in Chromium, with the players' screen open beside."""

import pytest
from harness import LAPTOP, PHONE
from playwright.sync_api import expect

from hordekeeper.language import script
from hordekeeper.table.examples import examples

PARTY = "pc Ana hp 44 ac 18", "pc Bram hp 55 ac 15", "pc Mira hp 32 ac 12"


def enter(page, command):
    """Type a command, and return the keystrokes that it took."""
    with page.expect_response("**/say"):
        page.keyboard.type(command + "\n")
    return len(command) + 1


class Thumb:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, *names, within="body"):
        for name in names:
            self.page.locator(within).get_by_role("button", name=name, exact=True).tap()
            self.taps += 1


def test_a_fight_by_keyboard(server, visit):
    server.say(*PARTY)
    gm, players = visit(server.gm_link), visit(server.players_link)
    assert sum(enter(gm, command) for command in ("add 50 skel", "12", "fireb 28", "atk 20")) <= 35
    expect(gm.locator(".count")).to_have_text("34")
    expect(gm.locator(".tally")).to_contain_text("1 to the next kill")
    expect(gm.locator(".crowd .standing")).to_have_count(34)
    expect(players.locator(".latest")).to_contain_text("Mira takes 2 hits for 12 damage")

    gm.keyboard.type("fireb")
    expect(gm.locator("#completions button")).to_have_text(["fireball", "delayed blast fireball"])
    gm.keyboard.press("Tab")
    gm.keyboard.type("30")
    expect(gm.locator("#preview")).to_contain_text("16 fall. 18 remain")
    enter(gm, "")
    gm.keyboard.press("ArrowUp")
    enter(gm, "")
    expect(players.locator(".hordes h2 b")).to_have_text("2")

    enter(gm, "99 slshing")
    expect(gm.locator("#refusal")).to_contain_text("Did you mean slashing")
    expect(gm.locator("#box")).to_have_value("99 slshing")
    gm.keyboard.press("Escape")
    enter(gm, "99 slash")
    expect(players.locator("h1")).to_have_text("The field is won")
    assert gm.evaluate("document.documentElement.scrollHeight") == 768


def test_a_fight_by_thumb(server, visit):
    server.say(*PARTY)
    gm, players = visit(server.gm_link, PHONE), visit(server.players_link, PHONE)
    thumb = Thumb(gm)
    thumb.tap("Skeletons", "× 50", "Fight")
    thumb.tap("1", "2", "Enter")
    thumb.tap("Area", "Fireball 16", "2", "8", "Enter")
    thumb.tap("Attack", "2", "0", "Enter")
    expect(players.locator(".latest")).to_contain_text("Mira takes 2 hits")
    assert thumb.taps <= 20
    assert [entry["command"] for entry in server.say("show")["log"][3:]] == [
        'add 50 "Skeletons"',
        "12",
        "fireball 28",
        "attack 20",
    ]

    thumb.tap("Shield Mira")
    expect(gm.get_by_label("Hit points of Mira")).to_have_value("32")
    thumb.tap("One hit more on Ana")
    expect(gm.get_by_label("Hit points of Ana")).to_have_value("32")
    thumb.tap("Attack", "Bram", "4", "advantage", "Enter", within="#pad, #command")
    expect(gm.locator("#result")).to_contain_text("Bram: 4 attack, 2 hit")
    thumb.tap("9", "0", "Space, for the next hit", "8", "5", "5", "Erase", "bludgeoning", "Enter")
    expect(gm.locator(".count")).to_have_text("7")
    thumb.tap("Split")
    thumb.tap("#2 13", "1", "3", "Enter")
    expect(gm.locator(".count")).to_have_text("6")
    thumb.tap("Undo", "Redo", "More", "kill", "all", "Enter", "Recap")
    expect(gm.locator("#markdown")).to_contain_text("50 slain")
    expect(players.locator("h1")).to_have_text("The field is won")
    assert gm.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.name)
def test_each_example_opens_from_the_first_screen_and_plays_out(server, visit, example):
    gm = visit(server.gm_link)
    gm.get_by_role("button", name=example.title).click()
    expect(gm.locator("h1")).to_have_text(example.title)
    for _, command in script.commands(example.script.removeprefix(example.setup)):
        enter(gm, command)
    expect(gm.locator("#result pre")).to_contain_text("Biggest blow")
    assert not any(one.get("count") for one in server.say("show")["combatants"] if not one["ally"])


def test_the_mouse_never_costs_the_next_command(server, visit):
    server.say(*PARTY, "add 50 skeletons")
    gm = visit(server.gm_link)
    gm.get_by_label("Hit points of Ana").click()
    enter(gm, "20")
    enter(gm, "12")
    gm.get_by_role("button", name="Attack with Skeletons").click()
    gm.keyboard.press("Enter")
    for name in ("Area", "Fireball 16", "9", "Damage", "cold", "Enter"):
        gm.get_by_role("button", name=name, exact=True).click()
    expect(gm.locator("#log code").first).to_have_text("fireball 9 cold")
    assert [entry["command"] for entry in server.say("show")["log"][4:-1]] == ['set "Ana" hp 20', "12", "attack"]


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_volley_on_five_characters_is_in_view_whole(server, visit, device):
    server.say(*PARTY, "pc Oswin hp 38 ac 18", "pc Tess hp 40 ac 14", "concentrate Tess", "add 60 zombies", "attack")
    result = visit(server.gm_link, device).locator("#result")
    assert result.evaluate("result => result.scrollHeight - result.clientHeight") == 0
