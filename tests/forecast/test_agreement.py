"""The simulator and the real engine play the same fights."""

from math import sqrt
from statistics import fmean, pstdev
from unittest.mock import patch

import numpy as np
import pytest
from forecast.by_hand import Game, set_up, with_bell
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hordekeeper.forecast import forecast, limits, simulation
from hordekeeper.forecast.field import Field
from hordekeeper.forecast.loaded_dice import FACES
from hordekeeper.forecast.luck import Luck
from hordekeeper.forecast.preparation import prepared
from hordekeeper.rules.chance import Roller
from hordekeeper.rules.settings import CHOICES

ROUNDS = 8
SHARES = (0.33, 0.62, 0.83, 0.99)


def loaded_roller(share):
    """Dice that always fall this far up their range."""
    return type("LoadedRoller", (Roller,), {"random": lambda _: share})()


class LoadedLuck(Luck):
    """The same for the simulator, with one of the shares for each fight."""

    def __init__(self, seed):
        super().__init__(seed)
        self.shares = np.array(SHARES)

    def throw(self, dice):
        return (self.shares * FACES).astype(np.uint16).repeat(dice // len(self.shares))

    def successes(self, tries, chance):
        return tries * (self.shares >= 1 - chance)

    def damage(self, die, attacks):
        return die.faces.take(self.throw(len(attacks))) * attacks


class LoadedField(Field):
    def keep(self, fights):
        super().keep(fights)
        self.luck.shares = self.luck.shares.take(fights)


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

    spells = ("fireball 9 x2", "shatter 4, fireball 15", "turn undead", "spirit guardians 5", "wall of fire 3")
    names = ["Ana", "Bram", "Mira", "Oswin"][: number(1, 4)]
    lines = [f"edition {draw(st.sampled_from(['2014', '2024']))}"]
    lines += [f"rule {name} {draw(st.sampled_from(values))}" for name, values in CHOICES.items()]
    lines += [f"pc {name} dc 13 {figures(200, 14)} {draw(maybe(*map('casts {}'.format, spells)))}" for name in names]
    if draw(st.booleans()):
        lines += [f"add {number(2, 12)} guards ally {figures(12, 6)}"]
        names += ["guards"]
    lines += [f"add {number(2, 9)} goblins {figures(12, 4)}"] * draw(st.booleans())
    lines += [f"add {number(4, 60)} {draw(st.sampled_from(['zombies', 'kobolds']))} {figures(24, 4)}"]
    lines += [f"add Grukk {figures(60, 9)}"] * draw(st.booleans())
    extras = (
        f"front {', '.join(draw(st.sets(st.sampled_from(names), min_size=1).map(sorted)))}",
        f"reach {number(1, 6)}",
        f"wave {number(1, 20)} round {number(1, 4)} {draw(maybe('every 2', 'every 1 x2'))}",
        f"zone burning oil {number(1, 12)} fire x{number(1, 20)} dc 12 {draw(maybe('by Ana', 'adv', 'heroic'))}",
        f"{draw(st.sampled_from(['rage', 'prone', 'invisible', 'paralyzed', 'bless']))} Ana",
        f"temp Ana {number(1, 9)}",
        f"detach 1 as scouts {draw(maybe('prone', 'poisoned'))}",
    )
    return lines + [extra for extra in extras if draw(st.booleans())]


@given(setups())
@settings(max_examples=150, phases=[Phase.generate])  # shrinking a whole fight takes minutes
def test_with_the_same_dice_every_round_ends_the_same(lines):
    fight = with_bell(*lines)
    with patch.multiple(simulation, Luck=LoadedLuck, Field=LoadedField), patch.object(limits, "ROUNDS", ROUNDS):
        outlook = forecast(fight, fights=len(SHARES), only="table").table

    games = [Game(prepared(fight), loaded_roller(share)) for share in SHARES]
    played = [[(game.foes, game.hp) for _ in game.rounds(ROUNDS)] for game in games]

    assert len(outlook.hp_by_round) == 1 + max(map(len, played))
    for number, figures in enumerate(zip(outlook.foes_by_round[1:], outlook.hp_by_round[1:], strict=True)):
        assert figures == tuple(np.mean([rounds[min(number, len(rounds) - 1)] for rounds in played], axis=0))
    assert outlook.win == fmean(game.won for game in games)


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


@pytest.mark.parametrize("lines", RULED.values(), ids=RULED)
def test_with_rolled_dice_the_averages_agree(lines):
    fight, roller, games = with_bell(*PARTY, *lines), Roller(1), 200
    outlook = forecast(fight, fights=20_000, seed=1, only="table").table
    samples = []
    for _ in range(games):
        game = Game(fight, roller)
        rounds = [(game.foes, game.hp) for _ in game.rounds(limits.ROUNDS)]
        samples.append((game.won, len(rounds), game.hp, game.foes, *rounds[0]))

    foes, hp = outlook.foes_by_round, outlook.hp_by_round
    simulated = (outlook.win, outlook.rounds, outlook.hp_left, foes[-1], foes[1], hp[1])
    for mean, sample in zip(simulated, zip(*samples, strict=True), strict=True):
        assert mean == pytest.approx(fmean(sample), abs=3.5 * pstdev(sample) / sqrt(games) + 0.02)


def test_real_dice_are_the_table_with_pooling_off_and_every_die_rolled():
    lines = (*PARTY, "rules classic", "add 9 zombies", "9")
    dice = forecast(set_up(*lines), fights=2_000, seed=1).dice
    split = set_up(*lines, "rules standard", "split")
    assert dice == forecast(split, fights=2_000, seed=1).table
