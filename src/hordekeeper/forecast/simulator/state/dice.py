"""Rolls for thousands of fights at once.

Any roll, however many dice go into it, is a deck of cards on which each result appears in proportion to its chance.
Cutting the shuffled deck deals one card to each fight, and costs no more than a slice. Each fight gets a fair and
fresh card at every cut. Decks that are read at the same cut give the same roll, such as damage in full and halved.
"""

from collections.abc import Callable, Hashable
from functools import cache
from random import Random
from typing import Any, TypeVar

import numpy as np

from hordekeeper.forecast.exact.distribution import Chances, Ints
from hordekeeper.rules.successes import WHOLE, RollMode, true_rate

_BITS = 14
CARDS = 1 << _BITS
"""The size of a deck, and so the most fights that one cut can serve."""

IntType = type[np.int16 | np.int32 | np.int64]

_Made = TypeVar("_Made")
_MOST_KEPT = 600


class Deck:
    def __init__(self, cards: Ints) -> None:
        self.cards = cards
        """The first cards come again at the end, so that a cut can fall anywhere."""
        self.pairs: Deck | None = None
        """The deck for the sum of two rolls, once it is needed."""

    def __getitem__(self, cut: slice) -> Ints:
        return self.cards[cut]


class Dice:
    def __init__(self, seed: int, fights: int, int_type: IntType) -> None:
        self.fights, self._most_fights, self._int_type = fights, fights, int_type
        self._random = Random(seed)
        self._shuffle = _shuffle()
        # A share of a card is rounded at this point, which is random so that many batches make no error in common.
        self._rounding = self._random.random()
        self._kept: dict[Hashable, Any] = {}

    def cut(self) -> slice:
        start = self._random.getrandbits(_BITS)
        return slice(start, start + self.fights)

    def deck(self, results: Ints, chances: Chances) -> Deck:
        ends = np.zeros(len(chances) + 1, np.intp)
        ends[1:] = np.minimum(chances.cumsum() * CARDS + self._rounding, CARDS)
        ends[-1] = CARDS
        cards: Ints = results.astype(self._int_type)
        return self._wrapped(cards.repeat(ends[1:] - ends[:-1]).take(self._shuffle))

    def kept(self, key: Hashable, make: Callable[[], _Made]) -> _Made:
        """Make decks once, and find them again by a key."""
        if key not in self._kept:
            if len(self._kept) >= _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            self._kept[key] = make()
        made: _Made = self._kept[key]
        return made

    def roll(self, deck: Deck) -> Ints:
        return deck.cards[self.cut()]

    def d20(self, mode: RollMode = "flat") -> Ints:
        return self.roll(self.kept(mode, lambda: self.deck(np.arange(1, 21), _d20_chances(mode))))

    def d(self, sides: int) -> Ints:
        return self.roll(self.kept(f"d{sides}", lambda: self.deck(np.arange(1, sides + 1), np.full(sides, 1 / sides))))

    def successes(self, tries: Ints, chance: float) -> Ints:
        coin = self.kept(chance, lambda: self.deck(np.arange(2), np.array([1 - chance, chance])))
        return self.total(coin, tries)

    def total(self, deck: Deck, rolls: Ints) -> Ints:
        """The sum of so many rolls in each fight. Eleven rolls are one card each from the decks for 1, 2 and 8."""
        summed = self.roll(deck) * (rolls & 1)
        for bit in range(1, int(rolls.max()).bit_length()):
            deck = deck.pairs or self._paired(deck)
            summed += self.roll(deck) * ((rolls >> bit) & 1)
        return summed

    def _paired(self, deck: Deck) -> Deck:
        cards, start = deck.cards[:CARDS], self._random.getrandbits(_BITS)
        partners = np.concatenate([cards[start:], cards[:start]]).take(self._shuffle)
        deck.pairs = self._wrapped(cards + partners)
        return deck.pairs

    def _wrapped(self, cards: Ints) -> Deck:
        return Deck(np.concatenate([cards, cards[: self._most_fights]]))


@cache
def _shuffle() -> Ints:
    """One shuffle serves every deck and every seed: it is the cuts that are random."""
    return np.random.Generator(np.random.SFC64(0)).permutation(CARDS)


def _d20_chances(mode: RollMode) -> Chances:
    reaching = np.array([true_rate(face, mode) for face in range(1, 22)])
    chances: Chances = -np.diff(reaching) / WHOLE
    return chances
