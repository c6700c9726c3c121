"""How many monsters a party can take."""

import pytest
from forecast.scenes import PARTY, PLAIN, party, said, set_up

from hordekeeper.forecast import forecast, report, size_up
from hordekeeper.forecast.balancing.counts import ROUND_COUNTS, count_command


def test_sizing_finds_where_the_forecast_turns():
    fight = set_up(*PLAIN, "add 15 skeletons", "7")
    sizing = size_up(fight, seed=1)

    def at(count, way):
        return forecast(set_up(*PLAIN, f"add {count} skeletons"), fights=2_000, seed=1, only=way).outlooks[way]

    def next_after(count):
        return ROUND_COUNTS[ROUND_COUNTS.index(count) + 1]

    assert [grades.way for grades in sizing.columns] == ["table", "dice"]
    for grades in sizing.columns:
        easy, hard, deadly = grades.by_name.values()
        assert easy < hard < deadly
        assert at(easy, grades.way).clean_win >= 0.88 > at(next_after(easy), grades.way).clean_win
        assert at(hard, grades.way).win >= 0.88 > at(next_after(hard), grades.way).win
        assert at(ROUND_COUNTS[ROUND_COUNTS.index(deadly) - 1], grades.way).win > 0.5 > at(deadly, grades.way).win


def test_typical_heroes_clear_hordes_while_they_have_spells():
    sizing = size_up(set_up(*(line.replace("5", "11") for line in PARTY), "add 20 skeletons"), fights=200, seed=1)
    with_spells, _, out_of_spells, _ = sizing.columns
    assert sizing.deadly == with_spells.deadly > 128
    assert out_of_spells.party == "out of spells"
    assert out_of_spells.deadly < with_spells.deadly
    assert [row[0] for row in report.of_sizing(sizing).rows][::2] == [
        "Fresh, table's rules",
        "Out of spells, table's rules",
    ]


def test_a_worn_party_is_sized_as_it_is_and_also_fresh():
    worn = set_up(*party(5, "wizard", "cleric"), "add 60 skeletons", "hit Ana 25", "Ana: fireball 1", "Ana: fireball 1")
    sizing = size_up(worn, fights=200, seed=1)
    by_state = {grades.party: grades.deadly for grades in sizing.columns if grades.way == "table"}
    assert sizing.deadly == by_state["as it is"] < by_state["fresh"] > by_state["out of spells"]


def test_a_horde_that_waves_will_join_is_not_split_by_a_small_count():
    fight = set_up(*PLAIN, "add 18 zombies", "wave 25 round 2")
    assert count_command(fight, fight.hordes[0], 3) == 'set "Zombies" count 3'


@pytest.mark.parametrize(("monsters", "deadly"), [("stone golems", 1), ("ogres", 2)])
def test_a_few_big_monsters_are_individuals_whose_hits_do_not_round_to_none(monsters, deadly):
    sizing = size_up(set_up(*(line.replace("5", "1") for line in PARTY), f"add 10 {monsters}"), fights=300, seed=1)
    assert (sizing.easy, sizing.deadly) == (None, deadly)


def test_a_count_includes_the_detachments_and_a_tap_gives_that_count():
    fight = set_up(*PLAIN, "add 18 skeletons", "detach 12", "add wight")
    sizing = size_up(fight, fights=100, seed=1)
    assert sizing.varies == (
        "It varies the number of skeletons, counting the 12 that are detached. It leaves alone Wight."
    )
    horde = fight.hordes[0]
    assert said(fight, count_command(fight, horde, sizing.deadly)).strength(horde.id) == sizing.deadly


def test_taking_a_few_makes_individuals_of_them():
    fight = set_up(*PLAIN, "add 18 ogres")
    assert len(said(fight, count_command(fight, fight.hordes[0], 3)).hordes[0].members) == 3


def test_even_one_monster_can_be_deadly():
    sizing = size_up(set_up("pc Ana level 1", "add 2 tarrasques"), fights=100)
    assert sizing.grades == {"Easy": None, "Hard": None, "Deadly": 1}
    assert "deadly from 1" in report.of_sizing(sizing).headline


def test_a_fight_that_is_only_long_is_not_called_deadly():
    lines = ("pc Ana hp 9 ac 9 immune fire attack +7 1", "add 2 things hp 999 ac 1 attack +1 1 fire")
    sizing = size_up(set_up(*lines), fights=20)
    assert (sizing.deadly, sizing.too_long) == (None, 1)
    assert "cut off" in report.of_sizing(sizing).headline


def test_no_horde_is_deadly_to_one_who_fells_them_all_at_once():
    sizing = size_up(
        set_up("pc Ana hp 9 ac 9 attack +30 1000000 x5", "add 20 things pooled hp 1 ac 1 attack +1 1"), fights=50
    )
    assert sizing.grades == {"Easy": 1_000_000, "Hard": 1_000_000, "Deadly": None}


@pytest.mark.parametrize(
    ("lines", "cr", "count"),
    [
        ([f"pc Hero{number} level 4" for number in range(4)], 4, 17),
        (PARTY, 10, 41),
        ([*PARTY, "add wight"], 10, 29),
    ],
)
def test_the_lazy_encounter_benchmark(lines, cr, count):
    sizing = size_up(set_up("edition 2014", *lines, "add 9 skeletons"), fights=20)
    assert (sizing.benchmark.cr, sizing.benchmark.count) == (cr, count)
    assert "Michael E. Shea" in " ".join(report.of_sizing(sizing).notes)
