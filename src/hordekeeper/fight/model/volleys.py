"""The record of a volley, from which an amendment lands it again."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.settings import Rounding
from hordekeeper.rules.successes import D20Rolls

_Key = TypeVar("_Key")


class AttackGroup(Struct, frozen=True, omit_defaults=True, rename={"rolls": "tries", "seed": "bookmark"}):
    """Like attacks on one target."""

    target: int
    attack: Attack
    """With bonuses and extra damage added. Any `extras` left on it were not applied."""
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
    squad: int = 0
    """Groups with the same number are the same attackers, each with another part of their multiattack."""
    once_a_turn: Damage | None = None
    """Extra damage for each attacker's first hit."""
    extras: tuple[str, ...] = ()
    """The extra damage that was added, each with its name."""
    member: int | None = None
    """The one of a group that is attacked."""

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


def attackers_in(groups: Iterable[AttackGroup]) -> int:
    return sum({(group.squad, group.target): group.attackers for group in groups}.values())


def change_groups(
    groups: Sequence[AttackGroup], target: int, change: Callable[[list[AttackGroup]], list[AttackGroup]]
) -> list[AttackGroup]:
    """Change the attacks on one target. `change` gets the hardest first, so that fewer hits favour the target."""
    places = [place for place, group in enumerate(groups) if group.target == target]
    places.sort(key=lambda place: -groups[place].attack.average)
    changed = dict(zip(places, change([groups[place] for place in places]), strict=True))
    return [changed.get(place, group) for place, group in enumerate(groups)]


def without_hits(groups: list[AttackGroup], hits: int) -> list[AttackGroup]:
    lessened = []
    for group in groups:
        taken = min(hits, group.hits)
        lessened.append(replace(group, hits=group.hits - taken))
        hits -= taken
    return lessened


class Volley(
    Struct,
    frozen=True,
    omit_defaults=True,
    rename={"groups": "salvos", "seed": "bookmark", "ends_turn": "closes_round"},
):
    attacker: int
    groups: tuple[AttackGroup, ...]
    seed: int
    """Replays whatever is rolled as it lands, and as the turn ends after it."""
    ends_turn: bool = False
    """Whether a turn ends behind it, in a fight without initiative."""
    joined: tuple[int, ...] = ()
    """The detachments that attacked with their horde."""
    member: int | None = None
    """The one of a group that attacked alone."""
    out_of_reach: int = 0
    """How many more would have attacked, had there been room."""
