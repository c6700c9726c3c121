"""Dice notation, read in this one place for stat blocks and commands alike."""

import re
from itertools import accumulate

from msgspec import Struct

from hordekeeper.errors import MalformedError
from hordekeeper.rules import limits
from hordekeeper.rules.chance import Roller

_TERM = r"(?:[0-9]*[dD][0-9]+|[0-9]+)"
NOTATION = rf"{_TERM}(?:\s*[+-]\s*{_TERM})*"
_SIGNED_TERM = re.compile(r"([+-]?)(?:([0-9]*)d)?([0-9]+)")
# Totals rarer than this would not come up in a million volleys of a million attacks.
_NEGLIGIBLE = 1e-15


class Dice(Struct, frozen=True, array_like=True):
    """`2d6+3` is `Dice(3, ((2, 6),))`. A plain number has no pools."""

    bonus: int = 0
    pools: tuple[tuple[int, int], ...] = ()
    """How many dice of how many sides."""

    @classmethod
    def parse(cls, text: str) -> "Dice":
        limits.COMMAND.check(len(text))
        if not re.fullmatch(NOTATION, text.strip()):
            raise MalformedError(f"“{text}” is not a number or dice such as 2d6+3.")
        bonus, pools = 0, []
        for term in _SIGNED_TERM.finditer("".join(text.lower().split())):
            sign, count, number = term.groups()
            if count is None:
                bonus += limits.NUMBER.check(int(number)) * (-1 if sign == "-" else 1)
            elif sign == "-" or not int(number):
                raise MalformedError(f"“{text}” cannot be rolled: dice are added, and have sides.")
            else:
                pools.append((int(count or 1), limits.SIDES.check(int(number))))
        limits.DICE.check(sum(count for count, _ in pools))
        return cls(bonus, tuple(pools))

    def __str__(self) -> str:
        pools = "+".join(f"{count}d{sides}" for count, sides in self.pools)
        return f"{pools}{self.bonus:+}" if pools and self.bonus else pools or str(self.bonus)

    def __add__(self, other: "Dice") -> "Dice":
        return Dice(self.bonus + other.bonus, self.pools + other.pools)

    @property
    def average(self) -> int:
        """Rounded down, as a stat block prints it."""
        return max(0, sum(count * (sides + 1) for count, sides in self.pools) // 2 + self.bonus)

    @property
    def critical(self) -> "Dice":
        return Dice(self.bonus, self.pools * 2)

    def roll(self, roller: Roller) -> int:
        return max(0, self.bonus + sum(roller.d(sides) for count, sides in self.pools for _ in range(count)))

    def chances(self) -> dict[int, float]:
        """The chance of each total. Totals below zero count as zero, as they do in `roll`."""
        lowest, spread = self.bonus, [1.0]
        for sides in (sides for count, sides in self.pools for _ in range(count)):
            sums = list(accumulate([0.0] * sides + spread + [0.0] * (sides - 1)))
            spread = [(high - low) / sides for low, high in zip(sums, sums[sides:], strict=False)]
            tail = next(index for index, chance in enumerate(spread) if chance > _NEGLIGIBLE)
            lowest, spread = lowest + 1 + tail, spread[tail : len(spread) - tail]
        chances: dict[int, float] = {}
        for total, chance in enumerate(spread, lowest):
            chances[max(0, total)] = chances.get(max(0, total), 0) + chance
        return chances
