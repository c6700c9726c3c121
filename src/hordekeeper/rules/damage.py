"""Damage as it is written, and as it is once rolled."""

from collections.abc import Iterator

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
    def by_type(self) -> dict[DamageType | None, Dice]:
        """Parts of one type are one part, as defences see them."""
        merged: dict[DamageType | None, Dice] = {}
        for part in self.parts:
            merged[part.type] = merged[part.type] + part.dice if part.type in merged else part.dice
        return merged

    @property
    def average(self) -> Hit:
        # A stat block rounds each part down before the parts are summed.
        flat = Damage(tuple(Part(Dice(part.dice.average), part.type) for part in self.parts))
        return Hit(tuple((dice.bonus, kind) for kind, dice in flat.by_type.items()), self.qualities)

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

    def with_extra(self, extra: "Damage") -> "Damage":
        """With more dice. Those of no type take the weapon's."""
        weapon = self.parts[0].type if self.parts else None
        added = (Part(part.dice, part.type or weapon) for part in extra.parts)
        return Damage((*self.parts, *added), self.qualities)

    def roll(self, roller: Roller) -> Hit:
        return Hit(tuple((dice.roll(roller), kind) for kind, dice in self.by_type.items()), self.qualities)

    def roll_many(self, hits: int, roller: Roller) -> Iterator[tuple[Hit, int]]:
        """Roll any number of hits at one cost, as runs of equal hits. Each type's total is exact."""
        runs: dict[DamageType | None, list[list[int]]] = {}
        for kind, dice in self.by_type.items():
            chances = dice.chances()
            counts = roller.counts(hits, list(chances.values()))
            runs[kind] = [[total, count] for total, count in zip(chances, counts, strict=True) if count]
            roller.shuffle(runs[kind])
        while hits:
            count = min((totals[-1][1] for totals in runs.values()), default=hits)
            yield Hit(tuple((totals[-1][0], kind) for kind, totals in runs.items()), self.qualities), count
            hits -= count
            for totals in runs.values():
                totals[-1][1] -= count
                if not totals[-1][1]:
                    totals.pop()
