"""Who is in a fight: hordes, single monsters and characters."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.heroes import ClassName, Hero, hero
from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import Attack, StatBlock
from hordekeeper.fight.model.effects import Effect
from hordekeeper.rules.defences import Defence, Defences
from hordekeeper.rules.effects import EVASION, REGENERATING, TRAITS, Modifier, modifier_of

DEATH_SAVES = 3


class BaseCombatant(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    id: int
    name: str
    initiative: int | None = None
    hidden: bool = False
    effects: tuple[Effect, ...] = ()
    spent: tuple[str, ...] = ()
    """The name of each limited thing that it has used, once for each use. `model.uses` counts them."""

    def modifiers(self) -> Iterator[tuple[str, Modifier]]:
        """All that modifies this creature's rolls, each with its name."""
        return ((effect.label, effect.modifier) for effect in self.effects)

    def has(self, effect: str) -> bool:
        return any(held.name == effect for held in self.effects)

    @property
    def may_rise(self) -> bool:
        """Whether regeneration will bring it, or some of it, back from 0 hit points."""
        return False

    @property
    def incapacitated(self) -> bool:
        return any(modifier.incapacitates for _, modifier in self.modifiers())

    def _with_effects(self, own: Defences) -> Defences:
        granted = tuple(
            Defence(modifier.resists, source=name) for name, modifier in self.modifiers() if modifier.resists
        )
        return replace(own, resistant=own.resistant + granted) if granted else own


class Casting(Struct, frozen=True, array_like=True):
    """A spell that a character can cast so many times between rests."""

    spell: Spell
    times: int = 1


class Character(BaseCombatant, frozen=True, kw_only=True):
    """A player character. Only the name is required."""

    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int = 0
    ac: int | None = None
    level: int | None = None
    dc: int | None = None
    own_defences: Defences = Defences()
    attack: Attack | None = None
    attacks: int = 1
    casts: tuple[Casting, ...] = ()
    death_successes: int = 0
    death_failures: int = 0
    class_name: ClassName | None = None
    traits: tuple[str, ...] = ()
    """Features that are always in force, such as Evasion."""
    aid: int = 0
    """How much of its maximum comes from Aid."""

    @property
    def hero(self) -> Hero | None:
        """A typical member of its class and level, for whatever the GM has not typed."""
        return hero(self.class_name, self.level) if self.class_name and self.level else None

    def with_hp(self, hp: int) -> Self:
        """Any hit points at all clear the death saves."""
        if hp:
            return replace(self, hp=hp, death_successes=0, death_failures=0)
        return replace(self, hp=hp)

    def modifiers(self) -> Iterator[tuple[str, Modifier]]:
        yield from super().modifiers()
        if self.hp == 0:
            yield "unconscious", modifier_of("unconscious")
        traits = {trait.title() for trait in self.traits}
        if self.hero and self.hero.features.evasion:
            traits.add(EVASION)
        yield from ((trait, modifier) for trait, modifier in TRAITS.items() if trait in traits)

    @property
    def defences(self) -> Defences:
        return self._with_effects(self.own_defences)

    @property
    def ally(self) -> bool:
        return True

    @property
    def standing(self) -> bool:
        return self.hp != 0

    @property
    def dead(self) -> bool:
        return self.death_failures >= DEATH_SAVES

    @property
    def stable(self) -> bool:
        return self.death_successes >= DEATH_SAVES


class Npc(BaseCombatant, frozen=True, kw_only=True):
    """A combatant that is run from a stat block."""

    block: StatBlock
    ally: bool = False
    weapon: tuple[str, int] | None = None
    """The attack that the GM chose in place of the usual routine, and how many of it."""
    front: tuple[int, ...] = ()
    """Whom it attacks first, in place of the fight's front line."""
    bystander: bool = False
    """It can be attacked, but takes no turn."""

    @property
    def standing(self) -> bool:
        raise NotImplementedError

    @property
    def can_act(self) -> bool:
        return self.standing and not self.incapacitated and not self.bystander

    def modifiers(self) -> Iterator[tuple[str, Modifier]]:
        yield from super().modifiers()
        yield from ((trait, TRAITS[trait]) for trait in self.block.traits if trait in TRAITS)

    @property
    def ac(self) -> int | None:
        return self.block.ac

    @property
    def defences(self) -> Defences:
        return self._with_effects(self.block.defences)


class Monster(Npc, frozen=True, kw_only=True):
    """A leader, or any monster that is tracked normally."""

    hp: int
    temp_hp: int = 0
    removed: bool = False
    held_by: int | None = None
    """Whose concentration keeps it removed."""
    aid: int = 0
    """How much of its maximum comes from Aid."""

    def with_hp(self, hp: int) -> Self:
        return replace(self, hp=hp)

    @property
    def max_hp(self) -> int:
        return self.block.hp

    @property
    def standing(self) -> bool:
        return self.hp > 0 and not self.removed

    @property
    def may_rise(self) -> bool:
        return self.hp == 0 and self.has(REGENERATING)


class Member(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One monster of a horde that is not pooled. Its number never changes."""

    number: int
    hp: int
    effects: tuple[Effect, ...] = ()
    """Its own, beside those of the whole horde."""
    spent: tuple[str, ...] = ()


class RemovedGroup(Struct, frozen=True, omit_defaults=True):
    """Members that are out of play but alive."""

    count: int
    caster: int | None = None
    """Whose concentration keeps them out."""
    hurt: tuple[Member, ...] = ()
    """Who they were, if the horde was not pooled when they left."""


class Horde(Npc, frozen=True, kw_only=True, rename={"removed_groups": "absent", "detached_by_spell": "held_apart"}):
    noun: str
    """What they are called in the middle of a sentence: `bog things`."""
    count: int
    tally: int = 0
    slain: int = 0
    peak: int = 0
    """The most that have stood at once."""
    removed_groups: tuple[RemovedGroup, ...] = ()
    members: tuple[Member, ...] | None = None
    """The living, once pooling is off."""
    rules: tuple[tuple[str, str], ...] = ()
    """Settings in which this horde differs from the fight."""
    parent: int | None = None
    """The horde that it was detached from, on whose turn it acts."""
    detached_by_spell: bool = False
    """Whether a spell detached it, so that it merges back as that spell ends."""
    starts_few: bool = False
    """Whether its members are individuals only because they are few, so that it pools once it grows."""
    downed: tuple[int, ...] = ()
    """The numbers of fallen members whom regeneration will raise."""

    def alone(self, member: Member) -> Self:
        """One member as a horde of one, with the horde's effects and its own."""
        effects, spent = self.effects + member.effects, self.spent + member.spent
        return replace(self, count=1, members=(member,), effects=effects, spent=spent)

    @property
    def may_rise(self) -> bool:
        return bool(self.downed)

    @property
    def incapacitated(self) -> bool:
        if super().incapacitated:
            return True
        members = self.members or ()
        return bool(members) and all(any(held.modifier.incapacitates for held in one.effects) for one in members)

    @property
    def removed(self) -> int:
        return sum(group.count for group in self.removed_groups)

    @property
    def standing(self) -> bool:
        return self.count > 0


Combatant = Horde | Monster | Character

THE_PARTY = Character(id=0, name="The party")
"""Stands in as the target when the GM has entered no characters."""
