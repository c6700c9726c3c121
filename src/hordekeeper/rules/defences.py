"""What is left of a hit after a save, flat reduction, immunity, resistance and vulnerability."""

from msgspec import Struct

from hordekeeper.rules.damage import Hit
from hordekeeper.rules.vocabulary import WEAPON_TYPES, DamageType, Quality


class Defence(Struct, frozen=True, array_like=True):
    """Damage types, and the qualities of a hit that get past: a wight's is `unless=("magic", "silver")`."""

    types: tuple[DamageType, ...]
    unless: tuple[Quality, ...] = ()
    only: tuple[Quality, ...] = ()
    """When set, it applies only to hits with one of these qualities."""
    source: str | None = None
    """The effect that grants it, such as `raging`."""

    def meets(self, kind: DamageType | None, qualities: tuple[Quality, ...]) -> bool:
        return (
            kind in self.types
            and not any(quality in qualities for quality in self.unless)
            and (not self.only or any(quality in qualities for quality in self.only))
        )


class Defences(Struct, frozen=True, omit_defaults=True):
    immune: tuple[Defence, ...] = ()
    resistant: tuple[Defence, ...] = ()
    vulnerable: tuple[Defence, ...] = ()
    reduce: int = 0
    """Taken off each hit of bludgeoning, piercing or slashing."""

    def __bool__(self) -> bool:
        return bool(self.immune or self.resistant or self.vulnerable or self.reduce)


class DamageTaken(Struct, frozen=True, array_like=True):
    """A hit, the damage that it dealt, and the defences that made the difference."""

    hit: Hit
    dealt: int
    met: tuple[str, ...] = ()

    @property
    def types(self) -> list[DamageType]:
        """The types of damage in it, if it dealt any."""
        return [kind for amount, kind in self.hit.amounts if kind and amount and self.dealt]


def defend(hit: Hit, defences: Defences, *, halved: bool = False) -> DamageTaken:
    """Apply the defences to each damage type of one hit. Temporary hit points come after this."""
    dealt, reduction = 0, defences.reduce
    met: dict[str, None] = {}
    stages = (  # each with how many halves of the damage it leaves
        ("immune", defences.immune, 0),
        ("resistant", defences.resistant, 1),
        ("vulnerable", defences.vulnerable, 4),
    )
    for amount, kind in hit.amounts:
        amount = amount // 2 if halved else amount
        if kind in WEAPON_TYPES and (absorbed := min(amount, reduction)):
            amount, reduction = amount - absorbed, reduction - absorbed
            met["reduced"] = None
        for name, stage, halves in stages:
            if amount and stage and (found := [one for one in stage if one.meets(kind, hit.qualities)]):
                amount = amount * halves // 2
                met[found[0].source or name] = None
        dealt += amount
    return DamageTaken(hit, dealt, tuple(met))
