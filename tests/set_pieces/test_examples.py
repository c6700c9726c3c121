import pytest
from harness import horde
from playing import Played

from hordekeeper import Table
from hordekeeper.fight.hooks import fight_over
from hordekeeper.table.audience import public
from hordekeeper.table.examples import FOLDER, examples


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.name)
def test_each_plays_to_a_win_whatever_the_dice(home, example):
    for seed in range(8):
        with Table.scratch(seed=seed) as table:
            table.run(example.script)
            assert fight_over(table.fight) == "won"
    assert "**Biggest blow:**" in horde(home, "run", FOLDER / f"{example.name}.horde").stdout


def test_the_siege_opens_with_the_two_zones_that_it_promises():
    assert len(Played("example siege").fight.zones) == 2


def test_harrow_is_lost_if_the_ghouls_are_left_to_the_villagers_and_the_dragon_shows_in_round_3():
    fight, shown_from = Played("example harrow"), None
    while not fight_over(fight.fight):
        fight.say("ghouls: attack", "end round")
        if not shown_from and "Dragon" in str(public(fight.table.view(), steps=99)):
            shown_from = fight.fight.round
    assert (public(fight.table.view()).recap.title, fight["villagers"].count < 20) == ("The fight is lost", True)
    assert shown_from == 3
