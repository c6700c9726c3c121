"""Whole fights in Chromium, by keys and by taps, with the players' screen open beside."""

import harrow
import pytest
from playwright.sync_api import expect
from thumb import SMALL_PHONE, TV, Thumb, combatant, commands, enter, row

from hordekeeper.language import script
from hordekeeper.table.examples import examples

PARTY = "pc Ana hp 44 ac 18", "pc Bram hp 55 ac 15", "pc Mira hp 32 ac 12"


def paste(page, command):
    """Quicker than typing, which asks for a preview at every key."""
    page.keyboard.insert_text(command)
    enter(page, "")


def test_a_fight_by_keyboard(server, visit):
    server.say(*PARTY)
    gm, players = visit(server.gm_link), visit(server.players_link)
    assert sum(enter(gm, command) for command in ("add 50 skel", "12", "fireb 28", "atk 20")) <= 35
    expect(gm.locator(".count")).to_have_text("34")
    expect(gm.locator(".tally")).to_contain_text("1 to the next kill")
    expect(gm.locator(".crowd .standing")).to_have_count(34)
    expect(players.locator(".latest")).to_contain_text("Mira takes 2 hits for 12 damage")

    gm.keyboard.type("fireb")
    expect(gm.locator("#completions button").first).to_have_text("fireball")
    gm.keyboard.press("Tab")
    gm.keyboard.type("30")
    expect(gm.locator("#preview")).to_contain_text("16 fall. 18 remain")
    enter(gm, "")
    gm.keyboard.press("ArrowUp")
    enter(gm, "")
    expect(players.locator(".hordes h2 b")).to_have_text("2")

    enter(gm, "99 qqq")
    expect(gm.locator("#refusal")).to_contain_text("qqq")
    expect(gm.locator("#box")).to_have_value("99 qqq")
    gm.locator("#box").fill("")
    enter(gm, "99 slash")
    expect(players.locator("h1")).to_have_text("The fight is won")


def test_a_fight_by_thumb(server, visit):
    server.say(*PARTY)
    gm, players = visit(server.gm_link, SMALL_PHONE), visit(server.players_link, SMALL_PHONE)
    thumb = Thumb(gm)
    thumb.send("× 50", "Skeletons")
    thumb.send("1", "2", "Enter")
    thumb.send("Fireball 16", "2", "8", "Enter")
    thumb.send("Attack", "2", "0", "Enter")
    assert thumb.taps <= 13
    assert commands(server)[3:] == ["add 50 Skeletons", "12", "fireball 28", "attack 20"]
    expect(players.locator(".latest")).to_contain_text("Mira takes 2 hits")

    thumb.send("Shield Mira")
    expect(row(gm, "Mira")).to_contain_text("32/32")
    thumb.send("One hit more on Ana")
    expect(row(gm, "Ana")).to_contain_text("32/44")
    thumb.send("Damage", "9", "0", "next hit", "8", "5", "5", "Erase", "bludgeoning", "Enter")
    expect(gm.locator(".count")).to_have_text("7")
    thumb.send("Edit Skeletons", "Split into individuals")
    gm.get_by_role("button", name="Skeleton 2").tap()
    thumb.send("1", "3", "Enter")
    expect(gm.locator(".count")).to_have_text("6")
    thumb.send("Undo")
    thumb.send("Redo")
    thumb.send("More", "Kill", "all", "Enter")
    thumb.tap("Recap")
    expect(gm.locator("#markdown")).to_contain_text("50 slain")
    expect(players.locator("h1")).to_have_text("The fight is won")
    thumb.send("Start the next fight")
    expect(gm.locator("#list .name")).to_have_text(["Ana", "Bram", "Mira"])


HARROW_BY_KEYS = (
    *("fireball 28", "next", "attack", "shield Mira", "next", "Morvath: attack Vex", "next"),
    *("reveal dragon", "dragon: use acid breath 20 Theron saved, Brak", "next", "hit wight 14 radiant", "next"),
    *("heal Brak 9", "next", "rage Brak", "13 11 slashing", "next", "hit Morvath 22", "next", "prone wight"),
)


def test_harrow_by_keys(server, visit):
    gm, players = visit(server.gm_link), visit(server.players_link, TV)
    for command in harrow.FIRST_TURN:
        paste(gm, command)
    for command in (*HARROW_BY_KEYS, *("next", "attack") * 4, "next"):
        enter(gm, command)
        expect(gm.locator("#refusal")).to_be_empty()
    expect(gm.locator("#round")).to_have_text("Round 2")
    expect(row(gm, "Wight")).to_contain_text("prone")
    expect(players.locator("h1")).to_contain_text("Ilya's turn")
    expect(players.locator(".leaders")).to_contain_text("Adult Black Dragon")


def test_harrow_by_taps(server, visit):
    server.say(*harrow.FIRST_TURN)
    gm = visit(server.gm_link, SMALL_PHONE)
    thumb = Thumb(gm)
    thumb.send("Fireball", "2", "8", "Enter")
    thumb.send("Next turn")
    thumb.send("Attack", "Enter")
    thumb.send("Shield Mira")
    thumb.send("Next turn")
    assert thumb.send("Arcane Burst", "@Vex", "Enter") == 3
    thumb.send("Next turn")
    thumb.send("Reveal")
    thumb.send("Acid Breath", "@Theron", "@Brak", "2", "0", "failed", "Only Theron", "saved", "Enter")
    thumb.send("Next turn")
    assert thumb.send("@Wight", "1", "4", "Enter") == 4
    thumb.send("Next turn")
    thumb.send("@Brak", "Heal", "9", "Enter", within="#pad, #command")
    assert thumb.send("@Wight", "prone", "Enter") == 3
    assert thumb.send("Attack with Wight", "@Fern", "Enter") == 3

    assert combatant(server, "Zombies")["count"] < 50
    assert combatant(server, "Wight")["hp"] == 82 - 14
    assert combatant(server, "Theron")["hp"] == 76 - 10
    assert combatant(server, "Brak")["hp"] == 84 - 5 - 20 + 9
    assert commands(server)[-2:] == ["prone Wight", "Wight: attack Fern"]


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.name)
def test_each_example_opens_from_the_first_screen_and_plays_out(server, visit, example):
    gm = visit(server.gm_link)
    gm.get_by_role("button", name=example.title).click()
    expect(gm.locator("h1")).to_have_text(example.title)
    for _, command in script.commands(example.script.removeprefix(example.setup)):
        paste(gm, command)
    expect(gm.locator("#result")).to_contain_text("XP: ")
    expect(gm.locator("#result")).not_to_contain_text("**")
    expect(gm.locator("#refused li")).to_have_count(0)
