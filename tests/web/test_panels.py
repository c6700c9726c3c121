"""Everything that is reached through a panel."""

from playing import MUD_IMP, RATS
from playwright.sync_api import expect


def click(page, *names):
    """The button that can be reached: in the panel while one is open, and on the screen otherwise."""
    for name in names:
        page.locator("dialog[open], body:not(:has(dialog[open]))").get_by_role("button", name=name).first.click()


def test_the_first_screen_takes_a_search_or_a_homebrew_monster(server, visit):
    gm = visit(server.gm_link)
    gm.get_by_label("Monster").fill("dire")
    click(gm, "Dire Wolf")
    gm.get_by_label("Monster").press("Enter")
    expect(gm.locator(".horde h2")).to_have_text("Dire Wolves")
    click(gm, "Undo")
    gm.get_by_label("Monster").fill('bog "things"')
    gm.get_by_text("Homebrew, leaders").click()
    gm.get_by_label("Hit points").fill("7")
    gm.get_by_role("button", name="Fight", exact=True).click()
    expect(gm.locator(".horde")).to_contain_text("7 to the next kill")


def test_rules_initiative_and_fights(server, visit):
    server.say(RATS, "pc Ana hp 30")
    gm = visit(server.gm_link)
    click(gm, "Rules", "discard")
    expect(gm.locator("dialog")).to_contain_text("left over from a killing hit is lost")
    click(gm, "Close", "Keep initiative")
    gm.get_by_label("Initiative of Mire rats").fill("12")
    gm.get_by_label("Initiative of Ana").fill("3")
    gm.get_by_label("Initiative of Ana").press("Enter")
    expect(gm.locator("dialog li span")).to_have_text(["Mire rats", "Ana"])
    click(gm, "Move up Ana", "Start round 1")
    expect(gm.locator(".turns [aria-current]")).to_contain_text("Ana")

    click(gm, "Fights")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Export").click()
    gm.get_by_label("A new fight").fill("Round 2, again")
    click(gm, "Start")
    expect(gm.locator("h1")).to_have_text("Round 2, again")
    click(gm, "Fights")
    gm.get_by_label("Import an exported fight").set_input_files(download.value.path())
    expect(gm.locator(".count")).to_have_text("40")


def test_a_combatants_own_panel(server, visit):
    server.say(RATS, "pc Ana hp 90", "add young red dragon")
    gm = visit(server.gm_link)
    click(gm, "Ana", "Rage", "Front line")
    expect(gm.get_by_role("button", name="Rage")).to_have_attribute("aria-pressed", "true")
    gm.get_by_label("Condition").select_option("prone")
    click(gm, "Give")
    expect(gm.locator("#creature-2 .tag")).to_have_text(["front", "raging", "prone"])
    click(gm, "prone")
    gm.get_by_label("Amount").fill("9")
    gm.get_by_label("Type").select_option("slashing")
    click(gm, "Damage")
    expect(gm.get_by_label("Hit points of Ana")).to_have_value("86")

    click(gm, "Young Red Dragon")
    gm.get_by_text("Fire Breath").click()
    gm.locator("dialog details select").select_option("saved")
    click(gm, "Use")
    expect(gm.locator("#result")).to_contain_text("Ana saves against the fire breath")
    click(gm, "More for Mire rats")
    gm.get_by_label("Set apart").fill("6")
    click(gm, "Detach")
    expect(gm.locator(".count")).to_have_text(["34", "6"])
    click(gm, "Merge")
    expect(gm.locator(".count")).to_have_text(["40"])


def test_a_pasted_monster_is_previewed_corrected_saved_and_fought(server, visit):
    gm = visit(server.gm_link)
    click(gm, "Menu", "Your monsters")
    gm.get_by_label("Paste a stat block").fill("a shopping list")
    click(gm, "Read it")
    expect(gm.locator("#panel-status")).to_contain_text("stat block")
    gm.get_by_label("Paste a stat block").fill(
        MUD_IMP.replace("### Actions", "***Oozing.*** It leaves 2 < 3 prints.\n### Actions")
    )
    click(gm, "Read it")
    expect(gm.locator(".draft")).to_contain_text("9 hp · AC 11")
    text = gm.get_by_label("Stat block", exact=True)
    text.fill(text.input_value().replace("11", "17"))
    click(gm, "Save")
    expect(gm.locator("#own")).to_contain_text("9 hp · AC 17")
    click(gm, "Close")
    gm.keyboard.type("add 9 mud imps\n")
    click(gm, "More for Mud Imps")
    expect(gm.locator(".passage").first).to_have_text("Oozing. It leaves 2 < 3 prints.")


def test_a_dropped_file_never_overwrites_unasked(server, visit):
    server.api.post("/bestiary/save", json=[{"text": MUD_IMP}])
    gm = visit(server.gm_link)
    files = "text => { const t = new DataTransfer(); t.items.add(new File([text], 'imp.md')); return t; }"
    gm.dispatch_event("body", "drop", {"dataTransfer": gm.evaluate_handle(files, MUD_IMP.replace("** 11", "** 13"))})
    click(gm, "Save")
    expect(gm.locator("dialog")).to_contain_text("0 saved")
    gm.get_by_label("You have another of this name").check()
    click(gm, "Save")
    expect(gm.locator("#own")).to_contain_text("AC 13")
    assert "13" in server.api.get("/bestiary/export").text
    gm.once("dialog", lambda question: question.accept())
    click(gm, "Delete Mud Imp")
    expect(gm.locator("#own")).to_have_count(0)


def test_a_large_bestiary_is_read_aside_and_saved(server):
    texts = [MUD_IMP.replace("Mud Imp", f"Mud Imp {number}") for number in range(200)]
    assert server.api.post("/bestiary/read", content="\n\n".join(texts)).text.count("<fieldset") == 200
    assert "200 saved" in server.api.post("/bestiary/save", json=[{"text": text} for text in texts]).text
    assert server.api.post("/bestiary/read", content="nonsense\n" * 9_000).status_code == 400


def test_the_forecast_is_one_tap_from_the_fight(server, visit):
    server.say("example bridge")
    gm = visit(server.gm_link)
    click(gm, "Forecast")
    expect(gm.locator(".forecast svg").first).to_be_visible(timeout=60_000)
    click(gm, "How many can they take")
    expect(gm.locator("dialog")).to_contain_text("Lazy Encounter Benchmark", timeout=60_000)
