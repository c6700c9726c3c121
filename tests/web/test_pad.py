"""Taps build an action, and no slip of a finger or a key does harm."""

from itertools import permutations

import harrow
import pytest
from playwright.sync_api import expect
from thumb import SMALL_PHONE, TABLET, Thumb, combatant, commands, enter, row

FIGHT = "pc Ana hp 44 ac 18", "pc Bram hp 55 ac 15", "add wight", "add 50 skeletons"


@pytest.fixture
def gm(server, visit):
    server.say(*FIGHT)
    return visit(server.gm_link, TABLET)


def test_the_order_of_taps_does_not_matter_and_an_option_covers_every_target(gm):
    thumb, box = Thumb(gm), gm.locator("#box")
    orders = [("Attack", *rest) for rest in permutations(("@Ana", "@Bram", "advantage"))]
    for order in (*orders, ("@Ana", "Attack", "advantage", "@Bram"), ("@Ana", "@Bram", "Attack", "advantage")):
        thumb.tap(*order, within="#pad")
        assert box.input_value() in ('attack adv "Ana", "Bram"', 'attack adv "Bram", "Ana"'), order
        thumb.tap("Clear")
    thumb.send("Attack", "@Ana", "@Bram", "advantage", "Enter")
    expect(gm.locator(".hits span")).to_have_text(["12/25", "13/25"])


def test_a_number_or_an_option_can_be_set_on_one_target(server, gm):
    Thumb(gm).send("Attack", "@Ana", "@Bram", "Only Ana", "6", "advantage", "Only Bram", "3", "Enter")
    assert commands(server)[-1] == "attack Ana 6 adv, Bram 3"


def test_after_attack_a_foe_is_the_attacker_unless_an_ally_acts(server, gm):
    thumb = Thumb(gm)
    thumb.send("Attack", "@Wight", "@Bram", "Enter")
    assert commands(server)[-1] == "Wight: attack Bram"
    server.say("add 12 guards ally", "init guards 40, Ana 2, Bram 1", "next")
    expect(gm.locator("#list [aria-current]")).to_contain_text("Guards")
    thumb.send("Attack", "@Wight", "Enter")
    assert commands(server)[-1] == "Guards: attack Wight"


def test_a_hit_can_have_two_types_and_healing_has_none(server, gm):
    thumb = Thumb(gm)
    thumb.send("@Ana", "8", "slashing", "+ another type", "fire", "7", "Enter")
    thumb.send("@Ana", "fire", "5", "Heal", "Enter", within="#pad, #command")
    assert commands(server)[-2:] == ["hit Ana 8 slashing + 7 fire", "heal Ana 5"]


def test_the_pad_reaches_a_hordes_own_front_a_repeated_save_and_morale(server, gm):
    thumb = Thumb(gm)
    gm.get_by_text("Stat block").tap()
    thumb.send("Choose whom they go for", "@Bram", "Enter")
    thumb.send("@Wight", "stunned", "DC…", "1", "3", "con", "save ends", "Enter")
    thumb.send("@Skeletons", "More", "Morale", "DC…", "1", "5", "Enter")
    said = ["Skeletons: front Bram", "stunned Wight save ends con dc 13", "Skeletons: morale dc 15"]
    assert commands(server)[-3:] == said


def test_erase_takes_back_one_whole_tap_and_a_tab_starts_afresh(gm):
    thumb, box = Thumb(gm), gm.locator("#box")
    thumb.tap("9", "by Ana", "Erase")
    expect(box).to_have_value("9")
    thumb.tap("More", "Kill")
    expect(box).to_have_value("kill 9")
    thumb.tap("Damage")
    expect(box).to_have_value("9")


def test_a_refused_action_comes_back_whole(gm):
    thumb = Thumb(gm)
    thumb.tap("Attack", "9", "9", "9", "Enter")
    expect(gm.locator("#refusal")).not_to_be_empty()
    thumb.tap("Attack")
    expect(gm.locator("#box")).to_have_value("attack 999")


