"""How many of a horde's attacks or saves succeed. Every rate is a whole number of 400ths."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from hordekeeper.rules.chance import Roller
from hordekeeper.rules.numbers import Whole, only_if
from hordekeeper.rules.settings import Method, Rounding, Settings

RollMode = Literal["flat", "advantage", "disadvantage"]

WHOLE = 400
QUARTER = WHOLE // 4
QUARTER_NEEDS = 16
"""The roll that a quarter of d20s reach."""

_FACES = range(1, 21)
_FACE_WEIGHTS: dict[RollMode, list[int]] = {
    "flat": [20 for _ in _FACES],
    "advantage": [2 * face - 1 for face in _FACES],
    "disadvantage": [41 - 2 * face for face in _FACES],
}
_SHORTCUT: dict[RollMode, int] = {"flat": QUARTER, "advantage": WHOLE // 2, "disadvantage": WHOLE // 10}
_MOB_NEEDS = (5, 12, 14, 16, 18, 19)
_MOB_ATTACKS = (1, 2, 3, 4, 5, 10, 20)
_MOB_SHIFT: dict[RollMode, int] = {"flat": 0, "advantage": -5, "disadvantage": 5}


def net_mode(modes: Iterable[RollMode]) -> RollMode:
    """Advantage and disadvantage cancel, however many there are of each."""
    found = set(modes) - {"flat"}
    return found.pop() if len(found) == 1 else "flat"


def needed_to_hit(ac: int, bonus: int) -> int:
    """A natural 20 always hits, and a natural 1 always misses."""
    return min(20, max(2, ac - bonus))


def needed_to_save(dc: int, bonus: int) -> int:
    """From 1, which cannot fail, to 21, which cannot succeed."""
    return min(21, max(1, dc - bonus))


def true_rate(needed: int, mode: RollMode) -> int:
    return sum(_FACE_WEIGHTS[mode][needed - 1 :])


def quarter_rate(mode: RollMode, settings: Settings, *, attack: bool, bonus: int = 0) -> int:
    """The flat shortcut. Each point of a situational bonus is worth one face of the d20."""
    if attack and mode == "disadvantage" and settings.disadvantage == "none":
        return 0
    return min(WHOLE - 20, max(20, _SHORTCUT[mode] + 20 * bonus))


def attacks_per_hit(needed: int, mode: RollMode) -> int:
    """The mob table of the 2014 Dungeon Master's Guide."""
    return _MOB_ATTACKS[bisect_left(_MOB_NEEDS, needed + _MOB_SHIFT[mode])]


def save_method(method: Method) -> Method:
    """The mob table is for attacks only."""
    return "odds" if method == "mob" else method


def shortcut_share(
    method: Method, count: Whole, mode: RollMode, needed: int | None, rate: int, pair: Sequence[Whole]
) -> Whole:
    """The successes in 400ths when the dice are not all rolled. `rate` is the quarter's, and `pair` is for `twice`."""
    if needed is None or method == "quarter":
        return count * rate
    if method == "twice":
        return sum((only_if(roll >= needed, count * QUARTER) for roll in pair), count * 0)
    if method == "mob":
        return count // attacks_per_hit(needed, mode) * WHOLE
    return count * true_rate(needed, mode)


def round_share(share: Whole, rounding: Rounding, *, ally: bool = False) -> Whole:
    """Round 400ths to a whole number. An exact half goes the characters' way."""
    half = WHOLE // 2 if ally else WHOLE // 2 - 1
    nudge = {"down": 0, "up": WHOLE - 1, "nearest": half}[rounding]
    return (share + nudge) // WHOLE


def d20(mode: RollMode, roller: Roller) -> int:
    return roller.choices(_FACES, _FACE_WEIGHTS[mode])[0]


class D20Rolls(Struct, frozen=True, omit_defaults=True, rename={"mode": "edge"}):
    """A batch of attacks or saves, with all that is needed to count its successes again."""

    method: Method
    count: int
    mode: RollMode = "flat"
    needed: int | None = None
    """The d20 roll that succeeds. Only `quarter` can do without it."""
    rate: int = 0
    """Under `quarter`."""
    bonus: int = 0
    """On a save, for saying which DC the quarter stands for."""
    pair: tuple[int, ...] = ()
    """Under `twice`: the two dice kept."""
    faces: tuple[int, ...] = ()
    """Under `dice`: how many fell on 1, on 2, and so on."""

    @property
    def share(self) -> int:
        """The successes in 400ths, before rounding."""
        if self.method == "dice" and self.needed is not None:
            return sum(self.faces[self.needed - 1 :]) * WHOLE
        return shortcut_share(self.method, self.count, self.mode, self.needed, self.rate, self.pair)

    @property
    def real_share(self) -> int | None:
        """What real dice would give on average, in 400ths."""
        return None if self.needed is None else self.count * true_rate(self.needed, self.mode)


def roll_d20s(
    method: Method,
    count: int,
    mode: RollMode,
    needed: int | None,
    roller: Roller,
    *,
    rate: int = 0,
    pair: tuple[int, ...] = (),
) -> D20Rolls:
    """Roll whatever the method calls for. `rate` is the quarter's, and `pair` a pair that the GM rolled."""
    match method:
        case "quarter":
            return D20Rolls(method, count, mode, needed, rate=rate)
        case "twice":
            return D20Rolls(method, count, mode, needed, pair=pair or (d20(mode, roller), d20(mode, roller)))
        case "dice":
            return D20Rolls(method, count, mode, needed, faces=tuple(roller.counts(count, _FACE_WEIGHTS[mode])))
        case "odds" | "mob":
            return D20Rolls(method, count, mode, needed)
