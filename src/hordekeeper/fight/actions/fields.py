"""Figures that the GM types for a combatant: when adding it, or to correct it."""

from collections.abc import Mapping

from msgspec import Struct, convert, to_builtins
from msgspec.structs import asdict, replace

from hordekeeper.bestiary.statblock import Attack, Saves, StatBlock
from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.actions.initiative import give_initiative
from hordekeeper.fight.model import members, naming
from hordekeeper.fight.model.combatants import Casting, Character, Combatant, Horde, Member, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step
from hordekeeper.rules.defences import Defence, Defences
from hordekeeper.rules.tally import lethal_tally
from hordekeeper.rules.vocabulary import Ability, Condition

Kind = type[Combatant]


class Fields(Struct, frozen=True):
    """None leaves a figure as it is. The fields are named as the GM types them."""

    name: str | None = None
    hp: int | None = None
    max: int | None = None
    temp: int | None = None
    ac: int | None = None
    init: int | None = None
    attack: tuple[Attack, int] | None = None
    reduce: int | None = None
    resist: tuple[Defence, ...] | None = None
    immune: tuple[Defence, ...] | None = None
    vulnerable: tuple[Defence, ...] | None = None
    unaffected: tuple[Condition, ...] | None = None
    """The conditions among those after `immune`."""
    level: int | None = None
    dc: int | None = None
    casts: tuple[Casting, ...] | None = None
    cr: str | None = None
    type: str | None = None
    saves: Mapping[Ability, int] | None = None
    legendary: int | None = None
    lair: bool | None = None
    count: int | None = None
    tally: int | None = None

    def require_fit(self, kind: Kind) -> None:
        given = {name for name, value in asdict(self).items() if value is not None}
        if unfit := given - _SHARED - _OWN[kind]:
            raise IllegalError(f"A {kind.__name__.lower()} has no “{min(unfit)}”.")

    def on_defences(self, defences: Defences) -> Defences:
        changes = _given(immune=self.immune, resistant=self.resist, vulnerable=self.vulnerable, reduce=self.reduce)
        return replace(defences, **changes)

    def on_block(self, block: StatBlock, hp: int | None) -> StatBlock:
        if hp is not None and hp < 1:
            raise IllegalError("A monster needs at least 1 hit point.")
        changes = _given(
            hp=hp, ac=self.ac, cr=self.cr, type=self.type, legendary_actions=self.legendary, lair=self.lair
        )
        changes |= _given(condition_immunities=self.unaffected)
        if self.saves:
            changes["saves"] = convert(to_builtins(block.saves) | dict(self.saves), Saves)
        if self.attack:
            attack, times = self.attack
            routine = ((attack.name, times),) if times > 1 else ()
            changes |= {"attacks": (attack,), "alternatives": (), "multiattack": routine}
        return replace(block, defences=self.on_defences(block.defences), **changes)


_SHARED = {"name", "hp", "ac", "init", "attack", "reduce", "resist", "immune", "vulnerable", "unaffected"}
_OWN: dict[Kind, set[str]] = {
    Character: {"max", "temp", "level", "dc", "casts"},
    Monster: {"max", "temp", "cr", "type", "saves", "legendary", "lair"},
    Horde: {"cr", "type", "saves", "count", "tally"},
}


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


class SetFields(Struct, frozen=True):
    """Correct a combatant. `summary` is the change as the GM said it."""

    who: int
    figures: Fields
    summary: str

    def play(self, step: Step) -> None:
        set_fields(step, self.who, self.figures)
        was, now = step.before[self.who], step.fight[self.who]
        if self.summary.lower() == f"name {now.name}".lower():
            step.tell(events.Renamed(self.who, was.name))
        else:
            step.tell(events.FieldsSet(self.who, self.summary))
        if isinstance(was, Horde) or isinstance(now, Horde):
            return
        if was.max_hp and self.figures.max is None and now.max_hp != was.max_hp:
            step.tell(events.MaximumRaised(self.who, was.max_hp))


def set_fields(step: Step, who: int, figures: Fields) -> None:
    one = step.fight[who]
    figures.require_fit(type(one))
    if figures.name:
        one = replace(one, name=naming.require_unused(step.fight, figures.name, renaming=who))
    if isinstance(one, Character):
        step.put(_character(one, figures))
    else:
        one = replace(one, weapon=None) if figures.attack else one
        step.put(_monster(one, figures) if isinstance(one, Monster) else _horde(step.fight, one, figures))
    if figures.init is not None:
        give_initiative(step, who, figures.init)


def _hit_points(one: Character | Monster, figures: Fields) -> tuple[int, int] | None:
    """`hp` is what they have now, and raises the maximum if it must. `max` lowers `hp` if it must."""
    hp = one.hp if figures.hp is None else figures.hp
    if figures.max is None and hp is None:
        return None
    most = max(one.max_hp or 0, hp or 0) if figures.max is None else figures.max
    if most < 1:
        raise IllegalError(f"{one.name} needs a maximum of at least 1 hit point.")
    return min(most, most if hp is None else hp), most


def _character(one: Character, figures: Fields) -> Combatant:
    changes = _given(ac=figures.ac, temp_hp=figures.temp, level=figures.level, dc=figures.dc, casts=figures.casts)
    if figures.attack:
        changes["attack"], changes["attacks"] = figures.attack
    one = replace(one, own_defences=figures.on_defences(one.own_defences), **changes)
    if (figures.hp, figures.max) != (None, None) and (hit_points := _hit_points(one, figures)):
        return replace(one, max_hp=hit_points[1]).with_hp(hit_points[0])
    return one


def _monster(one: Monster, figures: Fields) -> Monster:
    hp, most = _hit_points(one, figures) or (one.hp, one.max_hp)
    return replace(one, hp=hp, block=figures.on_block(one.block, most), **_given(temp_hp=figures.temp))


def _horde(fight: Fight, horde: Horde, figures: Fields) -> Horde:
    gain = 0 if figures.hp is None else figures.hp - horde.block.hp
    horde = replace(horde, block=figures.on_block(horde.block, figures.hp), noun=figures.name or horde.noun)
    if horde.members:
        horde = members.with_members(horde, (Member(one.number, max(1, one.hp + gain)) for one in horde.members))
    if figures.count is not None:
        more = figures.count - horde.count
        horde = members.grow(horde, more) if more > 0 else members.shrink(horde, -more)[0]
    if figures.tally is not None:
        if horde.members is not None or not horde.standing:
            raise IllegalError(f"{horde.name} have no tally: only a standing, pooled horde does.")
        if figures.tally >= (lethal := lethal_tally(fight.hp_each(horde), fight.settings_of(horde))):
            raise IllegalError(f"The tally stays under {lethal:,}. To kill with it, deal it as damage.")
        horde = replace(horde, tally=figures.tally)
    return horde
