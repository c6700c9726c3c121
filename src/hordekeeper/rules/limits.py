"""The stated limits. Each is checked before the work that it guards."""

from typing import NamedTuple

from hordekeeper.errors import LimitError


class Limit(NamedTuple):
    most: int
    unit: str

    def check(self, amount: int) -> int:
        """Return `amount`, or refuse it by naming the limit."""
        if amount > self.most:
            raise LimitError(f"The limit is {self.most:,} {self.unit}.")
        return amount


HORDE = Limit(1_000_000, "monsters in a horde")
UNPOOLED = Limit(500, "monsters in a horde that is not pooled")
COMBATANTS = Limit(200, "combatants in a fight")
PENDING = Limit(50, "zones or waves in a fight, and as many effects on a combatant")
DICE = Limit(1_000, "dice in an expression")
SIDES = Limit(100, "sides on a die")
ATTACKS = Limit(100, "attacks by one creature in a turn")
NUMBER = Limit(1_000_000_000, "for any number")
NAME = Limit(100, "characters in a name")
COMMAND = Limit(1_000, "characters in a command")
LINE = Limit(20, "commands in a line")
FILE = Limit(20_000_000, "bytes (20 MB) in a file")
REQUEST = Limit(16_000, "bytes in a request, and 1,000 characters in its command")
SCRIPT = Limit(100_000, "commands in a file")
