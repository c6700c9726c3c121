"""What the GM called for in a roll, and the records of volleys and areas that a fight keeps."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct

from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import Attack
from hordekeeper.rules.settings import Method, Rounding
from hordekeeper.rules.successes import D20Rolls, RollMode

_Key = TypeVar("_Key")


class RollOptions(Struct, frozen=True, omit_defaults=True, rename={"modes": "edges"}):
    """The GM's overrides for one batch of attacks or saves."""

    modes: tuple[RollMode, ...] = ()
    flat: bool = False
    """Leave out advantage from the stat block's traits."""
    rounding: Rounding | None = None
    method: Method | None = None
    pair: tuple[int, ...] = ()
    bonus: int = 0

    def within(self, wider: "RollOptions") -> "RollOptions":
        """This target's call on top of the whole volley's. Its rounding stays its own."""
        return RollOptions(
            self.modes + wider.modes,
            self.flat or wider.flat,
            self.rounding,
            self.method or wider.method,
            self.pair or wider.pair,
            self.bonus + wider.bonus,
        )


class Area(Struct, frozen=True, omit_defaults=True, rename={"options": "call"}):
    """A spell, or a plain area, as the GM called it."""

    spell: Spell
    caught: int
    dc: int | None = None
    options: RollOptions = RollOptions()
    heroic: bool = False
    destroys: bool = False
    caster: int | None = None


class AttackGroup(Struct, frozen=True, omit_defaults=True, rename={"rolls": "tries", "seed": "bookmark"}):
    """One kind of attack against one target: the part of a volley that an amendment changes."""

    target: int
    attack: Attack
    """With any situational bonus already added."""
    attackers: int
    rolls: D20Rolls
    hits: int
    rounding: Rounding = "nearest"
    reasons: tuple[str, ...] = ()
    """What gave advantage, disadvantage or a bonus."""
    seed: int = 0
    """Replays its damage rolls."""
    all_critical: bool = False
    shielded: bool = False
    uncanny: bool = False

    @property
    def criticals(self) -> int:
        if self.rolls.method != "dice":
            return 0
        return self.hits if self.all_critical else min(self.hits, self.rolls.faces[-1])


def grouped(groups: Iterable[AttackGroup], by: Callable[[AttackGroup], _Key]) -> dict[_Key, list[AttackGroup]]:
    found: dict[_Key, list[AttackGroup]] = {}
    for group in groups:
        found.setdefault(by(group), []).append(group)
    return found


class Volley(Struct, frozen=True, omit_defaults=True, rename={"groups": "salvos", "seed": "bookmark"}):
    attacker: int
    groups: tuple[AttackGroup, ...]
    seed: int
    """Replays whatever its landing rolls: a zombie's fortitude, a zone's saves."""
    closes_round: bool = False
    """Whether it stands for the horde's turn, in a fight without initiative."""
