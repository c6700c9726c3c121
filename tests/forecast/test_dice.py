"""The simulator's decks, against the exact odds."""

from collections import Counter

import numpy as np
import pytest
from forecast.scenes import set_up

from hordekeeper.forecast import forecast
from hordekeeper.forecast.exact.distribution import Distribution
from hordekeeper.forecast.simulator.state.dice import CARDS, Dice
from hordekeeper.rules import dice

THREE_D6 = Distribution.rolling(dice.Dice.parse("3d6"))


def test_a_deck_is_true_to_within_a_card():
    deck = Dice(1, CARDS, np.int32).deck(THREE_D6.totals, THREE_D6.chances)
    cards = Counter(deck[slice(5, 5 + CARDS)].tolist())
    for total, chance in zip(THREE_D6.totals.tolist(), THREE_D6.chances.tolist(), strict=True):
        assert cards[total] / CARDS == pytest.approx(chance, abs=1 / CARDS)


@pytest.mark.parametrize(("rolls", "tolerance"), [(1, 0.02), (3, 0.02), (64, 0.02), (1_001, 0.02), (1_000_000, 0.08)])
def test_sums_of_rolls_follow_the_exact_odds_however_many(rolls, tolerance):
    """The rounding of a deck adds up, and shows as a small part of the spread of a million rolls."""
    exact, decks = THREE_D6.times(rolls), Dice(1, 16_000, np.int64)
    rolled = decks.total(decks.deck(THREE_D6.totals, THREE_D6.chances), np.tile(np.array([rolls, 0], np.int64), 8_000))
    assert not rolled[1::2].any()
    for total in map(exact.quantile, (0.05, 0.3, 0.5, 0.7, 0.95)):
        assert (rolled[::2] >= total).mean() == pytest.approx(exact.at_least(total), abs=tolerance)


def test_fights_that_share_their_decks_keep_within_the_margin_of_error():
    fight = set_up("edition 2014", "pc Ana hp 120 ac 17 attack +7 1d8+4 x3", "add 10 skeletons")
    outlooks = [forecast(fight, fights=8_000, seed=seed, only="dice").dice for seed in range(40)]
    wins = np.array([outlook.win for outlook in outlooks])
    assert 0.1 < wins.mean() < 0.9
    assert np.mean(abs(wins - wins.mean()) <= outlooks[0].margin) >= 0.9
