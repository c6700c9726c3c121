"""The middle of the screen: one card for a horde, a monster or a character."""

from contextlib import suppress
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import HordeError
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.fields import FIELDS
from hordekeeper.fight.model.members import FEW
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving import targeting
from hordekeeper.language.text import quoted
from hordekeeper.language.wording.words import defence_list
from hordekeeper.rules.vocabulary import ABILITIES
from hordekeeper.web.controls import Button, Chip, Figure, Target
from hordekeeper.web.gm import editor, roster, verbs
from hordekeeper.web.gm.stat_block import StatBlockView, stat_block
from hordekeeper.web.tokens import Crowd, crowd

_MOST_TOKENS = 200
_MEMBERS_SHOWN = 24
_DEATH_SAVES = {"Made": "saved", "Failed": "failed", "Natural 20": "20", "Natural 1": "1", "Stable": "stable"}


class Heading(Struct, frozen=True):
    target: Target
    shape: str
    acting: bool
    states: tuple[str, ...]
    effects: tuple[Button, ...]
    """Each ends its effect."""
    buttons: tuple[Button, ...]


class Vitals(Struct, frozen=True):
    hp: Figure | None
    """None until a maximum is known."""
    max_hp: Figure
    ac: Figure
    bar: tuple[int, int] | None


class Tally(Struct, frozen=True):
    to_next_kill: int
    detail: str
    bar: tuple[int, int]


class MemberView(Struct, frozen=True):
    target: Target
    hp: int
    max_hp: int
    tags: tuple[str, ...]


class HordeCard(Struct, frozen=True):
    template: ClassVar[str] = "gm/horde"
    heading: Heading
    count: int
    slain: int
    removed: int
    crowd: Crowd
    tally: Tally | None
    members: tuple[MemberView, ...]
    ac: int | None
    saves: tuple[tuple[str, int], ...]
    notes: tuple[str, ...]
    block: StatBlockView


class MonsterCard(Struct, frozen=True):
    """A leader, or a few individuals of one kind."""

    template: ClassVar[str] = "gm/monster"
    heading: Heading
    vitals: Vitals | None
    members: tuple[MemberView, ...]
    block: StatBlockView


class CharacterCard(Struct, frozen=True):
    template: ClassVar[str] = "gm/character"
    heading: Heading
    vitals: Vitals
    death_saves: tuple[Button, ...]
    actions: tuple[Chip, ...]
    """Things done to them."""
    spells: tuple[Chip, ...]
    notes: tuple[str, ...]


def staged(fight: Fight) -> tuple[int, ...]:
    """Whoever acts. On a character's turn, or without initiative, also the foe that a bare number would hit."""
    acting = fight.acting
    if acting and not isinstance(acting, Character):
        return (acting.id,)
    monsters = [one for one in fight.combatants if not isinstance(one, Character)]
    monsters.sort(key=lambda one: (not one.standing, one.id != fight.focus, one.ally, not roster.has_arrived(one)))
    if not monsters:
        return ()
    return (acting.id, monsters[0].id) if acting else (monsters[0].id,)


def card(fight: Fight, one: Combatant) -> HordeCard | MonsterCard | CharacterCard:
    if isinstance(one, Character):
        return _character(fight, one)
    block = stat_block(fight, one)
    if isinstance(one, Monster):
        return MonsterCard(_heading(fight, one), _vitals(one), (), block)
    if one.members and one.peak <= FEW:
        return MonsterCard(_heading(fight, one), None, _members(one), block)
    return HordeCard(
        heading=_heading(fight, one),
        count=one.count,
        slain=one.slain,
        removed=one.removed,
        crowd=crowd(roster.shape(one), one.count, one.removed, one.slain, _MOST_TOKENS, 2.8),
        tally=_tally(fight, one) if one.count else None,
        members=_members(one),
        ac=one.ac,
        saves=tuple((ability, one.block.saves[ability]) for ability in ABILITIES),
        notes=_horde_notes(one),
        block=block,
    )


def _heading(fight: Fight, one: Combatant) -> Heading:
    name = quoted(one.name)
    effects = tuple(
        Button(effect.label, f"effect {quoted(effect.name)} on {name} off", name=f"End {effect.label}")
        for effect in one.effects
    )
    buttons = []
    if one.hidden:
        buttons.append(Button("Reveal", f"reveal {name}"))
    if not isinstance(one, Character) and one.removed:
        buttons.append(Button("Return", f"return {name}"))
    if isinstance(one, Horde) and one.parent:
        buttons.append(Button("Merge", f"merge {name}"))
    if isinstance(one, Horde) and one.standing and not one.ally and one.id != fight.focus:
        buttons.append(Button("Focus", f"{name}:", name=f"Focus on {one.name}"))
    acting = one.id == fight.turns.current
    return Heading(verbs.target(one), roster.shape(one), acting, roster.states(fight, one), effects, tuple(buttons))


def _vitals(one: Character | Monster) -> Vitals:
    def figure(keyword: str) -> Figure:
        plain = next(editor.figures_of(one, FIELDS[keyword], "card"))
        return replace(plain, label=f"{plain.label} of {one.name}", hint="–")

    if one.hp is None or one.max_hp is None:
        return Vitals(None, figure("max"), figure("ac"), None)
    return Vitals(figure("hp"), figure("max"), figure("ac"), (one.hp, one.max_hp))


def _character(fight: Fight, one: Character) -> CharacterCard:
    target = verbs.target(one)
    dying = not (one.standing or one.dead or one.stable)
    saves = tuple(Button(label, f"death {target.words} {result}") for label, result in _DEATH_SAVES.items() if dying)
    return CharacterCard(
        heading=_heading(fight, one),
        vitals=_vitals(one),
        death_saves=saves,
        actions=(Chip("Damage", verbs.DAMAGE), Chip("Heal", verbs.HEAL), Chip("Temp HP", verbs.TEMP_HP)),
        spells=tuple(Chip(casting.spell.name, verbs.cast(casting.spell, target)) for casting in one.casts),
        notes=tuple(defence_list(one.defences)),
    )


def _tally(fight: Fight, horde: Horde) -> Tally:
    hp, left = fight.hp_each(horde), fight.to_next_kill(horde)
    if horde.members is None:
        return Tally(left, f"tally {horde.tally:,} of {hp:,} hp", (horde.tally, hp))
    return Tally(left, f"{hp:,} hp each", (hp - left, hp))


def _members(horde: Horde) -> tuple[MemberView, ...]:
    return tuple(
        MemberView(
            target=verbs.member_target(horde, member.number),
            hp=member.hp,
            max_hp=horde.block.hp,
            tags=tuple(effect.label for effect in member.effects),
        )
        for member in (horde.members or ())[:_MEMBERS_SHOWN]
    )


def _horde_notes(horde: Horde) -> tuple[str, ...]:
    notes = []
    with suppress(HordeError):  # it may have no attack
        for attack, times in targeting.routine(horde):
            notes.append(f"{attack.name} {attack.bonus:+} for {attack.average}" + (f" × {times}" if times > 1 else ""))
    traits = (name for name, _ in horde.modifiers() if name in horde.block.traits)
    return (*notes, *defence_list(horde.defences), *traits)
