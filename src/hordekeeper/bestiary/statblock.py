"""The one type that every monster has, whether bundled, imported or typed at the table."""

from typing import Literal

from msgspec import Struct

from hordekeeper.rules.areas import Size
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import Defences
from hordekeeper.rules.vocabulary import Ability, Condition


class Saves(Struct, frozen=True, rename={"str_": "str", "int_": "int"}):
    """Saving throw bonuses."""

    str_: int = 0
    dex: int = 0
    con: int = 0
    int_: int = 0
    wis: int = 0
    cha: int = 0

    def __getitem__(self, ability: Ability) -> int:
        bonus: int = getattr(self, f"{ability}_" if ability in ("str", "int") else ability)
        return bonus


class Rider(Struct, frozen=True, omit_defaults=True):
    """The save that each hit of an attack calls for, such as a ghoul's paralysis."""

    ability: Ability
    dc: int
    condition: Condition | None = None
    damage: Damage | None = None
    half: bool = False
    """Whether a success takes half the damage, and not none."""


class Attack(Struct, frozen=True, omit_defaults=True):
    name: str
    bonus: int
    damage: Damage
    """The unconditional parts only: no riders, and no two-handed option."""
    reach: Literal["melee", "ranged", "thrown"] = "melee"
    rider: Rider | None = None

    @property
    def average(self) -> int:
        return self.damage.average.total


def best_attack(attacks: list[Attack]) -> Attack:
    """Melee before ranged, then the highest bonus, then the highest damage."""
    return max(attacks, key=lambda hit: (hit.reach != "ranged", hit.average > 0, hit.bonus, hit.average))


class SaveAction(Struct, frozen=True, omit_defaults=True):
    """An action that calls for a save, such as a breath."""

    name: str
    ability: Ability
    dc: int
    damage: Damage | None = None
    half: bool = False
    """Whether a success takes half the damage, and not none."""
    condition: Condition | None = None
    size: Size | None = None
    """None when it targets one creature."""
    recharge: int | None = None
    """The lowest d6 that recharges it."""


class Passage(Struct, frozen=True, array_like=True):
    """The text of one trait or action. Only the GM's own monsters have any."""

    section: str
    name: str
    text: str


class StatBlock(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str
    hp: int
    ac: int | None = None
    cr: str | None = None
    """As printed: `1/4`, `3`."""
    type: str | None = None
    """In lower case and without tags: `undead`."""
    size: str | None = None
    initiative: int = 0
    saves: Saves = Saves()
    defences: Defences = Defences()
    condition_immunities: tuple[Condition, ...] = ()
    attacks: tuple[Attack, ...] = ()
    multiattack: tuple[tuple[str, int], ...] = ()
    """The routine: the names of attacks in `attacks`, and how many of each."""
    alternatives: tuple[tuple[str, int], ...] = ()
    """Attacks that it can make several of in place of that routine, as an archer can with a bow."""
    save_actions: tuple[SaveAction, ...] = ()
    traits: tuple[str, ...] = ()
    """Names only, without notes such as "(3/Day)"."""
    legendary_actions: int = 0
    lair: bool = False
    passages: tuple[Passage, ...] = ()

    def times_alone(self, attack: str) -> int:
        """How many of one attack it makes in a turn that it spends on no other."""
        return dict(self.multiattack + self.alternatives).get(attack, 1)
