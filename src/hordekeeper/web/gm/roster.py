"""The list: one row for everyone, in turn order."""

from collections.abc import Iterator

from msgspec import Struct

from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.wording.words import present
from hordekeeper.web.gm import verbs
from hordekeeper.web.parts.controls import Target, Verb
from hordekeeper.web.parts.tokens import shape_of


class Row(Struct, frozen=True):
    target: Target
    shape: str
    figure: str
    """A horde's count, or hit points."""
    out_of: str
    bar: tuple[int, int] | None
    ac: int | None
    tags: tuple[str, ...]
    acting: bool
    in_focus: bool
    down: bool
    dying: bool
    attack: Verb | None


def rows(fight: Fight) -> Iterator[Row]:
    several = sum(horde.standing and not horde.ally for horde in fight.hordes) > 1
    for who in fight.turns.order:
        for one in filter(has_arrived, fight.with_detachments(who)):
            figure, out_of, bar = _figures(one)
            yield Row(
                target=verbs.target(one),
                shape=shape(one),
                figure=figure,
                out_of=out_of,
                bar=bar,
                ac=one.ac,
                tags=(*states(fight, one), *(effect.label for effect in one.effects)),
                acting=one.id == fight.turns.current,
                in_focus=several and one.id == fight.focus,
                down=not one.standing,
                dying=is_dying(one),
                attack=verbs.attack(verbs.target(one)) if can_attack(one) else None,
            )


def has_arrived(one: Combatant) -> bool:
    """A horde that only a wave will bring has no row yet."""
    return not isinstance(one, Horde) or one.peak > 0


def is_dying(one: Combatant) -> bool:
    return isinstance(one, Character) and not (one.standing or one.dead or one.stable)


def can_attack(one: Combatant) -> bool:
    return not isinstance(one, Character) and one.standing and not one.bystander and bool(one.block.attacks)


def shape(one: Combatant) -> str:
    return "hero" if isinstance(one, Character) else shape_of(one.block.type, ally=one.ally, bystander=one.bystander)


def states(fight: Fight, one: Combatant) -> tuple[str, ...]:
    """What is so of a combatant, besides its effects."""
    temp_hp = 0 if isinstance(one, Horde) else one.temp_hp
    return present(
        not one.standing and _why_down(one),
        temp_hp and f"+{temp_hp:,} temp",
        one.hidden and "hidden",
        one.id in fight.front and "front",
    )


def _why_down(one: Combatant) -> str:
    if isinstance(one, Horde):
        return "out of play" if one.removed else "slain"
    if not isinstance(one, Character):
        return "out of play" if one.hp else "slain"
    if one.dead:
        return "dead"
    return "stable" if one.stable else f"dying {'✓' * one.death_successes}{'✕' * one.death_failures}".rstrip()


def _figures(one: Combatant) -> tuple[str, str, tuple[int, int] | None]:
    if isinstance(one, Horde):
        if one.members:  # individuals are wounded long before they fall
            return f"×{one.count:,}", "", (sum(member.hp for member in one.members), one.peak * one.block.hp)
        return f"×{one.count:,}", "", (one.count, one.peak)
    if one.hp is None or one.max_hp is None:
        return "", "", None
    return f"{one.hp:,}", f"/{one.max_hp:,}", (one.hp, one.max_hp)
