"""What the cards share: a heading, hit points, counted uses, and the members of a group."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.fields import FIELDS
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.plurals import singular
from hordekeeper.language.text import quoted
from hordekeeper.rules.vocabulary import Edition
from hordekeeper.web.gm import editor, roster, verbs
from hordekeeper.web.parts.controls import Button, Figure, Target

_MEMBERS_SHOWN = 24
_MOST_PIPS = 5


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


class Counter(Struct, frozen=True):
    spend: Button
    left: str
    regain: Button | None


class MemberView(Struct, frozen=True):
    target: Target
    kind: str
    hp: int
    max_hp: int
    tags: tuple[str, ...]


def heading(fight: Fight, one: Combatant) -> Heading:
    target = verbs.target(one)
    return Heading(
        target=target,
        shape=roster.shape(one),
        acting=one.id == fight.turns.current,
        states=roster.states(fight, one),
        effects=effect_buttons(one.effects, target),
        buttons=tuple(_buttons(fight, one)),
    )


def effect_buttons(effects: tuple[Effect, ...], bearer: Target) -> tuple[Button, ...]:
    return tuple(
        Button(effect.label, f"effect {quoted(effect.name)} on {bearer.words} off", name=f"End {effect.label}")
        for effect in effects
    )


def _buttons(fight: Fight, one: Combatant) -> Iterator[Button]:
    name = quoted(one.name)
    if one.hidden:
        yield Button("Reveal", f"reveal {name}")
    if not isinstance(one, Character) and one.removed:
        yield Button("Return", f"return {name}")
    if isinstance(one, Horde) and one.parent:
        yield Button("Merge", f"merge {name}")
    if isinstance(one, Horde) and one.standing and not one.ally and one.id != fight.focus:
        yield Button("Focus", f"{name}:", name=f"Focus on {one.name}")


def vitals(one: Character | Monster) -> Vitals:
    def figure(keyword: str) -> Figure:
        plain = next(editor.figures_of(one, FIELDS[keyword], "card"))
        return replace(plain, label=f"{plain.label} of {one.name}", hint="–")

    if one.hp is None or one.max_hp is None:
        return Vitals(None, figure("max"), figure("ac"), None)
    return Vitals(figure("hp"), figure("max"), figure("ac"), (one.hp, one.max_hp))


def counters(one: Combatant, user: Target, edition: Edition) -> tuple[Counter, ...]:
    return tuple(_counter(limit, uses.left(one, limit), user) for limit in uses.limits(one, edition).values())


def _counter(limit: uses.UseLimit, left: int, user: Target) -> Counter:
    command = f"uses {user.words} {quoted(limit.name)}"
    spend = Button(limit.name, f"{command} {left - 1}", f"Spend {limit.name}, {left} left", disabled=not left)
    regain = Button("+", f"{command} {left + 1}", f"Regain {limit.name}") if left < limit.most else None
    pips = "●" * left + "○" * (limit.most - left)
    return Counter(spend, pips if limit.most <= _MOST_PIPS else f"{left}/{limit.most}", regain)


def members(horde: Horde) -> tuple[MemberView, ...]:
    return tuple(
        MemberView(
            target=verbs.member_target(horde, member.number),
            kind=singular(horde.name),
            hp=member.hp,
            max_hp=horde.block.hp,
            tags=tuple(effect.label for effect in member.effects),
        )
        for member in (horde.members or ())[:_MEMBERS_SHOWN]
    )
