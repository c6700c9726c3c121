"""Dice notation, and the distributions of the random methods."""

from collections import Counter
from math import comb, exp, log, sqrt
from statistics import mean, variance

import icepool
import pytest

from hordekeeper.errors import LimitError, MalformedError
from hordekeeper.rules.chance import Roller
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.successes import WHOLE, roll_d20s, true_rate


def assert_fits(seen, chances):
    """A chi-squared test at about four standard deviations, with rare results lumped together."""
    draws = seen.total()
    cells = [(seen[result], chance * draws) for result, chance in chances.items() if chance * draws >= 10]
    cells.append((draws - sum(got for got, _ in cells), max(10, draws - sum(due for _, due in cells))))
    assert sum((got - due) ** 2 / due for got, due in cells) < len(cells) + 10 + 4 * sqrt(2 * len(cells))


@pytest.mark.parametrize(
    ("text", "average"), [("7", 7), ("d20", 10), ("2D6 + 3", 10), ("1d4-9", 0), ("1d6+1d4+1-2", 5)]
)
def test_notation_gives_the_printed_average(text, average):
    assert Dice.parse(text).average == average
    assert Dice.parse(str(Dice.parse(text))) == Dice.parse(text)


@pytest.mark.parametrize(
    ("text", "error"),
    [("", MalformedError), ("2d", MalformedError), ("1d0", MalformedError), ("5-1d4", MalformedError),
     ("600d6+401d4", LimitError), ("1d101", LimitError), ("9" * 20, LimitError)],
)  # fmt: skip
def test_bad_notation_is_refused(text, error):
    with pytest.raises(error):
        Dice.parse(text)


def test_chances_match_icepool_and_rolls_match_the_chances():
    dice, roller = Dice.parse("3d6+1d4-6"), Roller(1)
    oracle = (3 @ icepool.d6 + icepool.d4 - 6).clip(0, None)
    assert dice.chances() == pytest.approx({total: float(oracle.probability(total)) for total in oracle})
    assert_fits(Counter(dice.roll(roller) for _ in range(20_000)), dice.chances())


@pytest.mark.parametrize(("tries", "chance"), [(12, 0.3), (2_000, 0.002), (200, 0.05), (5_000, 0.4), (900, 0.93)])
def test_binomial_draws_have_the_binomial_distribution(tries, chance):
    roller = Roller(2)
    exact = {k: exp(log(comb(tries, k)) + k * log(chance) + (tries - k) * log(1 - chance)) for k in range(tries + 1)}
    assert_fits(Counter(roller.binomial(tries, chance) for _ in range(20_000)), exact)


@pytest.mark.parametrize("attacks", [1_000, 1_001, 1_000_000])
@pytest.mark.parametrize("mode", ["flat", "advantage", "disadvantage"])
def test_dice_hit_alike_whether_rolled_singly_or_counted_by_face(attacks, mode):
    roller, chance = Roller(3), true_rate(13, mode) / WHOLE
    batches = [roll_d20s("dice", attacks, mode, 13, roller) for _ in range(400)]
    hits, spread = [tries.share // WHOLE for tries in batches], attacks * chance * (1 - chance)
    assert {sum(tries.faces) for tries in batches} == {attacks}
    assert mean(hits) == pytest.approx(attacks * chance, abs=4 * sqrt(spread / 400))
    assert variance(hits) == pytest.approx(spread, rel=0.25)


def test_two_rolls_are_each_worth_a_quarter():
    roller = Roller(4)
    seen = Counter(roll_d20s("twice", 40, "flat", 15, roller).share // WHOLE for _ in range(5_000))
    assert_fits(seen, {0: 0.7**2, 10: 2 * 0.3 * 0.7, 20: 0.3**2})


def test_damage_rolled_in_bulk_has_each_types_distribution():
    damage = Damage((Part(Dice.parse("1d8+2"), "slashing"), Part(Dice.parse("2d6"), "fire")))
    runs = list(damage.roll_many(500_000, Roller(5)))
    for place, part in enumerate(damage.parts):
        seen = Counter()
        for hit, times in runs:
            seen[hit.amounts[place][0]] += times
        assert seen.total() == 500_000
        assert_fits(seen, part.dice.chances())
