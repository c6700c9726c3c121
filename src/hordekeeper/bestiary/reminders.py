"""What a feature does, in a line that is quick to read at the table, worded from the stat block's figures."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from hordekeeper.bestiary.statblock import (
    Attack,
    ExtraDamage,
    Feature,
    KnownSpell,
    Regeneration,
    Rider,
    SaveAction,
    Spellcasting,
    StatBlock,
    Until,
)
from hordekeeper.rules.damage import Damage, Part

MULTIATTACK = "Multiattack"
ROUNDS_A_MINUTE = 10
_STANDING_CONDITIONS = {"advantage": "with advantage", "ally": "with an ally next to the target"}


class SpellList(NamedTuple):
    label: str
    """`At will`, `2/day each`, `Level 3 (2 slots)`"""
    spells: tuple[KnownSpell, ...]


def features_of(block: StatBlock) -> tuple[Feature, ...]:
    """A short stat block, or one typed at the table, has none of its own, so its figures name them."""
    if block.features:
        return block.features
    actions = [MULTIATTACK] if block.multiattack else []
    actions += [attack.name for attack in block.attacks]
    return (
        *(Feature(trait) for trait in block.traits),
        *(Feature(action, "action") for action in actions),
        *(Feature(action.name, "action", recharge=action.recharge) for action in block.save_actions),
    )


def figures_named(block: StatBlock, name: str) -> Attack | SaveAction | None:
    figures: tuple[Attack | SaveAction, ...] = (*block.attacks, *block.save_actions)
    for each in figures:
        if each.name == name:
            return each
    return None


def lists_spells(name: str) -> bool:
    """Whether a feature of this name holds the monster's spell list."""
    return name.lower().removeprefix("innate ").removeprefix("shared ") in ("spellcasting", "spells", "pact magic")


def attack_line(attack: Attack) -> str:
    aim = ", ".join(filter(None, (f"{attack.bonus:+} to hit", attack.distance)))
    effects = [_amount(attack.damage)] if attack.damage.parts else []
    effects += [attack.condition + duration(attack.until)] if attack.condition else []
    clauses = [", and ".join(effects) or "no damage"]
    clauses += [f"{_needs(each.needs)}, {_amount(each.damage)} more" for each in attack.extras if not each.source]
    if (rider := attack.rider) and not rider.source:
        clauses.append(f"{_needs(rider.needs)}, {_save(rider)}" if rider.needs else _save(rider))
    return f"{aim}: {'; '.join(clauses)}."


def save_action_line(action: SaveAction) -> str:
    if action.size:
        reach = action.distance or f"{action.size} area".replace("line area", "line")
    else:
        reach = f"{_counted(action.targets, 'creature')} {action.distance}".strip()
    if action.spares_types:
        reach += f", sparing any {' or '.join(action.spares_types)}"
    return f"{reach[0].upper()}{reach[1:]}: {_save(action)}."


def multiattack_line(block: StatBlock) -> str:
    """`Bite + Claw x2, or Longbow x2.`"""
    routines = (block.multiattack, *((other,) for other in block.alternatives))
    options = (" + ".join(f"{name} x{count}" if count > 1 else name for name, count in each) for each in routines)
    return f"{', or '.join(options)}."


def trait_line(block: StatBlock, name: str) -> str:
    """What the figures say of a trait. `reader.whole` reads this wording back."""
    if name.lower() == "regeneration" and block.regeneration:
        return _regeneration(block.regeneration)
    extras = {attack.name: extra for attack in block.attacks for extra in attack.extras if extra.source == name}
    riders = {attack.name: attack.rider for attack in block.attacks if attack.rider and attack.rider.source == name}
    if not extras and not riders:
        return ""
    extra = next(iter(extras.values()), None)
    if extra and len({each.damage.parts for each in extras.values()}) > 1:
        # It has each weapon's own type, so the line names none.
        extra = replace(extra, damage=Damage(tuple(Part(part.dice) for part in extra.damage.parts)))
    return _addition(list(extras | riders), extra, next(iter(riders.values()), None))


