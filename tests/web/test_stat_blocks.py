"""Monsters run by touch: their actions, spells and counters, and the questions that the rules raise."""

import pytest
from playwright.sync_api import expect
from thumb import TABLET, Thumb, combatant, commands, enter, row

from hordekeeper import Table
from hordekeeper.errors import AmbiguousError, HordeError, MalformedError

# What each control in the frame and in the list of spells would say, with a target where it takes one.
EVERY_COMMAND = """async () => {
    const [{ frame }, { parse }, { request }, actions] = await Promise.all(
        ["live", "morph", "transport", "gm/action"].map((name) => import(`./static/${name}.js`)));
    const html = [...Object.values(frame.regions), (await request("panels/spells")).text, document.body.innerHTML];
    const all = (selector) => [...parse(html.join("")).querySelectorAll(selector)];
    const verbs = all("[data-verb]").map((button) => JSON.parse(button.dataset.verb));
    const said = verbs.map((verb) => {
        const target = { words: verb.carries.includes("horde") ? "Zombies" : "Brak" };
        const needsNumber = ["damage", "heal", "more", "some", "wave"].includes(verb.page);
        const amount = needsNumber || verb.pattern[0].before.startsWith("area") ? "3" : "";
        return actions.commandOf({ ...actions.begin(verb, [target]), amount });
    });
    return [...new Set([...said, ...all("[data-say]:enabled").map((button) => button.dataset.say)])];
}"""


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_every_control_says_something_that_the_table_understands(home, server, visit, edition):
    server.say("example harrow", f"edition {edition}", "add lich", "add 3 priests", "add troll", "return dragon")
    server.say("prone priest 2", "bonus Brak ac +2", "zone spirit guardians by Mira", "hit Vex 59", "zombies: attack")
    gm = visit(server.gm_link)
    enter(gm, "show")
    said, misread = gm.evaluate(EVERY_COMMAND), []
    with Table.open(home) as table:
        for command in said:
            try:
                table.preview(command)
            except (MalformedError, AmbiguousError) as error:
                misread.append(f"{command}: {error}")
            except HordeError:
                pass  # understood, but not allowed just now
    assert len(said) > 300
    assert misread == []


def test_a_dragon_is_run_from_its_stat_block(server, visit):
    server.say("pc Ana hp 200 ac 15 dc 40", "add adult black dragon", "init dragon 20, Ana 10", "next")
    gm = visit(server.gm_link, TABLET)
    thumb = Thumb(gm)
    expect(gm.locator("#result .line")).to_have_text(["Round 1 begins.", "Adult Black Dragon's turn."])
    assert thumb.send("Acid Breath", "@Ana", "Enter") == 3
    expect(thumb.find("Spend Acid Breath, 0 left")).to_be_disabled()
    thumb.send("Regain Acid Breath")
    assert thumb.send("Pounce", "@Ana", "Enter") == 3
    thumb.send("Spend Legendary actions, 2 left")
    expect(thumb.find("Spend Legendary actions, 1 left")).to_be_visible()
    thumb.send("@Adult Black Dragon", "Fireball 16", "2", "8", "by Ana", "Enter")
    expect(gm.locator(".question code")).to_have_count(0)
    gm.locator("#result").get_by_role("button", name="Legendary Resistance").tap()
    expect(gm.locator("#result")).to_contain_text("2 left")
    assert combatant(server, "Adult Black Dragon")["hp"] == 195 - 14


def test_a_mage_casts_from_its_list_and_any_spell_is_in_the_pad(server, visit):
    server.say("pc Ana hp 200 ac 15", "add mage")
    gm = visit(server.gm_link, TABLET)
    thumb = Thumb(gm)
    thumb.send("Cone of Cold", "@Ana", "3", "0", "saved", "Enter")
    expect(thumb.find("Spend Cone of Cold, 0 left")).to_be_visible()
    thumb.tap("Spell", "All spells…")
    gm.get_by_label("Find a spell").fill("cure")
    expect(gm.locator("#spells button")).to_have_text(["Cure Wounds", "Mass Cure Wounds"])
    thumb.send("Cure Wounds", "@Ana", "9", "Enter")
    assert combatant(server, "Ana")["hp"] == 200 - 15 + 9


def test_one_of_a_few_is_hit_and_acts_alone(server, visit):
    server.say("pc Ana hp 90 ac 10", "add 4 ogres")
    gm = visit(server.gm_link, TABLET)
    gm.get_by_role("button", name="Ogre 2").tap()
    thumb = Thumb(gm)
    thumb.send("2", "0", "Enter")
    expect(gm.locator(".members b")).to_have_text(["68", "48", "68", "68"])
    expect(row(gm, "Ogres").locator("progress")).to_have_js_property("position", 252 / 272)
    thumb.send("prone", "Enter")
    expect(gm.locator(".members small")).to_have_text("prone")
    thumb.send("End prone")
    thumb.send("Javelin", "@Ana", "Enter")
    expect(gm.locator(".hits small")).to_have_text("/1")


def test_a_question_stays_while_the_others_are_answered(server, visit):
    server.say("pc Ana hp 90 ac 10", "pc Bo hp 90 ac 10", "concentrate Ana, Bo", "add 8 zombies pooled", "attack")
    gm = visit(server.gm_link, TABLET)
    failed = gm.locator("#result").get_by_role("button", name="Failed")
    expect(failed).to_have_count(2)
    failed.first.tap()
    expect(row(gm, "Ana")).not_to_contain_text("concentrating")
    expect(failed).to_have_count(1)
    gm.wait_for_timeout(450)
    failed.tap()
    expect(row(gm, "Bo")).not_to_contain_text("concentrating")


def test_a_volley_has_the_buttons_of_each_save_in_its_row(server, visit):
    server.say("pc Ana hp 90 ac 10", "pc Bo hp 90 ac 10", "concentrate Bo", "add 8 ghouls pooled", "attack with claw")
    gm = visit(server.gm_link, TABLET)
    expect(gm.locator(".volley tr", has_text="Ana").locator(".offers button")).to_have_text(["Saved", "Failed"])
    expect(gm.locator(".question")).to_have_count(2)  # Bo owes two kinds, which must not be mistaken for each other
    Thumb(gm).send("Failed: Ana")
    expect(row(gm, "Ana")).to_contain_text("paralyzed")


def test_plain_speech_shows_its_short_command_and_a_doubt_its_readings(server, visit):
    server.say("pc Ana hp 90 ac 10", "add mage", "add 20 zombies", "init mage 20, Ana 10, zombies 5", "next")
    gm = visit(server.gm_link)
    gm.keyboard.type("Ana takes 7 fire damage")
    expect(gm.locator("#preview code")).to_have_text("hit Ana 7 fire")
    enter(gm, "")
    expect(gm.locator("#log code").first).to_have_text("hit Ana 7 fire")
    enter(gm, "fireball 20")
    gm.locator("#completions").get_by_role("button", name="by").click()
    enter(gm, "")
    assert commands(server)[-1].endswith("by Ana")
