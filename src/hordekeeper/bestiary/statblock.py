"""The one type that every monster has, whether bundled, imported or typed at the table."""

from typing import Literal, get_args

from msgspec import Struct

from hordekeeper.rules.areas import Size
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import Defences
from hordekeeper.rules.vocabulary import Ability, Condition, DamageType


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


Section = Literal["trait", "action", "bonus action", "reaction", "legendary action", "lair action"]
SECTIONS: tuple[Section, ...] = get_args(Section)
_SECTION_BY_HEADING = {f"{section}s": section for section in SECTIONS}
Until = Literal["own turn start", "own turn end", "target turn start", "target turn end"]
"""The point in the next turn, of the monster or of its target, at which a condition ends."""


class Scores(Struct, frozen=True, array_like=True):
    """Ability scores."""

    strength: int
    dexterity: int
    constitution: int
    intelligence: int
    wisdom: int
    charisma: int


class ExtraDamage(Struct, frozen=True, omit_defaults=True):
    """Damage that a hit adds only on a condition, such as Martial Advantage."""

    damage: Damage
    needs: str
    """`advantage`, `ally` (one is at hand), or the one word with which the GM applies it, such as `charge`."""
    source: str = ""
    """The trait that gives it, if the attack's own text does not."""
    once_a_turn: bool = False


class Rider(Struct, frozen=True, omit_defaults=True):
    """The save that each hit of an attack calls for, such as a ghoul's paralysis."""

    ability: Ability
    dc: int
    condition: Condition | None = None
    damage: Damage | None = None
    half: bool = False
    """Whether a success takes half the damage, and not none."""
    save_ends: bool = False
    """Whether the save is repeated at the end of each of the target's turns."""
    needs: str | None = None
    """The word with which the GM applies it, such as `charge`. None where every hit calls for it."""
    source: str = ""
    """The trait that gives it, if the attack's own text does not."""
    until: Until | None = None
    rounds: int | None = None
    """How long the condition lasts at most, in rounds, where that is ten minutes or less."""


class Attack(Struct, frozen=True, omit_defaults=True):
    name: str
    bonus: int
    damage: Damage
    """The unconditional parts only: no riders, and no two-handed option."""
    reach: Literal["melee", "ranged", "thrown"] = "melee"
    rider: Rider | None = None
    extras: tuple[ExtraDamage, ...] = ()
    condition: Condition | None = None
    """What every hit gives with no save, such as a grapple."""
    distance: str = ""
    """As printed: `reach 10 ft.`, `range 80/320 ft.`"""
    limited: bool = False
    """Whether it cannot be made every turn: it recharges, is a bonus action, or needs a prone or grappled target."""
    until: Until | None = None
    """Of `condition`."""

    @property
    def average(self) -> int:
        return sum(part.dice.average for part in self.damage.parts)


def best_attack(attacks: list[Attack]) -> Attack:
    """One that it can always make, melee before ranged, then the highest bonus, then the highest damage."""

    def rank(attack: Attack) -> tuple[bool, bool, bool, int, int]:
        return not attack.limited, attack.reach != "ranged", attack.average > 0, attack.bonus, attack.average

    return max(attacks, key=rank)


class SaveAction(Struct, frozen=True, omit_defaults=True):
    """A feature that calls for a save: an action such as a breath, or a trait or reaction such as Stench."""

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
    targets: int = 1
    """How many creatures it picks, where it is no area."""
    save_ends: bool = False
    """Whether the save is repeated at the end of each of the target's turns."""
    distance: str = ""
    """Its area or its range: `60-foot cone`, `within 30 ft.`"""
    until: Until | None = None
    rounds: int | None = None
    """How long the condition lasts at most, in rounds, where that is ten minutes or less."""
    spares_types: tuple[str, ...] = ()


Moment = Literal["turn start", "turn end", "attacks", "is attacked", "takes damage", "drops"]


class Feature(Struct, frozen=True, omit_defaults=True):
    """A trait or an action of any kind. One that attacks or calls for a save has figures under the same name."""

    name: str
    section: Section = "trait"
    reminder: str = ""
    """One line on what it does beyond the stat block's figures. `layout.describe` gives the whole."""
    moment: Moment | None = None
    """When the GM is to be reminded of it, if the engine does not apply it."""
    recharge: int | None = None
    """The lowest d6 that recharges it."""
    per_day: int | None = None
    """Uses between rests."""
    cost: int = 1
    """Of a legendary action."""
    does: str | None = None
    """The attack, save action or spell that it uses, where that has another name."""
    group: str = ""
    """The action of which it is one option, such as Breath Weapons. The options share their uses."""
    once_a_round: bool = False
    """Whether, once used, it waits for the start of the monster's next turn."""
    situational: bool = False
    """Whether it needs something first, such as a prone or grappled target. For an attack, see `Attack.limited`."""


class KnownSpell(Struct, frozen=True, array_like=True):
    name: str
    level: int | None = None
    """The level at which it is always cast. None is the spell's own."""
    per_day: int | None = None
    at_will: bool = False
    """With neither this nor `per_day`, it takes a slot."""
    source: str = ""
    """The feature that casts it and whose uses it takes, such as Protective Magic, if that is not Spellcasting."""
    slot: int | None = None
    """The level of the lowest slot that casts it, if it takes one."""


class Spellcasting(Struct, frozen=True, omit_defaults=True):
    spells: tuple[KnownSpell, ...]
    dc: int | None = None
    attack: int | None = None
    slots: tuple[int, ...] = ()
    """How many of each level, from the first."""
    level: int | None = None
    """The caster's level, by which its cantrips grow."""
    modifier: int = 0
    """Of its spellcasting ability."""


class Regeneration(Struct, frozen=True, omit_defaults=True):
    amount: int
    stopped_by: tuple[DamageType, ...] = ()
    from_zero: bool = False
    """Whether it also works at 0 hit points, as a troll's does."""


class Passage(Struct, frozen=True, array_like=True):
    """The text of one trait or action. Only the GM's own monsters have any."""

    section: str
    name: str
    text: str
    unused: tuple[str, ...] = ()
    """The words of the text that no figure answers for: dice, DCs, conditions, and whatever qualifies a figure."""

    @property
    def feature_section(self) -> Section:
        """Mythic actions count as legendary ones."""
        return _SECTION_BY_HEADING.get(self.section.lower(), "legendary action")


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
    scores: Scores | None = None
    speed: str = ""
    senses: str = ""
    skills: str = ""
    features: tuple[Feature, ...] = ()
    """Every trait and action, in printed order. The short stat blocks of release 1.0.0 have none."""
    spellcasting: Spellcasting | None = None
    legendary_resistances: int = 0
    regeneration: Regeneration | None = None

    @property
    def is_short(self) -> bool:
        """Whether it is a bundled or imported monster as release 1.0.0 kept them. One typed at the table is not."""
        return bool(self.size or self.passages) and not self.scores and not self.features

    def times_alone(self, attack: str) -> int:
        """How many of one attack it makes in a turn that it spends on no other."""
        return dict(self.multiattack + self.alternatives).get(attack, 1)
