"""A harder fight never looks easier unless the result says why, and what should not matter does not."""

from itertools import pairwise, permutations

import pytest
from forecast.scenes import PARTY, party, set_up

from hordekeeper.forecast import forecast, report, size_up


def played(*lines, only=None):
    return forecast(set_up(*lines), fights=500, seed=1, only=only)


def win(*lines, way="table"):
    return played(*lines, only=way).outlooks[way].win


@pytest.mark.parametrize(
    "lines",
    [("add 8 fire giants",), ("add 9 fire giants",), ("add 4 hill giants", "wave 5 round 2"), ("add 30 wights",)],
)
def test_those_whom_a_spell_puts_out_of_the_fight_come_back(lines):
    result = played(*PARTY, *lines)
    assert max(result.table.win, result.dice.win) < 0.02
    assert "are not beaten" in " ".join(result.tactics)


@pytest.mark.parametrize("goal", ["goal defeat ogres", "goal defeat 12 ogres"])
def test_a_goal_to_defeat_them_all_is_the_same_as_no_goal(goal):
    plain, with_goal = played(*PARTY, "add 12 ogres"), played(*PARTY, "add 12 ogres", goal)
    for way, outlook in with_goal.outlooks.items():
        assert outlook.unfinished == 0
        assert outlook.win == pytest.approx(plain.outlooks[way].win, abs=0.06)


def test_those_whom_a_spell_already_holds_are_fought():
    held = (*PARTY, "add 12 fire giants", "hypnotic pattern dc 30 by Mira", "kill 3")
    assert not set_up(*held).hordes[0].standing
    assert win(*held) < 0.02


def test_those_who_are_already_turned_are_said_to_be_left_out():
    left_out = played(*PARTY, "add 12 wights", "turn undead by Bram").left_out
    assert "The wights who have fled or been turned, and could come back." in left_out


def test_a_cleric_of_level_5_slays_the_skeletons_that_she_turns():
    def most_after_a_round(level):
        return max(played(f"pc Ana level {level} cleric hp 900", "add 32 skeletons").table.foes_by_round[1:])

    assert most_after_a_round(5) == 8 < most_after_a_round(4)


def test_a_result_that_the_horde_rules_make_says_so_in_its_headline():
    few, more = (played(*party(1), f"add {count} skeletons") for count in (8, 9))
    assert few.table.win < 0.6 < 0.95 < more.table.win
    assert few.warning == ""
    assert report.of_forecast(more).headline.endswith(
        "The horde rules are kinder than real dice: the skeletons share a tally and hit with a quarter of their "
        "attacks. Eight or fewer are run with real dice, so fewer can be harder."
    )
    assert "can be kinder" in played(*party(1), "add 9 skeletons", only="table").warning
    assert played(*party(11), "add 9 skeletons").warning == ""


@pytest.mark.parametrize(("level", "monsters"), [(8, "10 trolls"), (5, "3 owlbears"), (1, "10 skeletons")])
def test_no_grade_lies_beyond_eight_that_the_party_fails(level, monsters):
    sizing = size_up(set_up(*party(level), f"add {monsters}"), fights=300, seed=1)
    assert sizing.easy <= sizing.hard < 8
    assert "against 8 but" in report.of_sizing(sizing).headline


@pytest.mark.parametrize("monsters", ["owlbears", "wights"])
def test_with_real_dice_one_more_is_never_easier(monsters):
    wins = [win(*PARTY, f"add {count} {monsters}", way="dice") for count in (7, 8, 9, 10, 12)]
    assert wins == sorted(wins, reverse=True)


def test_the_order_of_adding_decides_nothing():
    orders = permutations(("add 20 zombies", "add 12 ghouls", "add mage"))
    (only,) = {win(*PARTY, *order) for order in orders}
    assert 0.1 < only < 0.95


@pytest.mark.parametrize(
    ("class_name", "levels", "foes"),
    [("druid", (12, 13, 15), "add 6 frost giants"), ("wizard", (3, 4, 5), "add young red dragon")],
)
def test_a_higher_level_does_no_worse(class_name, levels, foes):
    wins = [win(*party(level, *[class_name] * 4), foes) for level in levels]
    assert all(higher > lower - 0.03 for lower, higher in pairwise(wins))
