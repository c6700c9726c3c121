import pytest
from hypothesis import given
from hypothesis import strategies as st

from hordekeeper.rules.areas import lethal_damage, settle_area, size_of
from hordekeeper.rules.settings import Settings
from hordekeeper.rules.tally import hit_points_each, strike, strike_often

settings = st.builds(
    Settings, kill=st.sampled_from(["reach", "exceed"]), leftover=st.sampled_from(["carry", "discard"])
)


@pytest.mark.parametrize(
    ("tally", "damage", "rules", "kills", "left"),
    [
        (0, 11, {}, 0, 11),
        (5, 7, {}, 1, 0),
        (5, 45, {}, 4, 2),
        (5, 7, {"kill": "exceed"}, 0, 12),
        (12, 1, {"kill": "exceed"}, 1, 1),
        (5, 45, {"leftover": "discard"}, 4, 0),
        (5, 3, {"leftover": "discard"}, 0, 8),
        (5, 999, {}, 9, 0),
        (30, 0, {}, 0, 30),
    ],
)
def test_a_hit_on_nine_monsters_of_twelve_hit_points(tally, damage, rules, kills, left):
    assert strike(9, tally, damage, 12, Settings(**rules)) == (kills, left)


@pytest.mark.parametrize(
    ("hp", "step", "rounded"),
    [(13, "exact", 13), (12, "5", 10), (18, "5", 20), (1, "5", 1), (25, "10", 20), (26, "10", 30), (5, "10", 5)],
)
def test_hit_points_round_to_the_nearest_step_but_never_to_zero(hp, step, rounded):
    assert hit_points_each(hp, Settings(hp=step)) == rounded


def test_only_a_pooled_horde_rounds():
    assert hit_points_each(13, Settings(hp="5", pool="off")) == 13


@given(st.integers(1, 30), st.integers(0, 40), st.integers(0, 50), st.integers(0, 60), st.integers(1, 25), settings)
def test_many_hits_at_once_equal_the_same_hits_one_by_one(count, tally, damage, hits, hp, rules):
    left, now = count, tally
    for _ in range(hits):
        kills, now = strike(left, now, damage, hp, rules)
        left -= kills
    assert strike_often(count, tally, damage, hits, hp, rules) == (count - left, now)


@pytest.mark.parametrize(
    ("shape", "sizes"),
    [
        ("radius", {5: "tiny", 10: "small", 15: "small", 20: "large", 30: "huge"}),
        ("cube", {5: "tiny", 10: "small", 15: "medium", 20: "medium", 40: "large", 100: "huge"}),
        ("cone", {10: "small", 15: "medium", 30: "large", 60: "huge"}),
        ("line", {60: "short line", 100: "long line"}),
        ("wall", {20: "long line"}),
    ],
)
def test_each_shape_finds_its_size(shape, sizes):
    assert {feet: size_of(shape, feet) for feet in sizes} == sizes


@pytest.mark.parametrize(("mode", "on_fail"), [("damage", 22), ("close", 18), ("fail", 1)])
def test_only_those_who_fail_die_of_less_than_their_hit_points(mode, on_fail):
    assert lethal_damage(22, Settings(area=mode), failed=True) == on_fail
    assert lethal_damage(22, Settings(area=mode), failed=False) == 22


def test_outright_kills_waste_their_excess_and_the_rest_is_pooled():
    assert settle_area(50, 3, (6, 19), (2, 9), 12, Settings(leftover="discard")) == (7, 9)
