"""The simulator and the real engine play the same fights."""

from contextlib import contextmanager
from math import sqrt
from statistics import fmean, pstdev
from unittest.mock import patch

import numpy as np
import pytest
from forecast.by_hand import Game
from forecast.scenes import party, set_up
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hordekeeper.forecast import forecast, limits
from hordekeeper.forecast.exact import damage
from hordekeeper.forecast.exact.distribution import Distribution
from hordekeeper.forecast.simulator.state import dice
from hordekeeper.forecast.tactics.preparation import prepared
from hordekeeper.rules.chance import Roller
from hordekeeper.rules.settings import CHOICES

ROUNDS = 8
SHARES = (0.33, 0.62, 0.83, 0.99)


@contextmanager
def loaded_dice(share):
    """Every die falls this far up its range, in the simulator and in the roller that this gives."""
    roller = type("LoadedRoller", (Roller,), {"random": lambda _: share})()
    with (
        patch.object(dice, "_shuffle", lambda: np.full(dice.CARDS, int(share * dice.CARDS))),
        patch.object(Distribution, "rolling", lambda rolled: Distribution.certain(rolled.roll(roller))),
        patch.object(limits, "ROUNDS", ROUNDS),
    ):
        yield roller


@pytest.fixture(autouse=True)
def _no_loaded_dice_are_kept():
    yield
    damage.dealt.cache_clear()
    damage.parts.cache_clear()


def assert_every_round_ends_the_same(fight, share, morale=False):
    damage.dealt.cache_clear()
    damage.parts.cache_clear()
    fight = replace(fight, turns=replace(fight.turns, running=True))
    with loaded_dice(share) as roller:
        outlook = forecast(fight, fights=1, only="table", morale=morale).table
    game = Game(prepared(fight), roller, morale)
    played = [(game.foes, game.hp) for _ in game.rounds(ROUNDS)]
    assert list(zip(outlook.foes_by_round[1:], outlook.hp_by_round[1:], strict=True)) == played
    assert outlook.win == game.won


def maybe(*phrases):
    return st.sampled_from(["", *phrases])


@st.composite
def setups(draw):
    """Fights of every shape, in which only the d20 is rolled."""

    def number(least, most):
        return draw(st.integers(least, most))

    def figures(hp, damage):
        kind = draw(maybe("slashing", "fire", "radiant", "piercing + 2 slashing"))
        guard = draw(maybe("resist slashing", "vulnerable fire", "immune fire", "reduce 3"))
        init = draw(maybe(f"init {number(8, 16)}"))
        attack = f"attack +{number(2, 9)} {number(1, damage)} {kind} x{number(1, 3)}"
        return f"hp {number(3, hp)} ac {number(8, 19)} {init} {guard} {attack} {draw(maybe('ranged'))}"

    spells = ("fireball 9 x2", "shatter 4, fireball 15", "spirit guardians 5", "wall of fire 3")
    names = ["Ana", "Bram", "Mira", "Oswin"][: number(1, 4)]
    lines = [f"edition {draw(st.sampled_from(['2014', '2024']))}"]
    lines += [f"rule {name} {draw(st.sampled_from(values))}" for name, values in CHOICES.items()]
    count = number(4, 60)
    if "rule pool on" in lines and count > 8:  # the forecast leaves turned individuals alone, where this would not
        spells += ("turn undead",)
    lines += [f"pc {name} dc 13 {figures(200, 14)} {draw(maybe(*map('casts {}'.format, spells)))}" for name in names]
    if draw(st.booleans()):
        lines += [f"add {number(2, 12)} guards ally {figures(12, 6)}"]
        names += ["guards"]
    lines += [f"add {number(2, 9)} goblins {figures(12, 4)}"] * draw(st.booleans())
    lines += [f"add {count} {draw(st.sampled_from(['zombies', 'kobolds']))} {figures(24, 4)}"]
    lines += [f"add Grukk {figures(60, 9)}"] * draw(st.booleans())
    extras = (
        f"front {', '.join(draw(st.sets(st.sampled_from(names), min_size=1).map(sorted)))}",
        f"reach {number(1, 6)}",
        # A forecast pools a few from the start if a wave would make a horde of them.
        f"wave {number(1, 20)} round {number(1, 4)} {draw(maybe('every 2', 'every 1 x2'))}" * (count > 8),
        f"zone burning oil {number(1, 12)} fire x{number(1, 20)} dc 12 {draw(maybe('by Ana', 'adv', 'heroic'))}",
        f"{draw(st.sampled_from(['rage', 'prone', 'invisible', 'paralyzed', 'bless']))} Ana",
        f"temp Ana {number(1, 9)}",
        f"detach 1 as scouts {draw(maybe('prone', 'poisoned'))}",
    )
    return lines + [extra for extra in extras if draw(st.booleans())]


