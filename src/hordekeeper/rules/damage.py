"""Damage as it is written, and as it is once rolled."""

from collections.abc import Callable

from msgspec import Struct

from hordekeeper.rules.chance import Roller
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import DamageType, Quality


class Part(Struct, frozen=True, array_like=True):
    """The dice of one damage type. Damage with no type meets no defence."""

    dice: Dice
    type: DamageType | None = None


class Hit(Struct, frozen=True, array_like=True):
    """One hit before defences: an amount for each damage type."""

    amounts: tuple[tuple[int, DamageType | None], ...]
    qualities: tuple[Quality, ...] = ()

    @property
    def total(self) -> int:
        return sum(amount for amount, _ in self.amounts)


class Damage(Struct, frozen=True, array_like=True):
    """What one hit deals, such as `1d8+3 slashing magic + 2d6 fire`."""

    parts: tuple[Part, ...] = ()
    qualities: tuple[Quality, ...] = ()

    def __str__(self) -> str:
        parts = " + ".join(f"{part.dice} {part.type or ''}".strip() for part in self.parts)
        return " ".join([parts or "0", *self.qualities])

    @property
    def average(self) -> Hit:
        return self._hit(lambda dice: dice.average)

    @property
    def critical(self) -> "Damage":
        parts = tuple(Part(part.dice.critical, part.type) for part in self.parts)
        return Damage(parts, (*self.qualities, "critical"))

    @property
    def has_dice(self) -> bool:
        return any(part.dice.pools for part in self.parts)

    def plus(self, bonus: int) -> "Damage":
        """With a bonus to the first part, which is the weapon's own."""
        parts = [Part(part.dice + Dice(bonus), part.type) for part in self.parts[:1]]
        return Damage((*parts, *self.parts[1:]), self.qualities)

    def roll(self, roller: Roller) -> Hit:
        return self._hit(lambda dice: dice.roll(roller))

    def _hit(self, amount: Callable[[Dice], int]) -> Hit:
        by_type: dict[DamageType | None, int] = {}
        for part in self.parts:
            by_type[part.type] = by_type.get(part.type, 0) + amount(part.dice)
        return Hit(tuple((total, kind) for kind, total in by_type.items()), self.qualities)
