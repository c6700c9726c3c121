"""The printed sheet."""

import re

import pytest
from bs4 import BeautifulSoup
from harness import chromium

from hordekeeper import Table
from hordekeeper.errors import MissingFigureError
from hordekeeper.rules.settings import CHOICES
from hordekeeper.sheet import SCRIPT, render
from hordekeeper.table.examples import example

MARKUP = "<script>x</script>&"
LONG = "W" * 96
CROWDS = {
    "five": ["add 5 kobolds"],
    "bridge": [example("bridge").setup],
    "a full table": ["add 200 ogres hp 60", "add 20 ghouls leaders", "rule rolls mob", "reach 8"],
    "every limit": [
        "edition 2014",
        "rule rolls odds",
        "add 1000000 ghosts hp 999999999 attack +4 1000d100 x100",
        f"set ghosts name {LONG}",
        "wave 1000000 round 2 every 1",
        "add 9 mariliths leaders",
        *(f"pc {LONG}{number} hp 1000000000" for number in range(9)),
    ],
}


def set_up(*lines):
    with Table.scratch(seed=0) as table:
        table.run("\n".join(lines))
        return table.fight


def page_of(fight):
    return BeautifulSoup(render(fight), "html.parser")


def named(markup):
    return set_up(f'add 30 "{markup}" hp 9 ac 12 attack +4 1d6', f'pc "{markup}2" level 5')


def test_the_sheet_keeps_names_as_text_and_needs_no_other_file():
    page = BeautifulSoup(render(named(MARKUP)), "html.parser")
    assert MARKUP in page.h1.text
    assert [script.string for script in page("script")] == [SCRIPT]
    assert (len(page("style")), page(style=True), page(src=True), page(href=True)) == (1, [], [], [])


def test_the_sheet_needs_a_horde_but_only_its_hit_points():
    with pytest.raises(MissingFigureError, match="add 40 skeletons"):
        render(set_up("pc Ana"))
    page = BeautifulSoup(render(set_up("add 43 bog things hp 9", "wave 7 round 2")), "html.parser")
    assert len(page.select(".row i")) == 50
    assert [mark.text for mark in page.select(".track span")] == list("012345678")


EFFECTS = [
    "add 37 owlbears",
    "add 40 skeletons\nbonus attack +2 damage +2",
    "add 40 skeletons\nbless skeletons\nbonus damage +2d6",
    "add 40 kobolds\npoisoned kobolds",
    "add 30 hobgoblins\nrules classic\nrule rounding up",
    "add 37 owlbears\nrage Ana\ndodge Ana",
    "add 37 owlbears\neffect shielded on Ana for 100\nset Ana reduce 3",
]


@pytest.mark.parametrize("setup", EFFECTS)
@pytest.mark.parametrize("rolls", sorted(set(CHOICES["rolls"]) - {"dice"}))
def test_the_sheets_hits_are_the_tables(table, rolls, setup):
    if rolls == "twice":  # its rows stand for any target
        setup = setup.partition("\nrage")[0].partition("\neffect")[0]
    table.run(f"edition 2014\npc Ana hp 9000 ac 12\n{setup}\nrule rolls {rolls}")
    heading, first, *others = page_of(table.fight).select(".hits tr")
    row = next((row for row in others if row.th.text == "On Ana"), first)
    for attackers, cell in zip(heading("th")[1:], row("td"), strict=True):
        table.say(f"attack {attackers.text} {'rolls 20 1' if rolls == 'twice' else ''}")
        assert 9000 - table.fight.characters[0].hp == int(cell.small.text)
        table.say("undo")


@pytest.mark.parametrize(
    "setup", ["add 40 skeletons", "add 40 imps", "add 40 imps\nbless imps", "add 40 orcs\nstunned orcs"]
)
def test_the_sheets_saves_are_the_tables(table, setup):
    table.run(f"edition 2014\n{setup}")
    fireball = page_of(table.fight).select(".areas tr")[1]("td")[3]
    assert fireball.text.endswith(f", {table.say('fireball 1').outcome.events[0].results[0].saved} save")


def test_the_sheet_holds_all_that_the_fight_needs():
    lines = ["pc Mira dc 15", "add 20 ghouls", "add adult red dragon", "wave 12 wolves round 3"]
    text = page_of(set_up(*lines, "ghouls: zone spirit guardians 14 x6 by Mira")).main.text
    for needed in ("12 wolves (in round 3)", "Fire Breath", "17d6", "Legendary Resistance", "paralyzed", "14 radiant"):
        assert needed in text


def test_the_sheet_states_no_rule_that_does_not_apply():
    text = page_of(set_up("rules classic", "rule pool off", "add 40 skeletons")).main.text
    assert ("excess is lost" in text, "carries on" in text, "rounded" in text) == (True, False, False)


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page()


@pytest.mark.parametrize("lines", CROWDS.values(), ids=CROWDS)
def test_nothing_on_the_sheet_is_cut_off(tab, lines):
    tab.set_content(render(set_up(*lines)))
    cut_off = "all => all.filter(one => one.clientWidth && one.scrollWidth > one.clientWidth + 1).length"
    assert tab.locator("main, main *").evaluate_all(cut_off) == 0


@pytest.mark.parametrize("crowd", ["five", "bridge"])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_fight_against_one_horde_prints_on_one_page(tab, crowd, paper):
    tab.set_content(render(set_up(*CROWDS[crowd])))
    assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) == 1


def test_a_horde_that_has_yet_to_come_is_headed_by_its_first_wave():
    text = page_of(set_up("add 20 zombies", "wave 12 ghouls round 3", "ghouls: wave 5 round 6")).get_text()
    assert "12 Ghouls, from round 3" in text
