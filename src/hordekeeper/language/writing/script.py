"""A prepared fight as a `.horde` file, for a person to read, edit and share."""

from collections.abc import Iterable

from msgspec.structs import replace

from hordekeeper.fight.mechanics.hit_point_maximum import with_aid
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.set_pieces import Entrance, Goal
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces.waves import Arrival, arrivals, who_arrives
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.matching import listed
from hordekeeper.language.text import quoted
from hordekeeper.language.writing.draft import Draft
from hordekeeper.language.writing.fields import differences
from hordekeeper.language.writing.monsters import wave_timing, write_npc, write_own_rules
from hordekeeper.rules.settings import CHOICES


def write_script(fight: Fight, title: str, catalogue: Catalogue, *, unhurt: bool = False, played: bool = False) -> str:
    """`fight` has yet to start its first round. With `unhurt`, its monsters get back all that they have lost.

    Whatever cannot be written is named in a comment at the top.
    """
    draft = Draft(catalogue)
    draft.heading("The rules")
    _write_rules(draft, fight)
    draft.heading("The party. Opened at a table that has its own, these make way for it.")
    for character in (with_aid(one, 0) for one in fight.characters):
        rested = replace(character, hp=character.max_hp, temp_hp=0)
        blank = Character(id=rested.id, name=rested.name, max_hp=rested.hp)
        draft.write(f"pc {quoted(rested.name)} {differences(blank, rested)}".strip())
    draft.heading("Monsters and allies")
    coming = _write_npcs(draft, fight, unhurt=unhurt)
    draft.heading("Where they stand")
    _write_positions(draft, fight)
    draft.heading("What is to come")
    for arrival in coming:
        draft.write(_wave(fight, arrival))
    for event in fight.set_piece.events:
        draft.write(f"round {event.round}: {event.command}")
    draft.heading("Goals and notes")
    for goal in fight.set_piece.goals:
        draft.write(_goal(fight, goal))
    for note in fight.set_piece.notes:
        draft.write(f"note {note}")
    if fight.focus and draft.fight.focus and draft.fight[draft.fight.focus].name != fight[fight.focus].name:
        draft.heading("Whom a plain `12` hits")
        draft.write(f"{quoted(fight[fight.focus].name)}:")
    draft.left_out += [f"the zone of {zone.area.spell.name}" for zone in fight.zones]
    if played:
        draft.left_out.append("all that was played or added from round 1 on")
    own = sorted({one.block.name for one in fight.npcs if one.block.name in catalogue.own})
    return draft.text(title, [f"It needs these among your own monsters: {listed(own)}."] if own else [])


def _write_rules(draft: Draft, fight: Fight) -> None:
    """They are always written out, as the file may be opened at a table with others."""
    draft.write(f"edition {fight.edition}")
    draft.write(f"rules {fight.rule_set}")
    for name in CHOICES:
        if getattr(fight.settings, name) != getattr(draft.fight.settings, name):
            draft.write(f"rule {name} {getattr(fight.settings, name)}")
    if not fight.exact_count:
        draft.write("count vague")
    if fight.flavour:
        draft.write("flavour on")


def _write_npcs(draft: Draft, fight: Fight, *, unhurt: bool) -> list[Arrival]:
    """Return the waves that are still to be written."""
    coming = arrivals(fight)
    for one in fight.npcs:
        if isinstance(one, Monster):
            write_npc(draft, replace(one, hp=one.max_hp) if unhurt else one)
        elif one.parent is None:
            waves = [wave for wave in fight.waves if wave.horde == one.id]
            first = min(waves, key=lambda wave: wave.round) if waves and not one.peak else None
            if first:
                coming.remove(first)
            write_npc(draft, _whole(fight, one, unhurt=unhurt), first)
    for part in fight.hordes:
        if part.parent:
            weapon = f" with {quoted(part.weapon[0])} x{part.weapon[1]}" if part.weapon else ""
            count = _whole(fight, part, unhurt=unhurt).count
            draft.write(f"{quoted(fight[part.parent].name)}: detach {count} as {quoted(part.name)}{weapon}")
            if part.hidden != fight[part.parent].hidden:
                draft.write(f"{'hide' if part.hidden else 'reveal'} {quoted(part.name)}")
    write_own_rules(draft, fight)
    return coming


def _whole(fight: Fight, horde: Horde, *, unhurt: bool) -> Horde:
    """With its detachments back in it."""
    parts = [part for part in fight.with_detachments(horde.id) if isinstance(part, Horde)]
    count = sum(part.count + part.slain + part.removed if unhurt else part.count for part in parts)
    return replace(horde, count=count, tally=0 if unhurt else horde.tally)


def _write_positions(draft: Draft, fight: Fight) -> None:
    if fight.front:
        draft.write(f"front {_names(fight, fight.front)}")
    for one in fight.npcs:
        if one.front:
            draft.write(f"{quoted(one.name)}: front {_names(fight, one.front)}")
    if fight.reach:
        draft.write(f"reach {fight.reach}")
    for bearer in fight.combatants:
        for effect in bearer.effects:
            if effect == Effect(effect.name):
                draft.write(f"effect {quoted(effect.name)} on {quoted(bearer.name)}")
            else:
                draft.left_out.append(f"{effect.label} on {bearer.name}")
        if bearer.spent and not isinstance(bearer, Character):
            draft.left_out.append(f"the uses that {bearer.name} had spent")
        if isinstance(bearer, Horde):
            singled_out = [one for one in bearer.members or () if one.effects or one.hp < bearer.block.hp]
            draft.left_out += [f"the wounds and effects of {bearer.name}#{one.number}" for one in singled_out]


def _names(fight: Fight, ids: Iterable[int]) -> str:
    return ", ".join(quoted(fight[who].name) for who in ids)


def _wave(fight: Fight, arrival: Arrival) -> str:
    name = quoted(fight[who_arrives(arrival)].name)
    if isinstance(arrival, Entrance):
        return f"wave {name} round {arrival.round}" + ("" if arrival.reveals else " hidden")
    return f"wave {arrival.count} {name} {wave_timing(arrival)}"


def _goal(fight: Fight, goal: Goal) -> str:
    words = ["goal", goal.kind]
    one_creature = len(goal.who) == 1 and not isinstance(fight[goal.who[0]], Horde)
    if goal.number and not one_creature:
        words.append(str(goal.number))
    words.append(_names(fight, goal.who) or "rounds")
    return " ".join([*words, "secret"] if goal.secret else words)