@given(setups(), st.sampled_from(SHARES))
@settings(max_examples=60, phases=[Phase.generate])  # shrinking a whole fight takes minutes
def test_with_the_same_dice_every_round_of_any_horde_fight_ends_the_same(lines, share):
    assert_every_round_ends_the_same(set_up(*lines), share)


TOUGH = [f"pc {name} hp 90 ac {ac} attack +6 1d8+3 slashing x2" for name, ac in (("Ana", 13), ("Bram", 16))]
CASTER = "pc Mira hp 70 ac 12 dc 15 attack +6 2d10 fire casts"
FEATURES = {
    "breath and recharge": [*party(7), "add young red dragon"],
    "a group's riders": ["edition 2014", *TOUGH, "add 12 ghouls"],
    "riders and repeated saves": ["edition 2014", *TOUGH, "add 3 ghouls leaders"],
    "damage on a rider": ["edition 2014", *TOUGH, "add wyvern"],
    "spells and slots": ["edition 2014", *party(11), "add lich"],
    "daily spells and Shield": [*party(5), "add mage", "add 14 skeletons"],
    "legendary actions": [*party(11), "add adult black dragon"],
    "Legendary Resistance": ["edition 2014", *TOUGH, f"{CASTER} hold monster x5, blight x2", "add adult white dragon"],
    "holding a leader": [*TOUGH, f"{CASTER} hold monster x2", "add hill giant", "add ogre"],
    "regeneration": ["edition 2014", *TOUGH, "add oni", "add 10 shield guardians hp 30 attack +2 3"],
    "regeneration that is stopped": ["edition 2014", *TOUGH, f"{CASTER} flame strike x2", "add vampire spawn hp 200"],
    "concentration": [*TOUGH, f"{CASTER} spirit guardians x2, hypnotic pattern", "add 40 skeletons"],
    "a zone over several": [*TOUGH, "add 20 zombies", "add 12 skeletons", "add wight",
                            "zone spirit guardians 9 dc 14 on 5 zombies, 4 skeletons, wight by Ana"],
    "healing and death saves": [*party(3, "bard", "cleric", "paladin", "ranger"), "add 3 ogres leaders"],
    "class features": [*party(7, "barbarian", "fighter", "paladin", "rogue"), "add young blue dragon",
                       "add 20 kobolds"],
    "turning the undead": [*party(5), "add 90 skeletons"],
    "the hypnotised come back": [*party(5), "add 12 ogres"],
    "the hypnotised come back for a goal": [*party(5), "add 12 ogres", "goal defeat ogres"],
    "the turned come back": [*party(5), "add 12 wights"],
    "timed effects": [*TOUGH, "add 20 skeletons", "init Ana 15, Bram 9, skeletons 5", "rage Ana for 2 by Ana"],
    "spent uses": [*party(5, "wizard", "cleric"), "add 70 skeletons", "Ana: fireball 20", "add young red dragon",
                   "uses dragon fire breath 0"],
    "shared reach and fronts": [*TOUGH, "add 12 guards ally", "add 20 villagers ally", "add 14 skeletons",
                                "add 15 zombies", "add 11 goblins", "goblins: front villagers", "front Ana, guards",
                                "reach 3"],
    "extra damage": ["edition 2014", *TOUGH, "add 14 hobgoblins"],
    "individuals": [*TOUGH, "add 4 ogres", "add 5 zombies"],
    "a leader's entrance": [*TOUGH, "add 10 kobolds", "wave ogre round 3"],
    "a goal to hold": [*TOUGH, "add 16 skeletons", "goal hold 3 rounds"],
    "a goal to defeat": [*TOUGH, "add 16 skeletons", "add wight", "goal defeat wight"],
    "a goal to defeat so many": [*TOUGH, "add 16 kobolds", "wave 9 round 2", "goal defeat 12 kobolds"],
    "a goal to protect": [*TOUGH, "add 12 villagers ally", "add 16 skeletons", "front villagers",
                          "goal protect 5 villagers"],
    "events": [*TOUGH, "add 12 skeletons", "round 2: reinforce 6", "round 2: hit Ana 9", "round 3: heal Ana 5",
               "round 3: add ogre init 1", "round 4: skeletons: bonus damage +3", "round 2: reach 2",
               "round 5: kill 4"],
    "morale by an event": [*TOUGH, "add 20 kobolds", "add 4 bandits", "round 2: morale kobolds, bandits"],
}  # fmt: skip