def spells_cast_by(block: StatBlock, feature: Feature) -> tuple[KnownSpell, ...]:
    source = "" if lists_spells(feature.name) else feature.name
    known = block.spellcasting.spells if block.spellcasting else ()
    return tuple(spell for spell in known if spell.source == source)


def spell_lists(casting: Spellcasting) -> tuple[SpellList, ...]:
    def label(spell: KnownSpell) -> str:
        if spell.slot:
            return f"Level {spell.slot} ({_counted(casting.slots[spell.slot - 1], 'slot')})"
        return f"{spell.per_day}/day each" if spell.per_day else "At will"

    listed = (spell for spell in casting.spells if not spell.source)
    return tuple(SpellList(heading, tuple(spells)) for heading, spells in groupby(listed, label))


def spell_name(spell: KnownSpell) -> str:
    return f"{spell.name} (level {spell.level})" if spell.level else spell.name


def spellcasting_line(casting: Spellcasting) -> str:
    if casting.dc is None or casting.attack is None:
        return ""
    return f"DC {casting.dc}, {casting.attack:+} to hit."


def cast_line(casting: Spellcasting, names: tuple[str, ...]) -> str:
    """The DC stands here only if the monster has no Spellcasting to give it."""
    spells = either(spell_name(spell) for spell in casting.spells if spell.name in names)
    has_list = any(not spell.source for spell in casting.spells)
    return f"Casts {spells}." if has_list or casting.dc is None else f"Casts {spells} (DC {casting.dc})."


def duration(until: Until | None, rounds: int | None = None) -> str:
    """What follows the name of a condition, if anything."""
    if until:
        whose, _, point = until.split()
        return f" until the {point} of the {'monster' if whose == 'own' else 'target'}'s next turn"
    if not rounds:
        return ""
    minutes, odd_rounds = divmod(rounds, ROUNDS_A_MINUTE)
    return f" for {_counted(rounds, 'round') if odd_rounds else _counted(minutes, 'minute')}"


def either(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} or {last}" if first else last


def _regeneration(regeneration: Regeneration) -> str:
    line = f"Regains {regeneration.amount} at the start of its turn"
    if regeneration.stopped_by:
        line += f", unless it took {either(regeneration.stopped_by)}"
    return f"{line}. Dies only if that fails at 0 hit points." if regeneration.from_zero else f"{line}."


def _addition(attacks: list[str], extra: ExtraDamage | None, rider: Rider | None) -> str:
    needs, effects = "", []
    if extra:
        needs = _needs(extra.needs) + (", once a turn" if extra.once_a_turn else "")
        effects.append(f"deals an extra {Damage(extra.damage.parts)} damage")
    if rider:
        needs = needs or _needs(rider.needs or "")
        effects.append(f"calls for a {_save(rider)}")
    return f"{needs[0].upper()}{needs[1:]}, a hit with {either(attacks)} {', and '.join(effects)}."


def _needs(needs: str) -> str:
    return _STANDING_CONDITIONS.get(needs, f'on the word "{needs}"')


def _save(save: Rider | SaveAction) -> str:
    costs = [_amount(save.damage)] if save.damage else []
    costs += [save.condition + duration(save.until, save.rounds)] if save.condition else []
    line = f"DC {save.dc} {save.ability.title()} save"
    if costs:
        line += f" or {' and '.join(costs)}"
    if save.half:
        line += ", half damage on a success"
    return f"{line} (save ends)" if save.save_ends else line


def _amount(damage: Damage) -> str:
    """`7 (1d8+3) slashing + 1 fire`"""
    parts = []
    for part in damage.parts:
        amount = f"{part.dice.average} ({part.dice})" if part.dice.pools else str(part.dice)
        parts.append(f"{amount} {part.type or 'damage'}")
    return " + ".join(parts)


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
