"""What a forecast reports, refuses and leaves out."""

import pickle
import tracemalloc
from contextlib import suppress
from random import Random
from string import ascii_lowercase

import babble
import pytest
from forecast.scenes import PARTY, PLAIN, set_up

from hordekeeper import Table
from hordekeeper.errors import HordeError, IllegalError, LimitError, MissingFigureError
from hordekeeper.forecast import charts, forecast, limits, report
from hordekeeper.forecast.results import margin_of_error
from hordekeeper.sheet import render

# Whoever lands the first blow wins, and each lands it 19 times in 20.
DUEL = ("pc Ana hp 1 ac 1 attack +9 5", "add Grukk hp 1 ac 1 attack +9 5")
FIRST, SECOND = 20 / 21, 1 / 21


def test_a_seed_gives_the_same_forecast_again_and_it_can_cross_processes():
    fight = set_up(*PARTY, "add 30 skeletons")
    first = forecast(fight, fights=500)
    assert pickle.loads(pickle.dumps(first)) == forecast(fight, fights=500, seed=first.seed)
    assert forecast(fight, fights=500, seed=first.seed, only="dice").outlooks == {"dice": first.dice}
    assert forecast(fight, fights=500, seed=first.seed + 1).dice != first.dice


def test_the_horde_rules_favour_the_party():
    result = forecast(set_up(*PLAIN, "add 24 skeletons"), fights=2_000, seed=1)
    assert result.table.win > 0.99
    assert result.dice.win < 0.7
    assert result.dice.win + result.dice.lose == pytest.approx(1)
    assert result.dice.clean_win + result.dice.someone_drops == pytest.approx(1)


@pytest.mark.parametrize(
    ("lines", "win"),
    [
        ([], FIRST),
        (["init Ana 3, Grukk 4"], SECOND),
        (["init Ana 4, Grukk 4"], FIRST),
        (["init Ana 5"], FIRST * 5 / 20 + SECOND * 15 / 20),
        (["init Ana 9, Grukk 4", "next"], FIRST),
        (["init Ana 9, Grukk 4", "next", "next"], SECOND),
        (["init Ana 3, Grukk 4", "next", "Grukk: attack Ana", "landed Ana 0"], FIRST),
    ],
)
def test_who_strikes_first(lines, win):
    outlook = forecast(set_up(*DUEL, *lines), fights=40_000, seed=1, only="table").table
    assert outlook.win == pytest.approx(win, abs=2 * outlook.margin)


def test_the_margin_is_never_zero():
    assert margin_of_error(0.5, 10_000) == pytest.approx(0.0098, abs=1e-4)
    assert margin_of_error(1, 10_000) == pytest.approx(0.00038, abs=1e-5)


@pytest.mark.parametrize(
    "lines",
    [
        ["add 10 things hp 5 ac 10 immune fire attack +4 2 slashing"],
        ["add 1 things hp 1 ac 1 attack +4 2 slashing", "wave 1 round 2 every 1"],
    ],
    ids=["nobody can be hurt", "the waves never stop"],
)
def test_a_fight_that_cannot_end_is_counted_apart(lines):
    result = forecast(set_up("pc Ana hp 9 ac 10 immune slashing attack +7 1d8 fire", *lines), fights=50)
    for outlook in (result.table, result.dice):
        assert (outlook.win, outlook.lose, outlook.unfinished) == (0, 0, 1)
        assert (outlook.rounds, outlook.cut_off) == (None, limits.ROUNDS)
    assert "cut off after 200 rounds" in " ".join(report.of_forecast(result).notes)


def test_allies_fight_alone_where_no_character_is_entered():
    result = forecast(set_up("add 40 guards ally", "add 5 skeletons"), fights=200, seed=1)
    assert (result.table.win, result.dice.win) == (1, 1)
    assert result.table.hp_now == 40 * 11


@pytest.mark.parametrize(
    ("lines", "error", "message"),
    [
        (["add 9 skeletons"], MissingFigureError, "pc Ana level 5"),
        (
            ["pc Ana hp 9", "add 9 skeletons"],
            MissingFigureError,
            r"AC and attack of Ana. Say `set Ana ac 16 attack \+7",
        ),
        (["pc Ana hp 9 ac 9 attack +1 4 casts fireball", "add 9 skeletons"], MissingFigureError, "set Ana dc 15"),
        ([*PARTY, "add 9 things hp 5 attack +1 3"], MissingFigureError, "set Things ac"),
        ([*PARTY, "add 9 things hp 5 ac 9"], MissingFigureError, "set Things attack"),
        ([*PARTY, "add 9 skeletons", "kill 9"], IllegalError, "No foe is standing"),
        (["pc Ana hp 9", "add 9 skeletons", "hit Ana 9"], IllegalError, "party is down"),
    ],
)
def test_a_refusal_says_what_is_lacking(lines, error, message):
    with pytest.raises(error, match=message):
        forecast(set_up(*lines))


def test_the_quarter_needs_no_ac_or_dc():
    fight = set_up("pc Ana hp 90 attack +7 9 casts fireball", "add 9 skeletons")
    assert forecast(fight, fights=100, seed=1, only="table").table.win == 1


def test_whatever_is_said_at_the_table_the_fight_is_forecast_or_refused():
    random, outlooks = Random(1), []
    for _ in range(25):
        with Table.scratch(seed=1) as table:
            table.run("\n".join([*PARTY, "add 30 zombies", "add wight"]))
            for _ in range(20):
                with suppress(HordeError):
                    table.say(babble.sensible(random, table.fight))
            fight = table.fight
        with suppress(HordeError):
            result = forecast(fight, fights=20, seed=1)
            outlooks += result.outlooks.values()
            assert "nan," not in charts.rounds_chart(result)
            assert report.of_forecast(result).rows
            assert render(fight)
    assert len(outlooks) > 20
    for outlook in outlooks:
        assert outlook.win + outlook.lose + outlook.unfinished == pytest.approx(1)
        assert min(outlook.foes_by_round) >= 0
        assert min(outlook.hp_by_round) >= 0


def test_huge_figures_do_not_overflow():
    lines = ("pc Ana hp 1000000000 ac 1 attack +9 1000000000", "add 1000000 things hp 9 ac 1 attack +9 900000 x100")
    result = forecast(set_up(*lines, "init Ana 1, things 2"), fights=100)
    assert (result.table.lose, result.dice.lose, result.dice.rounds) == (1, 1, 1)


def test_real_dice_give_way_when_two_armies_would_trade_a_million_blows():
    fight = set_up("add 1000000 guards ally", "add 1000000 kobolds")
    result = forecast(fight, fights=100, seed=1)
    assert list(result.outlooks) == ["table"]
    assert "The limit is 20,000" in result.left_out[0]
    with pytest.raises(LimitError):
        forecast(fight, fights=100, only="dice")


def test_a_crowd_of_leaders_can_roll_initiative():
    army = [f"pc {rank} {letter} level 5" for rank in ("Knight", "Squire") for letter in ascii_lowercase]
    fight = set_up(*army, "add 40 ghouls leaders", "add 4000 skeletons")
    assert forecast(fight, fights=2_000, seed=1, only="table").table.lose == 1


def test_memory_does_not_grow_with_the_fights_and_progress_is_told():
    fight, peaks = set_up(*PARTY, "add 200 skeletons"), []
    for fights in (16_000, 160_001):
        told = []
        tracemalloc.start()
        forecast(fight, fights=fights, only="table", progress=lambda *step, told=told: told.append(step))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert told == sorted(told)
        assert told[-1] == (fights, fights)
    assert peaks[1] < 1.5 * peaks[0]