@pytest.mark.parametrize("share", SHARES)
@pytest.mark.parametrize("lines", FEATURES.values(), ids=FEATURES)
def test_with_the_same_dice_each_rule_plays_the_same(lines, share):
    assert_every_round_ends_the_same(set_up(*lines), share)


@pytest.mark.parametrize("share", SHARES)
def test_morale_is_checked_when_the_table_offers_it(share):
    fight = set_up(*TOUGH, "add 24 kobolds", "add ogre", "set ogre hp 20")
    assert_every_round_ends_the_same(fight, share, morale=True)


PARTY = (
    "edition 2014",
    "pc Ana hp 30 ac 17 init 14 reduce 1 attack +6 1d8+4 slashing x2",
    "pc Mira hp 22 ac 13 dc 14 attack +6 2d6 fire casts shatter",
)
# Between them these take every value of every setting.
RULED = {
    "standard": ["add 16 skeletons"],
    "classic": ["rules classic", "add 15 skeletons", "invisible Ana"],
    "twice": ["rule rolls twice", "rule kill exceed", "rule rounding up", "add 12 skeletons"],
    "odds": ["rule rolls odds", "rule leftover discard", "rule hp 10", "add 17 kobolds", "front Ana"],
    "mob": ["rule rolls mob", "rule rounding down", "rule area fail", "add 9 skeletons", "add ghoul"],
    "pooled dice": ["rule rolls dice", "add 10 skeletons", "reach 3", "wave 3 round 2"],
    "tracked shortcuts": ["rule pool off", "add 9 zombies", "zone burning oil 2d4 fire x5 dc 12"],
    "leaders": ["add 4 goblins leaders", "add 5 skeletons"],
    "real dice": ["rule pool off", "rule rolls dice", "add 4 guards ally", "add 7 zombies", "front guards, Ana"],
}


def test_the_rolled_fights_take_every_setting():
    ruled = [set_up(*PARTY, *lines).settings for lines in RULED.values()]
    assert {name: {getattr(one, name) for one in ruled} for name in CHOICES} == {
        name: set(values) for name, values in CHOICES.items()
    }


ROLLED = {name: [*PARTY, *lines] for name, lines in RULED.items()} | {
    name: FEATURES[name] for name in ("riders and repeated saves", "concentration", "healing and death saves")
}


@pytest.mark.parametrize("lines", ROLLED.values(), ids=ROLLED)
def test_with_rolled_dice_the_averages_agree(lines):
    fight, roller, games = set_up(*lines), Roller(1), 60
    outlook = forecast(fight, fights=10_000, seed=1, only="table").table
    samples = []
    for _ in range(games):
        game = Game(prepared(fight), roller)
        rounds = [(game.foes, game.hp) for _ in game.rounds(limits.ROUNDS)]
        samples.append((game.won, len(rounds), game.hp, game.foes, *rounds[0]))

    foes, hp = outlook.foes_by_round, outlook.hp_by_round
    simulated = (outlook.win, outlook.rounds, outlook.hp_left, foes[-1], foes[1], hp[1])
    for mean, sample in zip(simulated, zip(*samples, strict=True), strict=True):
        assert mean == pytest.approx(fmean(sample), abs=3.5 * pstdev(sample) / sqrt(games) + 0.05, rel=0.02)


def test_real_dice_are_the_table_with_pooling_off_and_every_die_rolled():
    lines = (*PARTY, "rules classic", "add 9 zombies", "9")
    dice = forecast(set_up(*lines), fights=2_000, seed=1).dice
    split = set_up(*lines, "rules standard", "split")
    assert dice == forecast(split, fights=2_000, seed=1).table
