"""The whole of a fight at one moment."""

from collections.abc import Callable, Mapping
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model.combatants import THE_PARTY, Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Effect, Ref
from hordekeeper.fight.model.records import Area, AreaTarget, FailedSave, RiderHit, TimedRemoval, Zone
from hordekeeper.fight.model.set_pieces import SetPiece
from hordekeeper.fight.model.volleys import Volley
from hordekeeper.rules.areas import caught_by
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.settings import RuleSet, Settings
from hordekeeper.rules.tally import hit_points_each, lethal_tally
from hordekeeper.rules.vocabulary import Edition


class TurnOrder(Struct, frozen=True, omit_defaults=True):
    order: tuple[int, ...] = ()
    running: bool = False
    """Whether the GM keeps initiative."""
    current: int | None = None
    acted: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    """Those still owed a turn this round. A latecomer whose place has gone by is in neither list."""
    attacked: Mapping[int, int] = field(default_factory=dict)
    """Without initiative: how many of each foe have attacked this round. For one monster, how many attacks it made."""
    attacking: tuple[int, ...] = ()
    """Without initiative: those whose turns have followed directly on each other, the latest last."""
    seed: int = 0
    """Without initiative: replays what the end of the latest turn rolls, however often that end is moved."""


class Wave(Struct, frozen=True, omit_defaults=True):
    horde: int
    count: int
    round: int
    every: int | None = None
    times: int | None = None
    """How many more times a repeating wave comes. None is without end."""
    reveals: bool = False
    """Whether its horde is hidden only until it arrives."""

    @property
    def schedule(self) -> str:
        if not self.every or self.times == 1:
            return f"in round {self.round}"
        often = "every round" if self.every == 1 else f"every {self.every} rounds"
        return f"{often} from round {self.round}" + (f", {self.times} times" if self.times else "")


class BiggestHit(Struct, frozen=True, omit_defaults=True, rename={"target": "victim"}):
    """One hit or area, ranked by the monsters that it felled and then by its damage."""

    felled: int
    damage: int
    target: int
    by: int | None = None
    means: str | None = None


class DeletedFoe(Struct, frozen=True, array_like=True):
    """What the recap still counts of a foe that has left the roster."""

    name: str
    cr: str | None
    slain: int
    removed: int


class Score(Struct, frozen=True, omit_defaults=True):
    rounds: int = 0
    kills: Mapping[int, int] = field(default_factory=dict)
    unseen_kills: Mapping[int, int] = field(default_factory=dict)
    """Those among `kills` whose victims were hidden."""
    biggest: BiggestHit | None = None
    deleted: tuple[DeletedFoe, ...] = ()

    def with_kills(self, by: int, slain: int, *, unseen: bool) -> "Score":
        """A negative number takes kills back."""

        def added(counts: Mapping[int, int]) -> dict[int, int]:
            counts = {**counts, by: counts.get(by, 0) + slain}
            return {who: count for who, count in counts.items() if count > 0}

        unseen_kills = added(self.unseen_kills) if unseen else self.unseen_kills
        return replace(self, kills=added(self.kills), unseen_kills=unseen_kills)


