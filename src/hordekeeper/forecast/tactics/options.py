"""What a combatant can do besides its usual attacks."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.fight.model.records import Area
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.dice import Dice

Timing = Literal["action", "bonus action", "legendary action"]

ACTION_SURGE = "Action Surge"
THE_USER = -1
"""Stands for the caster in an option's area, as combatants who are alike share their options."""


class Cost(NamedTuple):
    name: str
    """Of one of the combatant's `Uses`."""
    amount: int = 1


Costs = tuple[Cost, ...]


class Uses(NamedTuple):
    left: int
    most: int
    recharge: int | None = None
    """The lowest d6 that brings it back."""
    each_round: bool = False
    """Whether it comes back at the start of the combatant's turn."""


class Option(Struct, frozen=True, cache_hash=True):
    """A spell, a breath or a special attack. It has an `area` or an `attack`."""

    name: str
    timing: Timing
    costs: Costs = ()
    area: Area | None = None
    attack: Attack | None = None
    times: int = 1
    """Its attacks or darts."""

    def area_by(self, user: int) -> Area:
        assert self.area
        timer = self.area.timer
        if timer and timer.who == THE_USER:
            timer = replace(timer, who=user)
        return replace(self.area, caster=user, timer=timer)


class Healing(NamedTuple):
    name: str
    dice: Dice
    costs: Costs
    takes_action: bool = False
    is_spell: bool = False
    on_self: bool = False


class Smite(NamedTuple):
    """Damage that the first hit of a turn can add."""

    damage: Damage
    costs: Costs


@dataclass(eq=False)
class Repertoire:
    """Each list is in the order in which it is tried."""

    uses: dict[str, Uses] = field(default_factory=dict)
    options: list[Option] = field(default_factory=list)
    healing: list[Healing] = field(default_factory=list)
    smites: list[Smite] = field(default_factory=list)
    shields: list[Costs] = field(default_factory=list)
    """The ways in which it can pay for Shield."""
    unplayed: list[str] = field(default_factory=list)
    """The names of what could matter, and has no form that the simulator can play."""
