"""An effect as a creature bears it: what it is, and what ends it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from hordekeeper.rules.dice import Dice
from hordekeeper.rules.effects import CONCENTRATING, Modifier, modifier_of
from hordekeeper.rules.vocabulary import Ability, Condition

BONUS = "bonus"


class Ref(NamedTuple):
    """A whole combatant, or one member of a horde that is not pooled."""

    id: int
    member: int | None = None

    @property
    def members(self) -> tuple[int, ...]:
        """As events list them."""
        return () if self.member is None else (self.member,)


class Timer(Struct, frozen=True, array_like=True):
    """Runs out at the start or the end of one combatant's turn, so many of its turns from now."""

    who: int
    when: Literal["start", "end"] = "start"
    turns: int = 1


class Bonus(Struct, frozen=True, array_like=True):
    """A situational bonus or penalty. The fields are named as the GM types them."""

    attack: int = 0
    damage: int = 0
    ac: int = 0
    save: int = 0
    dice: Dice | None = None
    """Added to the damage."""

    def __bool__(self) -> bool:
        return bool(self.attack or self.damage or self.ac or self.save or self.dice)

    def __str__(self) -> str:
        damage = f"+{self.dice + Dice(self.damage)}" if self.dice else f"{self.damage:+}"
        figures = {"to hit": f"{self.attack:+}", "damage": damage, "AC": f"{self.ac:+}", "to saves": f"{self.save:+}"}
        return ", ".join(f"{figure} {to}" for to, figure in figures.items() if figure != "+0")

    def without(self, other: "Bonus") -> "Bonus":
        """What is left once a newer bonus has replaced the kinds that it gives."""
        new_damage = other.damage or other.dice
        return Bonus(
            0 if other.attack else self.attack,
            0 if new_damage else self.damage,
            0 if other.ac else self.ac,
            0 if other.save else self.save,
            None if new_damage else self.dice,
        )

    @property
    def modifier(self) -> Modifier:
        return Modifier(
            attack_bonus=self.attack,
            damage_bonus=self.damage,
            damage_dice=self.dice,
            ac_bonus=self.ac,
            save_bonus=self.save,
        )


class Save(Struct, frozen=True, array_like=True):
    ability: Ability
    dc: int | None
    against_spell: bool = False
    first_round: int = 0
    worsens_to: Condition | None = None
    """With this it is made only once, and a failure brings this in place of the effect."""


class Effect(Struct, frozen=True, omit_defaults=True):
    """A condition or a feature in force. Its name finds what it does in `rules.effects`."""

    name: str
    timer: Timer | None = None
    caster: int | None = None
    """Whose concentration holds it."""
    bonus: Bonus | None = None
    caster_member: int | None = None
    source: str = ""
    """The spell or action that gave it. For concentration, the spell that it keeps up."""
    save_ends: Save | None = None
    """Repeated at the end of each of the bearer's turns."""
    save_due: int | None = None
    """For a character's concentration: the highest DC that this turn's damage has called for."""
    damage_ends: bool = False
    cast_by: int | None = None
    """Kept for a spell that can hurt its caster or ends with them. They may since have left the fight."""
    carried: bool = False
    """Whether it came with the party from another fight, and was not given in this one."""

    @property
    def label(self) -> str:
        return str(self.bonus) if self.bonus else self.name

    @property
    def modifier(self) -> Modifier:
        return self.bonus.modifier if self.bonus else modifier_of(self.name)

    @property
    def holder(self) -> Ref | None:
        return None if self.caster is None else Ref(self.caster, self.caster_member)

    def goes_with(self, other: "Effect") -> bool:
        """Whether the two end together, as Hypnotic Pattern's charm and its stupor do."""
        if other.name == self.name:
            return True
        if CONCENTRATING in (self.name, other.name):
            return False
        return bool(self.source) and (other.source, other.holder) == (self.source, self.holder)
