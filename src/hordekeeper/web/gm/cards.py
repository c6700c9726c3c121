"""The middle of the screen: one card for a horde, a monster or a character."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import HordeError
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving import targeting
from hordekeeper.language.wording.words import defence_list, present
from hordekeeper.rules.vocabulary import ABILITIES, Edition
from hordekeeper.web.gm import card_parts as parts
from hordekeeper.web.gm import editor, roster, verbs
from hordekeeper.web.gm.stat_block import StatBlockView, spell_chip, stat_block
from hordekeeper.web.parts.controls import Button, Chip
from hordekeeper.web.parts.tokens import Crowd, crowd

_MOST_TOKENS = 200
_FIELD_ASPECT = 2.8
_DEATH_SAVES = {"Saved": "saved", "Failed": "failed", "Natural 20": "20", "Natural 1": "1", "Stable": "stable"}
_DONE_TO_A_CHARACTER = Chip("Damage", verbs.DAMAGE), Chip("Heal", verbs.HEAL), Chip("Temp HP", verbs.TEMP_HP)


class Tally(Struct, frozen=True):
    to_next_kill: int
    detail: str
    bar: tuple[int, int]


class HordeCard(Struct, frozen=True, cache_hash=True):
    template: ClassVar[str] = "gm/horde"
    heading: parts.Heading
    count: int
    slain: int
    removed: int
    crowd: Crowd
    tally: Tally | None
    members: tuple[parts.MemberView, ...]
    ac: int | None
    saves: tuple[tuple[str, int], ...]
    notes: tuple[str, ...]
    block: StatBlockView
    own_front: Chip


class MonsterCard(Struct, frozen=True, cache_hash=True):
    """A leader, a few individuals of one kind, or one of those."""

    template: ClassVar[str] = "gm/monster"
    heading: parts.Heading
    block: StatBlockView
    vitals: parts.Vitals | None = None
    members: tuple[parts.MemberView, ...] = ()
    counters: tuple[parts.Counter, ...] = ()


class CharacterCard(Struct, frozen=True, cache_hash=True):
    template: ClassVar[str] = "gm/character"
    heading: parts.Heading
    vitals: parts.Vitals
    death_saves: tuple[Button, ...]
    actions: tuple[Chip, ...]
    spells: tuple[Chip, ...]
    counters: tuple[parts.Counter, ...]
    notes: tuple[str, ...]
    classes: tuple[Button, ...]
    """Until they have one."""


Card = HordeCard | MonsterCard | CharacterCard


def staged(fight: Fight) -> tuple[int, ...]:
    """Whoever acts. On a character's turn, or without initiative, also the foe that a bare number would hit."""
    acting = fight.acting
    if acting and not isinstance(acting, Character):
        return (acting.id,)
    if not fight.npcs:
        return ()
    foe = max(fight.npcs, key=lambda one: (not one.ally, one.standing, one.id == fight.focus, roster.has_arrived(one)))
    return (acting.id, foe.id) if acting else (foe.id,)


def cards(fight: Fight, one: Combatant) -> tuple[Card, ...]:
    """A combatant's card, and after it those of its members if they are a few."""
    tally = _tally(fight, one) if isinstance(one, Horde) and one.count else None
    return _cards(one, parts.heading(fight, one), tally, fight.edition)


@lru_cache(maxsize=512)
def _cards(one: Combatant, heading: parts.Heading, tally: Tally | None, edition: Edition) -> tuple[Card, ...]:
    """It is not given the fight, so that a command builds only the cards of those whom it changed."""
    if isinstance(one, Character):
        return (_character(one, heading, edition),)
    if isinstance(one, Monster):
        return (_leader(one, heading, edition),)
    if verbs.is_a_few(one):
        return tuple(_individuals(one, heading, edition))
    return (_horde(one, heading, tally, edition),)


def _character(one: Character, heading: parts.Heading, edition: Edition) -> CharacterCard:
    target = heading.target
    dying = roster.is_dying(one)
    saves = tuple(Button(label, f"death {target.words} {result}") for label, result in _DEATH_SAVES.items() if dying)
    casting = uses.spellcasting(one)
    spells = [Chip(typed.spell.name, verbs.cast(typed.spell, target)) for typed in one.casts]
    # A class lists its strongest spells last, and a phone has room for only the first few.
    spells += [spell_chip(known, target, edition) for known in reversed(casting.spells if casting else ())]
    calling = " ".join(present(one.level and f"level {one.level}", one.class_name))
    return CharacterCard(
        heading=heading,
        vitals=parts.vitals(one),
        death_saves=saves,
        actions=_DONE_TO_A_CHARACTER,
        spells=tuple(dict.fromkeys(spells)) if one.standing else (),
        counters=parts.counters(one, target, edition),
        notes=present(calling.capitalize(), one.dc and f"spell DC {one.dc}", *one.traits, *defence_list(one.defences)),
        classes=() if one.class_name else editor.class_buttons(one),
    )


def _leader(one: Monster, heading: parts.Heading, edition: Edition) -> MonsterCard:
    block = stat_block(one.block, heading.target, edition)
    return MonsterCard(heading, block, parts.vitals(one), counters=parts.counters(one, heading.target, edition))


def _individuals(group: Horde, heading: parts.Heading, edition: Edition) -> Iterator[MonsterCard]:
    members = parts.members(group)
    yield MonsterCard(heading, stat_block(group.block, heading.target, edition), members=members)
    for member in group.members or ():
        target = verbs.member_target(group, member.number)
        effects = heading.effects + parts.effect_buttons(member.effects, target)
        yield MonsterCard(
            heading=replace(heading, target=target, effects=effects),
            block=stat_block(group.block, target, edition),
            members=members,
            counters=parts.counters(group.alone(member), target, edition),
        )


def _horde(horde: Horde, heading: parts.Heading, tally: Tally | None, edition: Edition) -> HordeCard:
    return HordeCard(
        heading=heading,
        count=horde.count,
        slain=horde.slain,
        removed=horde.removed,
        crowd=crowd(roster.shape(horde), horde.count, horde.removed, horde.slain, _MOST_TOKENS, _FIELD_ASPECT),
        tally=tally,
        members=parts.members(horde),
        ac=horde.ac,
        saves=tuple((ability, horde.block.saves[ability]) for ability in ABILITIES),
        notes=_horde_notes(horde),
        block=stat_block(horde.block, heading.target, edition),
        own_front=Chip("Choose whom they go for", verbs.own_front(heading.target)),
    )


def _tally(fight: Fight, horde: Horde) -> Tally:
    hp, left = fight.hp_each(horde), fight.to_next_kill(horde)
    if horde.members is None:
        return Tally(left, f"tally {horde.tally:,} of {hp:,} hp", (horde.tally, hp))
    return Tally(left, f"{hp:,} hp each", (hp - left, hp))


def _horde_notes(horde: Horde) -> tuple[str, ...]:
    attacks = []
    with suppress(HordeError):  # it may have none
        for attack, times in targeting.routine(horde):
            attacks.append(
                f"{attack.name} {attack.bonus:+} for {attack.average}" + (f" × {times}" if times > 1 else "")
            )
    return (*attacks, *defence_list(horde.defences), *horde.block.traits)
