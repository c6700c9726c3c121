"""The forms, the panels and the files."""

from harness import press_print
from playing import MUD_IMP, RATS
from playwright.sync_api import expect
from thumb import Thumb, combatant, commands, row

from hordekeeper import Table
from hordekeeper.bestiary.importers import read_text


def open_panel(page, title):
    Thumb(page).tap("Menu")
    page.locator("dialog .tiles b").get_by_text(title, exact=True).click()
    expect(page.locator("#panel-title")).not_to_have_text("Menu")
    page.wait_for_timeout(400)  # so that the next click is no double tap


def tab_through(page, *values, then="Enter"):
    for value in values[:-1]:
        page.keyboard.type(value)
        page.keyboard.press("Tab")
    page.keyboard.type(values[-1])
    page.keyboard.press(then)


def drop(page, *files):
    """As the system drops them: real files, through the browser's own drag events."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(file) for file in files], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": data})


def test_the_first_screen_takes_a_search_a_homebrew_monster_or_one_leader(server, visit):
    gm = visit(server.gm_link)
    thumb, monster = Thumb(gm), gm.get_by_label("Monster", exact=True)
    monster.fill("dire")
    gm.get_by_role("button", name="Dire Wolf").click()
    thumb.send("Fight")
    expect(gm.locator(".horde h2")).to_have_text("Dire Wolves")
    thumb.send("Undo")
    monster.fill('bog "things"')
    expect(gm.locator(".picks")).to_contain_text("Not in the bestiary")
    gm.get_by_text("Homebrew, leaders").click()
    gm.get_by_label("Hit points").fill("7")
    thumb.send("Fight")
    expect(gm.locator(".horde")).to_contain_text("7 to the next kill")

    thumb.tap("Add")
    monster.fill("wight")
    gm.get_by_text("Homebrew, leaders").click()
    gm.get_by_label("Leaders, tracked singly").check()
    thumb.send("Add")
    expect(row(gm, "Wight")).to_contain_text("82/82")
    thumb.tap("Add")
    monster.fill("adult black")
    gm.get_by_role("button", name="Adult Black Dragon").click()
    expect(gm.get_by_label("How many")).to_have_value("1")


def test_her_own_monster_is_the_one_pick_of_its_name(home, server):
    with Table.open(home) as table:
        table.monsters.save(read_text(MUD_IMP.replace("Mud Imp", "Goblin Warrior")).monsters[0].block)
    picks = server.api.get("/panels/picks?q=goblin warrior").text
    assert (picks.count('value="Goblin Warrior"'), "yours" in picks, "9 hp" in picks) == (1, True, True)


def test_the_party_is_typed_without_the_mouse_and_nobody_is_replaced_unasked(server, visit):
    gm = visit(server.gm_link)
    gm.get_by_label("Name").click()
    tab_through(gm, "Ana", "44", "18")
    tab_through(gm, "Bram", "55")
    expect(gm.locator("#list li")).to_have_count(2)
    gm.once("dialog", lambda question: question.dismiss())
    with gm.expect_event("dialog") as question:
        tab_through(gm, "ana", "20")
    assert "Ana is already in the party" in question.value.message
    assert commands(server) == ["pc Ana hp 44 ac 18", "pc Bram hp 55"]


def test_initiative_is_tabbed_through_and_no_row_moves(server, visit):
    server.say("pc Ana", "pc Bram", RATS)
    gm = visit(server.gm_link)
    thumb = Thumb(gm)
    thumb.tap("Keep initiative…")
    gm.get_by_label("Initiative of Ana").click()
    for number in ("3", "17", "12"):
        with gm.expect_response("**/say"):
            tab_through(gm, number, then="Tab")
    expect(gm.locator("dialog .order")).to_have_text("Bram → Mire rats → Ana")
    thumb.send("Move up Mire rats")
    thumb.send("Start round 1")
    expect(gm.locator("#list [aria-current]")).to_contain_text("Mire rats")


def test_a_rule_set_is_lit_only_while_it_is_whole(server, visit):
    server.say(RATS)
    gm = visit(server.gm_link)
    open_panel(gm, "Rules")
    thumb = Thumb(gm)
    expect(thumb.find("standard")).to_have_attribute("aria-pressed", "true")
    thumb.send("discard")
    expect(thumb.find("standard")).to_have_attribute("aria-pressed", "false")
    gm.once("dialog", lambda question: question.dismiss())
    thumb.tap("standard")
    assert commands(server)[-1] == "rule leftover discard"


def test_every_figure_in_an_editor_can_be_said_back(server, visit):
    figures = "hp 40 ac 15 level 5 dc 14 attack +7 1d8+4 slashing x2 resist fire, cold casts fireball 9d6 x2"
    server.say(f"pc Ana {figures}", "add wight", "add 20 zombies")
    gm = visit(server.gm_link)
    thumb = Thumb(gm)
    for name in ("Ana", "Wight", "Zombies"):
        thumb.tap(f"@{name}", f"Edit {name}")
        before = combatant(server, name)
        filled = "(all) => all.filter((field) => field.value).map((field) => `${field.dataset.set} ${field.value}`)"
        server.say(*gm.locator("dialog [data-set]").evaluate_all(filled))
        assert combatant(server, name) == before
        thumb.tap("Close")


def test_an_editor_gives_a_class_in_one_tap_and_detaches(server, visit):
    server.say(RATS, "pc Ana level 5")
    gm = visit(server.gm_link)
    thumb = Thumb(gm)
    thumb.send("@Ana", "Edit Ana", "Wizard")
    expect(gm.locator("dialog").get_by_label("Spell DC")).not_to_have_value("")
    thumb.tap("Close", "@Mire rats", "Edit Mire rats")
    gm.get_by_label("Set apart").fill("6")
    thumb.send("Detach")
    expect(gm.locator("#list .foe .figure")).to_have_text(["×34", "×6"])


def test_a_scene_is_set_by_forms_and_each_part_is_called_off_alone(server, visit):
    server.say(RATS, "add 30 villagers ally", "wave 5 round 2")
    gm = visit(server.gm_link)
    open_panel(gm, "Scene")
    thumb = Thumb(gm)
    gm.get_by_label("Hold out for rounds").fill("5")
    thumb.send("Hold")
    thumb.send("Protect")
    gm.get_by_label("Note, for you alone").fill("The miller lies")
    thumb.send("Keep the note")
    gm.locator("dialog").get_by_label("Monster").click()
    tab_through(gm, "ogre", "3")
    gm.get_by_label("Command", exact=True).last.press("Shift+Tab")
    tab_through(gm, "4", "morale")
    expect(gm.locator("#in-force li > span")).to_have_text(["goal", "goal", "wave", "wave", "event", "note"])
    thumb.send("Call off 5 mire rats in round 2")
    expect(gm.locator("#in-force [data-kind=wave]")).to_contain_text("Ogre")


def test_fights_are_exported_deleted_brought_back_and_dropped(server, visit, tmp_path):
    server.say(RATS, "fight rename Night of the Rats")
    gm = visit(server.gm_link, timezone_id="Pacific/Kiritimati", locale="en-GB")
    thumb = Thumb(gm)
    thumb.tap("Fights")
    expect(gm.locator("#fight-1")).to_contain_text("1 command")
    expect(gm.locator("#fight-1")).not_to_contain_text("1 commands")
    hour = "(time) => (new Date(time.dateTime).getUTCHours() + 14) % 24"
    expect(gm.locator("time")).to_contain_text(f"{gm.locator('time').evaluate(hour):02}:")
    with gm.expect_download() as download:
        thumb.tap("Export Night of the Rats")
    assert download.value.suggested_filename == "night-of-the-rats.fight"
    download.value.save_as(tmp_path / "rats.fight")
    with gm.expect_download() as script:
        thumb.tap("Save the set-up of Night of the Rats")
    assert "add 40" in script.value.path().read_text()
    thumb.send("Delete Night of the Rats")
    thumb.send("Bring back Night of the Rats")
    expect(gm.locator("#fight-1")).to_be_visible()
    thumb.tap("Close")

    (tmp_path / "Ambush.horde").write_text("add 12 wolves\n", "utf-16")
    drop(gm, tmp_path / "Ambush.horde")
    expect(gm.locator("h1")).to_have_text("Ambush")
    expect(gm.locator(".count")).to_have_text("12")
    drop(gm, tmp_path / "rats.fight")
    expect(gm.locator(".count")).to_have_text("40")
    (tmp_path / "bad.horde").write_text("add 3 wolves\nqqq\n")
    drop(gm, tmp_path / "bad.horde")
    expect(gm.locator("#refusal")).to_contain_text("line 2")

    thumb.tap("Fights")
    with gm.expect_file_chooser() as chooser:
        thumb.tap("Open a file")
    chooser.value.set_files(tmp_path / "Ambush.horde")
    expect(gm.locator(".count")).to_have_text("12")


def test_the_box_takes_keys_after_a_panel_that_a_dropped_file_opened(server, visit, tmp_path):
    gm = visit(server.gm_link)
    (tmp_path / "imp.md").write_text(MUD_IMP)
    drop(gm, tmp_path / "imp.md")
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("#own")).to_contain_text("Mud Imp")
    gm.keyboard.press("Escape")
    gm.keyboard.type("add 9")
    expect(gm.locator("#box")).to_have_value("add 9")


def test_a_result_and_the_recap_are_copied_for_a_chat(server, visit):
    server.say(RATS, "30")
    gm = visit(server.gm_link, permissions=["clipboard-read"])
    Thumb(gm).tap("Copy for a chat")
    assert "3 mire rats fall" in gm.evaluate("navigator.clipboard.readText()")
    open_panel(gm, "Recap")
    Thumb(gm).tap("Copy for a chat")
    assert "**Mire rats:** 3 slain" in gm.evaluate("navigator.clipboard.readText()")


def test_the_players_link_can_be_passed_to_another_browser(server, visit):
    server.say(RATS)
    gm = visit(server.gm_link)
    Thumb(gm).tap("Players")
    players = visit(gm.locator(".link code").text_content())
    expect(players.locator(".hordes h2 b")).to_have_text("40")


def test_the_sheet_opens_from_the_menu_and_prints_on_one_page(server, visit):
    server.say("example bridge")
    gm = visit(server.gm_link)
    Thumb(gm).tap("Menu")
    with gm.context.expect_page() as opened:
        gm.locator("[data-window=sheet]").click()
    expect(opened.value.locator("body")).to_contain_text("Skeletons")
    assert b"/Count 1\n" in opened.value.pdf(prefer_css_page_size=True)
    assert press_print(opened.value)
