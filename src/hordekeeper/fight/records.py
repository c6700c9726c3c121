"""What the GM called for in a roll, and the records of volleys and areas that a fight keeps."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct

from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import Attack
from hordekeeper.rules.settings import Method, Rounding
from hordekeeper.rules.successes import Edge, Tries

_Key = TypeVar("_Key")


class Call(Struct, frozen=True, omit_defaults=True):
    """The GM's overrides for one batch of attacks or saves."""

    edges: tuple[Edge, ...] = ()
    flat: bool = False
    """Leave out advantage from the stat block's traits."""
    rounding: Rounding | None = None
    method: Method | None = None
    pair: tuple[int, ...] = ()
    bonus: int = 0

    def within(self, wider: "Call") -> "Call":
        """This target's call on top of the whole volley's. Its rounding stays its own."""
        return Call(
            self.edges + wider.edges,
            self.flat or wider.flat,
            self.rounding,
            self.method or wider.method,
            self.pair or wider.pair,
            self.bonus + wider.bonus,
        )


class Area(Struct, frozen=True, omit_defaults=True):
    """A spell, or a plain area, as the GM called it."""

    spell: Spell
    caught: int
    dc: int | None = None
    call: Call = Call()
    heroic: bool = False
    destroys: bool = False
    caster: int | None = None


class Salvo(Struct, frozen=True, omit_defaults=True):
    """One kind of attack against one target: the part of a volley that an amendment changes."""

    target: int
    attack: Attack
    """With any situational bonus already added."""
    attackers: int
    tries: Tries
    hits: int
    rounding: Rounding = "nearest"
    reasons: tuple[str, ...] = ()
    """What gave advantage, disadvantage or a bonus."""
    bookmark: int = 0
    """Replays its damage rolls."""
    all_critical: bool = False
    shielded: bool = False
    uncanny: bool = False

    @property
    def criticals(self) -> int:
        if self.tries.method != "dice":
            return 0
        return self.hits if self.all_critical else min(self.hits, self.tries.faces[-1])


def grouped(salvos: Iterable[Salvo], by: Callable[[Salvo], _Key]) -> dict[_Key, list[Salvo]]:
    groups: dict[_Key, list[Salvo]] = {}
    for salvo in salvos:
        groups.setdefault(by(salvo), []).append(salvo)
    return groups


class Volley(Struct, frozen=True, omit_defaults=True):
    attacker: int
    salvos: tuple[Salvo, ...]
    bookmark: int
    """Replays whatever its landing rolls: a zombie's fortitude, a zone's saves."""
    closes_round: bool = False
    """Whether it stands for the horde's turn, in a fight without initiative."""
