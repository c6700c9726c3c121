"""A party passing from one fight to the next."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.actions.roster import add_combatant, delete_combatant
from hordekeeper.fight.mechanics.hit_point_maximum import with_aid
from hordekeeper.fight.model import naming
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.state import Fight, TurnOrder
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns.initiative import take_place
from hordekeeper.rules.effects import DEATH_WARDED

_LASTING = ("exhaustion", "petrified", "cursed", "diseased", DEATH_WARDED)


def between_fights(characters: Iterable[Character]) -> tuple[Character, ...]:
    """Characters as a party keeps them: with their wounds, and without what belongs to one fight."""
    ordered = sorted(characters, key=lambda one: one.id)
    return tuple(
        replace(with_aid(one, 0), id=place, initiative=None, effects=_lasting(one), hidden=False)
        for place, one in enumerate(ordered, 1)
    )


def _lasting(one: Character) -> tuple[Effect, ...]:
    open_ended = (effect for effect in one.effects if not (effect.timer or effect.caster or effect.save_ends))
    lasting = (effect for effect in open_ended if effect.name in _LASTING)
    return tuple(Effect(effect.name, source=effect.source, carried=True) for effect in lasting)


def same_party(one: Iterable[Character], other: Iterable[Character]) -> bool:
    """Whether they are the same characters with the same figures, in whatever order."""

    def by_name(characters: Iterable[Character]) -> dict[str, Character]:
        return {character.name: replace(character, id=0) for character in between_fights(characters)}

    return by_name(one) == by_name(other)


def has_taken(fight: Fight, party: Iterable[Character]) -> bool:
    """Whether taking the party would leave the fight's characters as they are."""
    here = {naming.key(one.name): one for one in fight.characters}
    return same_party((_as_set_up(one, here.get(naming.key(one.name))) for one in party), fight.characters)


def _as_set_up(one: Character, was: Character | None) -> Character:
    """One of the party, with all that was given to them in this fight. What they had brought to it gives way."""
    if not was:
        return one
    given = tuple(effect for effect in was.effects if not effect.carried)
    brought = tuple(effect for effect in _lasting(one) if all(effect.name != other.name for other in given))
    one = replace(one, id=was.id, initiative=was.initiative, effects=(*brought, *given), hidden=was.hidden)
    unaided = with_aid(was, 0)
    if (one.hp, one.max_hp) == (unaided.hp, unaided.max_hp):  # the same Aid must not heal twice
        return replace(one, hp=was.hp, max_hp=was.max_hp, aid=was.aid)
    return one if one.dead else with_aid(one, was.aid)


def next_fight(last: Fight, characters: Iterable[Character]) -> Fight:
    """A new fight with the last one's choices, and its own copy of a party."""
    roster = {one.id: one for one in between_fights(characters)}
    return Fight(
        edition=last.edition,
        rule_set=last.rule_set,
        settings=last.settings,
        exact_count=last.exact_count,
        flavour=last.flavour,
        roster=roster,
        next_id=len(roster) + 1,
        turns=TurnOrder(order=tuple(roster)),
    )


class TakeParty(Struct, frozen=True):
    """Put a saved party in the place of the fight's characters. One who is in both keeps what was set up for them."""

    name: str | None
    characters: tuple[Character, ...]

    def play(self, step: Step) -> None:
        here = {naming.key(one.name): one.id for one in step.fight.characters}
        coming = {naming.key(one.name): one for one in self.characters}
        leaving = [who for name, who in here.items() if name not in coming]
        front_broken = not set(leaving).isdisjoint(step.fight.front)
        for who in leaving:
            delete_combatant(step, who)
        for name, one in coming.items():
            was = step.fight.roster.get(here.get(name, 0))  # without what those who left had held on them
            if isinstance(was, Character):
                step.put(_as_set_up(one, was))
            else:
                _join(step, one)
        party = step.fight.characters
        wounds = tuple((one.id, one.hp or 0, one.max_hp or 0) for one in party if one.hp != one.max_hp)
        replaced = tuple(step.before[who].name for who in leaving)
        kept = tuple(
            (one.id, effect.name)
            for one in party
            for effect in one.effects
            if effect.name in _LASTING and not coming[naming.key(one.name)].has(effect.name)
        )
        step.tell(events.PartyTaken(tuple(one.id for one in party), self.name, wounds, replaced, kept))
        if front_broken:  # what is left of the line would shield characters whom nobody chose to put behind it
            step.change(front=())
            step.tell(events.FrontEnded())


def _join(step: Step, newcomer: Character) -> None:
    for namesake in step.fight.npcs:
        if naming.key(namesake.name) == naming.key(newcomer.name):
            step.put(replace(namesake, name=namesake.name + naming.horde_suffix(step.fight, namesake.name)))
            step.tell(events.Renamed(namesake.id, namesake.name))
    take_place(step, add_combatant(step, replace(newcomer, id=step.fight.next_id)).id)
