"""Exact odds, against icepool and against the engine."""

import icepool
import numpy as np
import pytest
from forecast.scenes import set_up
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.statblock import Attack, ExtraDamage, StatBlock
from hordekeeper.errors import IllegalError, LimitError, MissingFigureError
from hordekeeper.fight.engine import apply
from hordekeeper.fight.model.records import Area, AreaTarget, RollOptions
from hordekeeper.fight.spells.casting import Cast
from hordekeeper.forecast.area_odds import area_odds
from hordekeeper.forecast.exact.damage import dealt
from hordekeeper.forecast.odds import attack_odds
from hordekeeper.forecast.reports.odds import histogram
from hordekeeper.rules.chance import Roller
from hordekeeper.rules.damage import Damage, Hit, Part
from hordekeeper.rules.defences import Defence, Defences, defend
from hordekeeper.rules.dice import Dice

D20 = {"flat": icepool.d20, "advantage": icepool.d20.highest(2), "disadvantage": icepool.d20.lowest(2)}
SPELLS, MONSTERS = bundled.spells("2014"), bundled.monsters("2014")


def weapon(bonus, dice):
    return Attack("Attack", bonus, Damage((Part(Dice.parse(dice)),)))


def assert_same(ours, theirs):
    found = dict(zip(ours.totals.tolist(), ours.chances.tolist(), strict=True))
    for total in {*found, *theirs.outcomes()}:
        assert found.get(total, 0) == pytest.approx(float(theirs.probability(total)), abs=1e-13)
    assert not np.signbit(ours.chances).any()


def test_once_a_turn_damage_goes_on_each_attackers_first_hit():
    extra = ExtraDamage(Damage((Part(Dice.parse("1d6")),)), "ally", once_a_turn=True)
    odds = attack_odds([(replace(weapon(4, "3"), extras=(extra,)), 8)], 15, attackers=4)

    def turn(*rolls):
        hits = [roll for roll in rolls if roll >= 11]
        return 3 * len(hits) + (2 if hits[0] == 20 else 1) @ icepool.d6 if hits else 0

    assert_same(odds.real, 4 @ icepool.map(turn, icepool.d20, icepool.d20))
    assert (odds.methods["quarter"].mean, odds.methods["odds"].mean) == (2 * (3 + 3), 4 * (3 + 3))


def test_ten_skeletons_against_ac_16():
    odds = attack_odds([(weapon(4, "1d6+2"), 10)], 16)
    assert odds.real.mean == pytest.approx(26.5, abs=1e-12)
    assert odds.real.at_least(40) == pytest.approx(0.108667530781874, abs=1e-14)
    means = {method: outcomes.mean for method, outcomes in odds.methods.items()}
    twice = 5 * (2 * (2 * 0.45 * 0.55) + 5 * 0.45**2)
    assert means == pytest.approx({"quarter": 10, "twice": twice, "odds": 20, "mob": 25, "dice": 26.5})


@given(
    attacks=st.integers(1, 30),
    ac=st.integers(1, 30),
    mode=st.sampled_from(list(D20)),
    dice=st.integers(1, 3),
    sides=st.integers(1, 8),
    plus=st.integers(-3, 9),
)
@settings(max_examples=40)
def test_the_damage_of_a_volley_is_as_icepool_has_it(attacks, ac, mode, dice, sides, plus):
    def damage(roll):
        if roll == 1 or (roll < 20 and roll + 4 < ac):
            return 0
        return ((dice * (1 + (roll == 20))) @ icepool.d(sides) + plus).clip(0, None)

    ours = attack_odds([(weapon(4, f"{dice}d{sides}{plus:+}"), attacks)], ac, options=RollOptions(modes=(mode,)))
    assert_same(ours.real, attacks @ D20[mode].map(damage))


@pytest.mark.parametrize("attacks", [200, 5_000, 1_000_000])
def test_a_huge_volley_keeps_its_mean_and_spread_and_has_no_negative_chance(attacks):
    one, odds = (attack_odds([(weapon(4, "1d6+2"), number)], 16) for number in (1, attacks))
    assert odds.real.mean == pytest.approx(attacks * one.real.mean, rel=1e-11)
    assert odds.real.variance == pytest.approx(attacks * one.real.variance, rel=1e-6)
    assert not np.signbit(odds.real.chances).any()
    assert sum(one.chance for one in histogram(odds)) == pytest.approx(1)
    assert (odds.real.at_least(0), odds.real.at_least(14 * attacks + 1)) == (1, 0)


def test_pack_tactics_gives_advantage():
    kobold = MONSTERS["Kobold"]
    volley = [(kobold.attacks[0], 8)]
    assert (
        attack_odds(volley, 15, by=kobold).real.mean
        == attack_odds(volley, 15, options=RollOptions(("advantage",))).real.mean
    )


def test_odds_of_too_many_totals_are_refused():
    with pytest.raises(LimitError, match="different totals"):
        attack_odds([(weapon(4, "1000d100"), 1_000_000)], 16)


def test_flat_reduction_is_shared_between_a_hits_weapon_types():
    kinds = ("slashing", "piercing", "fire")
    defences = Defences(resistant=(Defence(("piercing", "fire")),), reduce=3)
    theirs = icepool.map(
        lambda *rolls: defend(Hit(tuple(zip(rolls, kinds, strict=True))), defences).dealt, *[icepool.d4] * 3
    )
    assert_same(dealt(Damage(tuple(Part(Dice.parse("1d4"), kind) for kind in kinds)), defences), theirs)


def test_the_kills_from_an_area_are_as_icepool_has_them():
    def kills(damage):
        return 16 @ icepool.d20.map(lambda roll: int((damage // 2 if roll >= 15 else damage) >= 15))

    odds = area_odds(Area(SPELLS["Fireball"], 16, 15), StatBlock("Thing", 15))
    assert_same(odds.real, (8 @ icepool.d6).map(kills))


def out_of_the_fight(horde):
    """Of ten. The table removes a pooled horde's members, and gives individuals a condition."""
    return 10 - horde.count + len([member for member in horde.members or () if member.effects])


@pytest.mark.parametrize("spell", ["Fireball", "Flame Strike", "Turn Undead"])
def test_each_methods_kills_are_the_engines(spell):
    area, roller = Area(SPELLS[spell], 10, 13), Roller(1)
    fight = set_up("edition 2014", "rules classic", "add 10 zombies")
    odds = area_odds(area, MONSTERS["Zombie"], settings=fight.settings)
    fights = {method: replace(fight, settings=replace(fight.settings, rolls=method)) for method in odds.methods}
    fights["real"] = set_up("edition 2014", "add 10 zombies", "split")
    for method, outcomes in (odds.methods | {"real": odds.real}).items():
        kills = [
            out_of_the_fight(apply(fights[method], Cast(area, (AreaTarget(1),)), roller)[0][1]) for _ in range(400)
        ]
        assert outcomes.mean == pytest.approx(np.mean(kills), abs=4 * np.std(kills) / 20 + 1e-9), method


def test_an_area_needs_a_dc_and_must_fell_someone():
    with pytest.raises(MissingFigureError, match="DC"):
        area_odds(Area(SPELLS["Fireball"], 16), MONSTERS["Zombie"])
    with pytest.raises(IllegalError, match="unlike Web"):
        area_odds(Area(SPELLS["Web"], 8, 15), MONSTERS["Zombie"])
