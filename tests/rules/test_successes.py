from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hordekeeper.rules.settings import RULE_SETS
from hordekeeper.rules.successes import attacks_per_hit, net_mode, quarter_rate, round_share, true_rate
from hordekeeper.rules.targets import attackers_on, share_hits


@pytest.mark.parametrize(("mode", "keep"), [("flat", lambda a, b: a), ("advantage", max), ("disadvantage", min)])
def test_true_rates_match_all_four_hundred_pairs_of_dice(mode, keep):
    for needed in range(1, 22):
        assert true_rate(needed, mode) == sum(keep(*pair) >= needed for pair in product(range(1, 21), repeat=2))


def test_the_mob_table():
    table = [attacks_per_hit(needed, "flat") for needed in range(2, 21)]
    assert table == [1] * 4 + [2] * 7 + [3, 3, 4, 4, 5, 5, 10, 20]
    assert (attacks_per_hit(17, "advantage"), attacks_per_hit(17, "disadvantage")) == (2, 20)


def test_classic_attacks_at_disadvantage_all_miss_but_its_saves_do_not():
    classic = RULE_SETS["classic"]
    assert quarter_rate("disadvantage", classic, attack=True) == 0
    assert quarter_rate("disadvantage", classic, attack=False) == 40


def test_any_advantage_cancels_any_disadvantage():
    assert net_mode(["advantage", "advantage", "disadvantage"]) == "flat"


def test_an_exact_half_goes_the_characters_way():
    assert [round_share(600, "nearest", ally=ally) for ally in (False, True)] == [1, 2]
    assert [round_share(401, rounding) for rounding in ("down", "nearest", "up")] == [1, 1, 2]


@given(st.integers(0, 10**6), st.integers(1, 30))
def test_attackers_spread_evenly_with_the_spares_first(attackers, targets):
    shares = [attackers_on(place, attackers, targets) for place in range(targets)]
    assert sum(shares) == attackers
    assert shares == sorted(shares, reverse=True)
    assert shares[0] - shares[-1] <= 1


@given(st.lists(st.integers(0, 10**5), min_size=1, max_size=8), st.sampled_from(["down", "nearest", "up"]))
def test_a_volley_rounds_once_and_nobody_strays_a_whole_hit_from_their_share(shares, rounding):
    hits = share_hits(shares, rounding)
    assert sum(hits) == round_share(sum(shares), rounding)
    assert all(abs(taken * 400 - share) < 400 for taken, share in zip(hits, shares, strict=True))
