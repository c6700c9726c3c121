"""The printed sheet."""

import re

import pytest
from bs4 import BeautifulSoup
from harness import chromium

from hordekeeper import Table
from hordekeeper.errors import MissingFigureError
from hordekeeper.rules.settings import CHOICES
from hordekeeper.sheet import render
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


def named(markup):
    return set_up(f'add 30 "{markup}" hp 9 ac 12 attack +4 1d6', f'pc "{markup}2" level 5')


def test_the_sheet_keeps_names_as_text_and_needs_no_script_or_inline_style():
    page = BeautifulSoup(render(named(MARKUP)), "html.parser")
    assert MARKUP in page.h1.text
    assert (len(page("style")), page("script"), page(style=True), page(src=True), page(href=True)) == (
        1,
        [],
        [],
        [],
        [],
    )


def test_the_sheet_needs_a_horde_but_only_its_hit_points():
    with pytest.raises(MissingFigureError, match="add 40 skeletons"):
        render(set_up("pc Ana"))
    page = BeautifulSoup(render(set_up("add 43 bog things hp 9", "wave 7 round 2")), "html.parser")
    assert len(page.select(".row i")) == 50
    assert [mark.text for mark in page.select(".track span")] == list("012345678")


@pytest.mark.parametrize("rolls", sorted(set(CHOICES["rolls"]) - {"dice"}))
def test_the_sheets_hits_are_the_tables(table, rolls):
    table.run(f"edition 2014\nrule rolls {rolls}\npc Ana hp 9000 ac 12\nadd 37 owlbears")
    heading, first, *_ = BeautifulSoup(render(table.fight), "html.parser").select(".hits tr")
    for attackers, cell in zip(heading("th")[1:], first("td"), strict=True):
        before = table.fight.characters[0].hp
        table.say(f"attack {attackers.text} {'rolls 20 1' * (rolls == 'twice')}")
        assert before - table.fight.characters[0].hp == int(cell.small.text)


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page()


@pytest.mark.parametrize("lines", CROWDS.values(), ids=CROWDS)
def test_the_sheet_prints_whole_on_one_page(tab, lines):
    tab.set_content(render(set_up(*lines)))
    overflow = "main => [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight]"
    assert tab.locator("main").evaluate(overflow) == [0, 0]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) == 1