class Fight(Struct, frozen=True, dict=True):
    """Combatants refer to each other by id, and no id is used twice. The `dict` is for its cached lists."""

    edition: Edition = "2024"
    rule_set: RuleSet = "standard"
    settings: Settings = Settings()
    roster: Mapping[int, Combatant] = field(default_factory=dict)
    next_id: int = 1
    focus: int | None = None
    """The hostile horde that a bare command concerns."""
    round: int = 0
    turns: TurnOrder = field(default_factory=TurnOrder)
    front: tuple[int, ...] = ()
    reach: int | None = None
    zones: tuple[Zone, ...] = ()
    waves: tuple[Wave, ...] = ()
    score: Score = field(default_factory=Score)
    exact_count: bool = True
    """Whether the players see how many remain."""
    flavour: bool = False
    told: Mapping[str, int] = field(default_factory=dict)
    """How often each list of phrases has been drawn on, so that none repeats before its time."""
    cast_once: Zone | None = None
    """A lasting spell that was cast once, and can be kept up."""
    failed_saves: tuple[FailedSave, ...] = ()
    rider_hits: tuple[RiderHit, ...] = ()
    """For each character, those of the last volley that called for any."""
    timed_removals: tuple[TimedRemoval, ...] = ()
    amendable: "LastVolley | None" = None
    last_cast: "LastCast | None" = None
    open_turn: "OpenTurn | None" = None
    set_piece: SetPiece = field(default_factory=SetPiece)

    def __getitem__(self, who: int) -> Combatant:
        return THE_PARTY if who == THE_PARTY.id else self.roster[who]

    def horde(self, who: int) -> Horde:
        horde = self.roster[who]
        assert isinstance(horde, Horde)
        return horde

    @property
    def combatants(self) -> list[Combatant]:
        """In the order added."""
        return list(self.roster.values())

    @cached_property
    def hordes(self) -> list[Horde]:
        return [one for one in self.roster.values() if isinstance(one, Horde)]

    @cached_property
    def monsters(self) -> list[Monster]:
        return [one for one in self.roster.values() if isinstance(one, Monster)]

    @cached_property
    def npcs(self) -> list[Horde | Monster]:
        return [one for one in self.roster.values() if not isinstance(one, Character)]

    @cached_property
    def characters(self) -> list[Character]:
        return [one for one in self.roster.values() if isinstance(one, Character)]

    @property
    def foes(self) -> list[Combatant]:
        """The hostile combatants that still stand."""
        return [one for one in self.roster.values() if one.standing and not one.ally]

    @property
    def acting(self) -> Combatant | None:
        """Whose turn it is."""
        return None if self.turns.current is None else self.roster[self.turns.current]

    def turn_of(self, who: int) -> int:
        """The place in the turn order at which a combatant acts."""
        one = self[who]
        return one.parent if isinstance(one, Horde) and one.parent else who

    def with_detachments(self, who: int) -> list[Combatant]:
        """A combatant, with its detachments."""
        return [self[who], *(horde for horde in self.hordes if horde.parent == who)]

    def of_a_kind(self, leader: Monster) -> list[Monster]:
        """The leaders on its side that share its name but for their numbers, itself among them."""
        kind = leader.name.partition("#")[0]
        return [one for one in self.monsters if one.name.partition("#")[0] == kind and one.ally == leader.ally]

    def strength(self, who: int) -> int:
        """How many of a horde stand, counting its detachments."""
        return sum(part.count for part in self.with_detachments(who) if isinstance(part, Horde))

    def settings_of(self, one: Horde | Monster) -> Settings:
        """A single monster rolls every die."""
        if isinstance(one, Monster):
            return replace(self.settings, pool="off", rolls="dice", area="damage")
        return replace(self.settings, **dict(one.rules)) if one.rules else self.settings

    def caught_by(self, spell: Spell) -> int:
        """How many of a horde a spell catches, unless the GM says otherwise."""
        if spell.shape is None:
            return spell.targets
        caught = caught_by(spell.shape, spell.feet, spell.classic_size, self.rule_set)
        return min(caught, spell.targets) if spell.targets > 1 else caught

    def hp_each(self, horde: Horde) -> int:
        return hit_points_each(horde.block.hp, self.settings_of(horde))

    def to_next_kill(self, horde: Horde) -> int:
        if horde.members:
            return min(member.hp for member in horde.members)
        return max(1, lethal_tally(self.hp_each(horde), self.settings_of(horde)) - horde.tally)

    def put(self, combatant: Combatant) -> "Fight":
        if combatant.id == THE_PARTY.id:
            return self
        return replace(self, roster={**self.roster, combatant.id: combatant})

    def map_snapshots(self, change: Callable[["Fight"], "Fight"]) -> "Fight":
        """With `change` made to each earlier state that this one holds."""
        volley, cast, turn = self.amendable, self.last_cast, self.open_turn
        return replace(
            self,
            amendable=volley and replace(volley, before=change(volley.before)),
            last_cast=cast and replace(cast, before=change(cast.before)),
            open_turn=turn and replace(turn, before=change(turn.before)),
        )


class LastVolley(Struct, frozen=True):
    """The moment before the last command's volley landed, for amendments."""

    volley: Volley
    before: Fight
    events: int = 0
    """How many events that command had told by then."""


class LastCast(Struct, frozen=True):
    """The moment before the last command's spell or breath, while a save, a Shield or a Counterspell can change it."""

    area: Area
    targets: tuple[AreaTarget, ...]
    source: str
    seed: int
    """Replays its rolls."""
    before: Fight
    events: int
    hits: tuple[Damage, ...] = ()
    ends_turn: bool = False
    covers: tuple[AreaTarget, ...] | None = None
    """In place of `targets`, if it raised a zone."""
    blessed: tuple[tuple[Ref, Effect], ...] = ()
    """In place of `targets`, if it was the `bless` command."""


class OpenTurn(Struct, frozen=True):
    """Without initiative: the moment before the last command ended a foe's turn, for attacks that follow directly."""

    before: Fight
    events: int
