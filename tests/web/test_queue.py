"""Nothing that is typed or queued is lost, doubled, or applied to another fight."""

import pytest
from harness import horde
from playing import RATS
from playwright.sync_api import expect
from relay import Relay
from thumb import Thumb, commands, row

SLOWLY = {"timeout": 40_000}


@pytest.fixture
def relay(server):
    server.say(RATS)
    with Relay(server) as relay:
        yield relay


def offline(visit, server):
    gm = visit(server.gm_link)
    gm.wait_for_function("() => performance.getEntriesByName(new URL('panels/help', location)).length")
    gm.route("**/say", lambda route: route.abort())
    return gm


@pytest.mark.parametrize("lost", ["requests", "answers"])
def test_a_command_that_the_network_swallows_waits_and_is_sent_once(server, relay, visit, lost):
    gm = visit(relay.gm_link)
    gm.clock.install()
    relay.swallows = {lost}
    gm.keyboard.type("10\n")
    gm.clock.run_for(2_000)
    assert gm.locator("#waiting").text_content() == "Waiting to send: 10"
    gm.keyboard.type("1\n")
    relay.swallows = set()
    expect(gm.locator("#log code")).to_have_text(["1", "10", RATS], **SLOWLY)
    expect(gm.locator("#waiting")).to_be_hidden()


def test_the_refusal_of_a_queued_command_stays_until_it_is_dismissed(server, visit):
    server.say(RATS)
    gm = offline(visit, server)
    gm.keyboard.type("kill qqq\n10\n")
    gm.unroute("**/say")
    expect(gm.locator(".count")).to_have_text("39")
    gm.keyboard.type("10\n")
    expect(gm.locator(".count")).to_have_text("38")
    expect(gm.locator("#refused")).to_contain_text("Not done: “kill qqq”")
    Thumb(gm).tap("Dismiss")
    expect(gm.locator("#refused")).to_be_hidden()


@pytest.mark.parametrize("setup", [(RATS,), ()], ids=["in a fight", "on an empty table"])
def test_queued_commands_never_reach_a_fight_that_was_opened_elsewhere(server, visit, setup):
    server.say(*setup, "show")
    gm = offline(visit, server)
    gm.keyboard.type("11\n22\n")
    server.say("fight new", "add 9 zombies")
    expect(gm.locator(".count")).to_have_text("9")
    gm.unroute("**/say")
    expect(gm.locator("#refused li")).to_have_count(2)
    assert commands(server) == ["add 9 zombies"]


def test_commands_behind_her_own_new_fight_go_to_it(server, visit):
    server.say(RATS)
    gm = offline(visit, server)
    gm.keyboard.type("fight new\nadd 9 zombies\n")
    gm.unroute("**/say")
    expect(gm.locator(".count")).to_have_text("9")


def test_a_closed_tab_leaves_its_queue_to_the_next(server, visit):
    server.say(RATS)
    gm = offline(visit, server)
    gm.keyboard.type("10\n20\n")
    expect(gm.locator("#waiting")).to_have_text("Waiting to send: 10 · 20")
    gm.close()
    again = gm.context.new_page()
    again.goto(server.url)
    expect(again.locator("#log code")).to_have_text(["20", "10", RATS])


def test_a_restart_is_announced_and_loses_neither_typing_nor_a_command(server, visit):
    server.say(RATS, "pc Ana hp 40")
    gm, players = offline(visit, server), visit(server.players_link)
    gm.unroute("**/say")
    server.stop()
    for page in (gm, players):
        expect(page.locator("#connection")).to_contain_text("Reconnecting")
    thumb = Thumb(gm)
    thumb.tap("Menu")
    gm.locator("dialog").get_by_text("Rules", exact=True).click()
    expect(gm.locator("dialog")).to_contain_text("Rule set")
    thumb.tap("Close", "@Ana", "Edit Ana")
    expect(gm.get_by_label("Spell DC")).to_be_visible()
    thumb.tap("Close", "@Ana")
    gm.keyboard.type("10\nfireb")
    expect(gm.locator("#waiting")).to_have_text("Waiting to send: 10")
    server.start()
    expect(players.locator(".hordes h2 b")).to_have_text("39")
    expect(gm.locator("#connection")).to_be_hidden()
    gm.reload()
    expect(gm.locator("#box")).to_have_value("fireb")
    expect(gm.locator(".count")).to_have_text("39")


def test_a_revoked_link_says_so(home, server, visit):
    players = visit(server.players_link)
    server.stop()
    (home / "players.key").unlink()
    server.start()
    expect(players.locator("#connection")).to_contain_text("no longer works")


def test_two_tabs_and_the_terminal_share_one_fight(home, server, visit):
    server.say(RATS, "pc Ana hp 40")
    first, second = visit(server.gm_link), visit(server.gm_link)
    Thumb(second).tap("@Ana")
    second.get_by_label("Hit points of Ana").fill("3")
    first.keyboard.type("10\n")
    horde(home, "do", "20")
    for tab in (first, second):
        expect(row(tab, "Mire rats")).to_contain_text("×37")
    second.keyboard.type("1\n")
    expect(row(first, "Ana")).to_contain_text("31/40")