@pytest.mark.parametrize("device", [TABLET, SMALL_PHONE], ids=["tablet", "phone"])
def test_a_double_tap_is_one_action(server, visit, device):
    server.say(*FIGHT, "init Ana 20, Bram 15, skeletons 10, wight 5", "next")
    thumb = Thumb(visit(server.gm_link, device))
    before = len(commands(server))
    thumb.double_tap("Next turn")
    thumb.double_tap("@Ana")
    thumb.double_tap("prone")
    thumb.double_tap("Enter")
    thumb.double_tap("Attack with Skeletons")
    thumb.double_tap("Enter")
    thumb.double_tap("One hit fewer on Bram")
    thumb.tap("@Wight", "Edit Wight")
    thumb.double_tap("Give a look")  # the panel closes, and the second tap falls on what was behind it
    thumb.double_tap("1")
    thumb.send("Enter")
    said = [command.split()[0] for command in commands(server)[before:]]
    assert said == ["next", "prone", "Skeletons:", "landed", "look", "hit"]
    assert commands(server)[-1] == "hit Wight 11"


def test_the_chosen_row_is_let_go_when_the_turn_passes(server, visit):
    server.say(*harrow.FIRST_TURN)
    gm = visit(server.gm_link)
    expect(gm.locator("#card h2")).to_have_text(["Ilya", "Zombies"])
    Thumb(gm).tap("@Wight")
    expect(gm.locator("#card h2")).to_have_text("Wight")
    enter(gm, "12 fire")
    enter(gm, "4")
    Thumb(gm).send("Next turn")
    expect(gm.locator("#card h2")).to_have_text("Zombies")
    enter(gm, "3")
    assert commands(server)[-4:] == ["hit Wight 12 fire", "hit Wight 4", "next", "3"]


def test_a_chosen_friend_does_not_take_the_next_number(server, gm):
    thumb = Thumb(gm)
    thumb.send("@Ana", "5", "Enter")
    thumb.send("7", "Enter")
    assert commands(server)[-2:] == ["hit Ana 5", "7"]


def test_leaders_alone_fill_the_middle(server, visit):
    server.say("add 4 ogres leaders")
    expect(visit(server.gm_link).locator("#card .stat-block")).to_contain_text("Greatclub")


def test_a_volley_can_be_put_away_and_comes_back_after_an_undo(server, gm):
    thumb, table = Thumb(gm), gm.locator(".volley table")
    thumb.send("Attack", "Enter")
    thumb.tap("Put away")
    expect(table).to_be_hidden()
    thumb.send("5", "Enter")
    thumb.send("Undo")
    expect(table).to_be_visible()
    thumb.send("Shield Bram")
    expect(table).to_contain_text("Shielded")


def test_death_save_buttons_go_with_a_twenty(server, gm):
    server.say("hit Ana 44")
    expect(row(gm, "Ana")).to_contain_text("dying")
    Thumb(gm).tap("@Ana")
    Thumb(gm).send("Natural 20", within="#card")
    expect(gm.locator("#card").get_by_role("group", name="Death save")).to_have_count(0)


def test_the_mouse_never_costs_the_next_command_or_changes_a_figure(server, visit):
    server.say(*FIGHT)
    gm = visit(server.gm_link)
    thumb, field = Thumb(gm), gm.get_by_label("Hit points of Ana")
    thumb.tap("@Ana")
    field.click()
    gm.mouse.wheel(0, 300)
    gm.keyboard.type("640\n")
    expect(gm.locator("#refusal")).to_contain_text("at most 44")
    field.click()
    enter(gm, "20")
    gm.keyboard.press("Escape")
    enter(gm, "12")
    thumb.tap("Attack with Skeletons")
    enter(gm, "")
    assert commands(server)[len(FIGHT) :] == ["set Ana hp 20", "12", "Skeletons: attack"]
    assert combatant(server, "Ana")["max_hp"] == 44


def test_control_z_undoes_and_the_arrows_keep_what_was_typed(server, visit):
    server.say(*FIGHT)
    gm = visit(server.gm_link)
    enter(gm, "26")
    expect(gm.locator(".count")).to_have_text("48")
    gm.keyboard.press("Control+z")
    expect(gm.locator(".count")).to_have_text("50")
    gm.keyboard.press("Control+Shift+z")
    expect(gm.locator(".count")).to_have_text("48")
    gm.keyboard.type("heal Ana")
    gm.keyboard.press("ArrowUp")
    expect(gm.locator("#box")).to_have_value("26")
    gm.keyboard.press("ArrowDown")
    expect(gm.locator("#box")).to_have_value("heal Ana")
