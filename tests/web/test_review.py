"""The GM's own monsters in the browser: paste or drop, look over, correct, save."""

import json

import pytest
from playwright.sync_api import expect

HOUND = """Peat Hound
Small beast, unaligned
AC 12, HP 9
STR 8, DEX 14, CON 12, INT 3, WIS 10, CHA 6
Damage Resistances cold
Oozing. It leaves 2 < 3 <b>prints</b>.
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage.
Coil. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: The target is grappled (escape DC 12).
"""
DROP = """files => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
}"""


def click(page, *names):
    for name in names:
        page.locator("dialog[open], body:not(:has(dialog[open]))").get_by_role("button", name=name).first.click()
        page.wait_for_timeout(420)  # a quicker second tap in the same place is dropped


def drop(page, files):
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(DROP, files)})


def correct(page, old, new):
    text = page.get_by_label("Correct it here")
    assert old in text.input_value()
    text.fill(text.input_value().replace(old, new, 1))


def keep(server, text):
    assert "1 saved" in server.api.post("/bestiary/save", json=[{"text": text}]).text


def own(server):
    return server.api.get("/bestiary/export").text


@pytest.fixture
def gm(server, visit):
    return visit(server.gm_link)


def test_a_paste_is_shown_with_its_doubts_in_place_corrected_and_saved(server, gm):
    click(gm, "Menu", "Your monsters")
    gm.get_by_label("Paste a stat block").fill("a shopping list")
    click(gm, "Read it")
    expect(gm.locator("#panel-status")).to_contain_text("stat block")
    gm.get_by_label("Paste a stat block").fill(HOUND.replace("6 (1d8", "7 (1d8"))
    click(gm, "Read it")
    bite, coil = (gm.locator(".action", has_text=name) for name in ("Bite.", "Coil."))
    expect(bite.locator(".doubt")).to_contain_text("It prints 7 damage")
    expect(coil.locator("mark")).to_have_text("escape DC 12")
    expect(gm.locator(".action").first).to_have_text("Oozing. It leaves 2 < 3 prints.")
    correct(gm, "7 (1d8 + 2)", "9 (2d6 + 2)")
    expect(bite.locator(".good")).to_contain_text("2d6+2")
    expect(bite.locator(".doubt")).to_have_count(0)
    click(gm, "Save")
    expect(gm.locator("#own")).to_contain_text("Peat Hound")
    assert "2d6 + 2" in own(server)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("** cold", "** cold; piercing that isn't silverd", "silverd"),
        ("** cold", "** lightening", "lightening"),
        ("piercing damage", "peircing damage", "peircing"),
        ("** 12", "** l5", "l5"),
        ("** 12", "** 1S", "1S"),
        ("** 9", "** none", "hit points"),
        ("+4 to hit", "+ to hit", "attack bonus could not be read"),
        ("6 (1d8", "9 (1d8", "the dice count"),
        ("piercing damage.", "piercing damage and also 2d6.", "2d6"),
        ("is grappled", "is grapled", "grapled"),
        ("Dex +2", "Dex +Z", "Saving Throws"),
        ("Dex 14", "Dex I4", "Ability Scores"),
        ("- **Damage Resistances** cold", "- **Damage Resistence** cold", "Resistence"),
    ],
)
def test_a_correction_that_does_not_count_is_refused(server, old, new, why):
    keep(server, HOUND)
    before = own(server)
    assert old in before
    edit = {"text": before.replace(old, new, 1), "original": before, "was": "Peat Hound"}
    answer = server.api.post("/bestiary/save", json=[edit]).text
    assert "0 saved" in answer
    assert why in answer.partition('class="objections"')[2].partition("</div>")[0]
    assert own(server) == before


def test_a_refused_correction_stays_open_until_she_mends_it_or_insists(server, gm):
    keep(server, HOUND)
    click(gm, "Menu", "Your monsters", "Edit Peat Hound")
    correct(gm, "** 12", "** l5")
    click(gm, "Save")
    expect(gm.locator(".objections")).to_contain_text("“l5” could not be read")
    assert "l5" in gm.get_by_label("Correct it here").input_value()
    gm.get_by_label("Save it as it is read").check()
    click(gm, "Save")
    expect(gm.locator("#own li")).to_contain_text("9 hp")
    assert "Class** unknown" in own(server)


def test_no_slip_of_the_mouse_or_of_esc_discards_the_review(gm):
    drop(gm, {"hound.txt": HOUND})
    correct(gm, "** 12", "** 17")
    gm.on("dialog", lambda question: question.dismiss())
    gm.mouse.click(5, 400)
    gm.mouse.move(600, 400)
    gm.mouse.down()
    gm.mouse.move(5, 400)
    gm.mouse.up()
    for _ in range(3):
        gm.keyboard.press("Escape")
    drop(gm, {"pup.txt": HOUND.replace("Hound", "Pup")})
    expect(gm.locator("#review-count")).to_contain_text("2 monsters")
    assert "** 17" in gm.get_by_label("Correct it here").last.input_value()


def test_a_dropped_file_never_overwrites_unasked(server, gm):
    keep(server, HOUND)
    drop(gm, {"hound.txt": HOUND.replace("AC 12", "AC 13")})
    click(gm, "Save")
    expect(gm.locator("#review")).to_contain_text("0 saved")
    gm.get_by_label("You have another of this name").check()
    correct(gm, "** 13", "** 14")
    expect(gm.locator(".reading")).to_contain_text("AC 14")
    click(gm, "Save")
    expect(gm.locator("#own")).to_contain_text("AC 14")
    gm.once("dialog", lambda question: question.accept())
    click(gm, "Delete Peat Hound")
    expect(gm.locator("#own")).to_have_count(0)


def test_a_large_import_has_a_count_a_search_and_its_doubts_first(server, gm):
    texts = [HOUND.replace("Hound", f"Hound {number}") for number in range(121)]
    texts[90] = texts[90].replace("AC 12", "AC 12 + its level")
    keep(server, texts[7])
    copy = json.dumps({"monster": [{"name": "Pup", "_copy": {"name": "Peat Hound 5"}}]})
    drop(gm, {"pup.json": copy, "hounds.txt": "\n".join(texts), "list.txt": "Buy milk."})
    expect(gm.locator("#review-count")).to_have_text("122 monsters, 1 to look at", timeout=60_000)
    expect(gm.locator(".candidate").first).to_contain_text("Peat Hound 90")
    gm.locator(".candidate summary").first.click()
    expect(gm.locator(".reading .doubt")).to_contain_text("taken as 12")
    click(gm, "Leave all out")
    expect(gm.locator("#review-save")).to_be_disabled()
    gm.get_by_label("Find a monster").fill("wyvern")
    expect(gm.locator("#review-none")).to_be_visible()
    gm.get_by_label("Find a monster").fill("hound 7")
    click(gm, "Take all", "Save 11")
    expect(gm.locator("#panel-body")).to_contain_text("10 saved. 1 you had already.")


def test_a_folder_imports_whole_but_for_what_is_hidden(gm, tmp_path):
    for name in ("fen/hound.md", ".trash/pup.md"):
        (tmp_path / "vault" / name).parent.mkdir(parents=True)
        (tmp_path / "vault" / name).write_text(HOUND.replace("Hound", name.partition("/")[2][:-3].title()), "utf-8")
    click(gm, "Menu", "Your monsters")
    gm.locator("#monster-folder").set_input_files(tmp_path / "vault")
    expect(gm.locator(".candidate summary b")).to_have_text(["Peat Hound"])
