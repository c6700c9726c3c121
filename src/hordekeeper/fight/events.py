"""What a command did, as data. `language` words it for the GM or for the players when it is shown."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct, field

from hordekeeper.fight.model.combatants import Timer
from hordekeeper.fight.model.records import Area, AttackGroup
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import DamageTaken, Defences
from hordekeeper.rules.successes import D20Rolls
from hordekeeper.rules.vocabulary import Ability, Edition


class Pool(Struct, frozen=True, array_like=True):
    """A pooled horde's tally before and after."""

    hp_each: int
    before: int
    after: int


class Toll(Struct, frozen=True, omit_defaults=True):
    """What harm did to one combatant."""

    who: int
    left: int | None
    """A horde's count, or a creature's hit points where they are known."""
    damage: int = 0
    hits: int = 0
    blows: tuple[tuple[DamageTaken, int], ...] = ()
    """The first few runs of equal hits."""
    slain: int = 0
    removed: int = 0
    pool: Pool | None = None
    to_next_kill: int = 0
    absorbed: int = 0
    """By temporary hit points."""
    dropped: bool = False
    death_failures: int = 0
    """A downed character's failures so far, if this harm added any."""
    concentration: Mapping[int, int] = field(default_factory=dict)
    """How many saves at each DC."""
    endured: int = 0
    """Killing blows that Undead Fortitude turned."""
    unmet: Defences | None = None
    """The target's defences, where damage with no type went past them."""


class AreaResult(Struct, frozen=True, omit_defaults=True, rename={"rolls": "tries"}):
    """What an area did to one combatant."""

    toll: Toll
    caught: int
    saved: int
    rolls: D20Rolls | None = None
    reasons: tuple[str, ...] = ()
    on_fail: DamageTaken | None = None
    on_save: DamageTaken | None = None
    lethal: tuple[int, int] | None = None
    """For a pooled horde: the damage that kills outright on a failure, and on a success."""
    spared: str | None = None
    """Why the area's condition does not touch them."""


class Event(Struct, frozen=True, omit_defaults=True, tag_field="event", tag=str.lower):
    def involves(self) -> Iterable[int]:
        return ()

    def tolls(self) -> Iterable[Toll]:
        return ()


class Joined(Event, frozen=True):
    who: tuple[int, ...]
    count: int
    block: str
    source: Edition | Literal["own", "homebrew"]
    hp: int
    hp_each: int
    ac: int | None

    def involves(self) -> Iterable[int]:
        return self.who


class Damaged(Event, frozen=True, tag="struck"):
    toll: Toll
    rolled: tuple[str, ...] = ()

    def involves(self) -> Iterable[int]:
        return (self.toll.who,)

    def tolls(self) -> Iterable[Toll]:
        return (self.toll,)


class AreaResolved(Event, frozen=True, tag="blasted", rename={"results": "catches"}):
    area: Area
    hit: Hit | None
    results: tuple[AreaResult, ...]

    def involves(self) -> Iterable[int]:
        return [*(toll.who for toll in self.tolls()), *filter(None, [self.area.caster])]

    def tolls(self) -> Iterable[Toll]:
        return (result.toll for result in self.results)


class ZoneCreated(Event, frozen=True, tag="zoned"):
    area: Area
    horde: int
    when: Literal["start", "end"]
    changed: bool = False

    def involves(self) -> Iterable[int]:
        return [self.horde, *filter(None, [self.area.caster])]


class Attacked(Event, frozen=True, rename={"groups": "salvos"}):
    attacker: int
    groups: tuple[AttackGroup, ...]
    harm: tuple[Toll, ...]
    amended: tuple[int, ...] = ()
    """The targets whose records an amendment changed."""

    def involves(self) -> Iterable[int]:
        return [self.attacker, *(toll.who for toll in self.harm)]

    def tolls(self) -> Iterable[Toll]:
        return self.harm


class Saved(Event, frozen=True, rename={"rolls": "tries"}):
    who: int
    ability: Ability
    dc: int | None
    rolls: D20Rolls
    saved: int
    reasons: tuple[str, ...] = ()

    def involves(self) -> Iterable[int]:
        return (self.who,)


class Affected(Event, frozen=True):
    who: int
    effect: str
    timer: Timer | None = None

    def involves(self) -> Iterable[int]:
        return (self.who, self.timer.who) if self.timer else (self.who,)


class Described(Event, frozen=True):
    """A line of flavour or a member's look: each list of phrases, and how often it was drawn on before."""

    who: int
    draws: tuple[tuple[str, int], ...]
    look: bool = False

    def involves(self) -> Iterable[int]:
        return (self.who,)


Topic = Literal[
    "edition", "rules", "rule", "own_rule", "focus", "front", "front_off", "reach", "reach_off",
    "count_shown", "flavour", "enlisted", "revised", "deleted", "hidden", "revealed", "rested",
    "added_again", "mixed_hordes", "fortitude_ignored", "healed", "mended", "temp_hp", "reinforced",
    "killed", "removed", "returned", "slain_one", "removed_one", "returned_one", "split", "detached",
    "merged", "initiative", "rolled_initiative", "round", "turn", "turn_unfocused", "idle",
    "effect_ended", "immune", "zone_ended", "no_dc", "destroy_level",
    "destroy_beyond", "wave_set", "wave", "waves_off", "split_offer", "morale", "leader_fell", "victory",
    "defeat", "legendary", "lair", "recharged", "not_recharged", "death_save_due", "death_save", "stable",
    "died", "rallied", "reordered", "guessed", "own_rule_holds", "lingers", "renamed", "max_raised", "others_stand",
]  # fmt: skip


class Note(Event, frozen=True):
    """Anything that one plain sentence tells."""

    topic: Topic
    who: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()
    text: str = ""

    def involves(self) -> Iterable[int]:
        return self.who


AnyEvent = Joined | Damaged | AreaResolved | ZoneCreated | Attacked | Saved | Affected | Described | Note


class Participant(Struct, frozen=True, omit_defaults=True):
    """A combatant as it was called at the time, so that an old outcome still reads true."""

    name: str
    noun: str | None = None
    """Set for a horde."""
    character: bool = False
    hidden: bool = False


class Outcome(Struct, frozen=True, rename={"participants": "cast"}):
    events: tuple[AnyEvent, ...] = ()
    participants: Mapping[int, Participant] = field(default_factory=dict)

    def concentration_saves(self, who: int, most: int = 100) -> list[int]:
        """The DCs of the saves that this command called for."""
        dcs: list[int] = []
        for toll in (toll for event in self.events for toll in event.tolls() if toll.who == who):
            for dc, saves in toll.concentration.items():
                dcs += [dc] * min(saves, most - len(dcs))
        return dcs
