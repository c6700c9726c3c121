"""Figures put into stat block wording, which `reader` turns back into the same figures."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from hordekeeper.bestiary import reminders
from hordekeeper.bestiary.reader.damage import ADJECTIVES
from hordekeeper.bestiary.reader.phrases import COUNTS, area_phrase
from hordekeeper.bestiary.statblock import Attack, Feature, Passage, Rider, SaveAction, Spellcasting, StatBlock
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import Defence
from hordekeeper.rules.vocabulary import ABILITIES

_REACHES = {"melee": "Melee", "ranged": "Ranged", "thrown": "Melee or Ranged"}


def passages_from_figures(block: StatBlock) -> tuple[Passage, ...]:
    """Traits and actions for a monster that has no text of its own."""
    return tuple(_passages(block))


def spells_out_figures(passages: Iterable[Passage], block: StatBlock) -> bool:
    """Whether the passages say just what the figures do. Most differ at once, so no more are worded than needed."""
    return all(given == worded for given, worded in zip_longest(passages, _passages(block)))


def _passages(block: StatBlock) -> Iterator[Passage]:
    features = reminders.features_of(block)
    for (section, name), run in groupby(features, lambda feature: (feature.section, feature.group or feature.name)):
        first, *others = run
        text = _feature_text(block, first)
        if first.group:
            options = (f"{option.name}. {_feature_text(block, option)}" for option in (first, *others))
            text = "\n".join(["It uses one of these.", *options])
        yield Passage(f"{section.title()}s", name + _notes(first), text)


def attack_heading(attack: Attack) -> str:
    return f"{_REACHES[attack.reach]} Attack Roll: {attack.bonus:+}"


def attack_text(attack: Attack) -> str:
    aim = (attack_heading(attack), attack.distance, "limited use" if attack.limited else "")
    heading = ", ".join(filter(None, aim))
    extras = [f"plus {damage_text(each.damage)} {_proviso(each.needs)}" for each in attack.extras if not each.source]
    sentences = [f"{heading.removesuffix('.')}.", f"Hit: {', '.join([damage_text(attack.damage), *extras])}."]
    if attack.condition:
        sentences.append(f"The target has the {attack.condition} condition{reminders.duration(attack.until)}.")
    if (rider := attack.rider) and not rider.source:
        if rider.needs:
            sentences.append(f"{_proviso(rider.needs).capitalize()}, it has the following effect.")
        sentences.append(_save(rider))
    return " ".join(sentences)


def save_action_text(action: SaveAction) -> str:
    if action.size:
        targets = "each creature " + (f"in a {action.distance}" if action.distance else area_phrase(action.size))
    else:
        count = "one creature" if action.targets == 1 else f"up to {_counted(action.targets, 'creature')}"
        targets = f"{count} {action.distance}".rstrip(" .")
    return " ".join([_save(action, f", {targets}"), *(f"It spares {kind} targets." for kind in action.spares_types)])


def damage_text(damage: Damage) -> str:
    """Dice without their average, so that each figure stands once and an edit cannot contradict it."""
    adjectives = [ADJECTIVES[quality] for quality in damage.qualities]
    parts = (
        [re.sub(r"(?<=[0-9])([+-])", r" \1 ", str(part.dice)), *adjectives, part.type, "damage"]
        for part in damage.parts
    )
    return " plus ".join(" ".join(filter(None, words)) for words in parts) or "no damage"


def defences_text(defences: tuple[Defence, ...]) -> str:
    return "; ".join(map(_defence, defences))


def recharge_note(lowest: int | None) -> str:
    return "" if not lowest else " (Recharge 6)" if lowest == 6 else f" (Recharge {lowest}-6)"


def _defence(defence: Defence) -> str:
    text = ", ".join(defence.types)
    if not defence.only and not defence.unless:
        return text
    only = " or ".join(ADJECTIVES[quality] for quality in defence.only)
    nonmagical = "magic" in defence.unless and not only
    unless = " or ".join(ADJECTIVES[each] for each in defence.unless if each != "magic" or not nonmagical)
    words = [text, "from", "nonmagical" if nonmagical else only, "attacks", unless and f"that aren't {unless}"]
    return " ".join(filter(None, words))


def _routine(routine: tuple[tuple[str, int], ...]) -> str:
    return " and ".join(_counted(count, f"{name} attack") for name, count in routine)


def _counted(count: int, noun: str) -> str:
    number = COUNTS[count - 1] if count <= len(COUNTS) else count
    return f"{number} {noun}" if count == 1 else f"{number} {noun}s"


def _proviso(needs: str) -> str:
    return "if the attack roll had advantage" if needs == "advantage" else f'if marked "{needs}"'


def _save(save: Rider | SaveAction, targets: str = "") -> str:
    text = f"{ABILITIES[save.ability]} Saving Throw: DC {save.dc}{targets}."
    costs = [damage_text(save.damage)] if save.damage else []
    costs += [f"the {save.condition} condition{reminders.duration(save.until, save.rounds)}"] if save.condition else []
    if costs:
        text += f" Failure: {' and '.join(costs)}."
    if save.save_ends:
        text += " It repeats the save at the end of each of its turns."
    return f"{text} Success: Half damage." if save.half else text


def _notes(feature: Feature) -> str:
    notes = recharge_note(feature.recharge)
    if feature.per_day:
        notes += f" ({feature.per_day}/Day)"
    if feature.once_a_round:
        notes += " (1/Round)"
    if feature.situational:
        notes += " (Situational)"
    return notes if feature.cost == 1 else f"{notes} (Costs {feature.cost} Actions)"


def _feature_text(block: StatBlock, feature: Feature) -> str:
    text = _figures_text(block, feature)
    if not feature.reminder and not feature.moment:
        return text
    label = f"Reminder ({feature.moment})" if feature.moment else "Reminder"
    return f"{text} {label}: {feature.reminder}".strip()


def _figures_text(block: StatBlock, feature: Feature) -> str:
    if block.spellcasting and reminders.spells_cast_by(block, feature):
        return _casting_text(block, block.spellcasting, feature)
    figures = reminders.figures_named(block, feature.does or feature.name)
    if feature.does:
        return f"It uses {feature.does}." if figures else f"It casts {feature.does}."
    if figures:
        # A legendary action may share an action's name. The figures stand with the first.
        earlier = next(each for each in reminders.features_of(block) if each.name == feature.name)
        if earlier.section not in ("trait", feature.section):
            return f"It uses {feature.name}."
        return attack_text(figures) if isinstance(figures, Attack) else save_action_text(figures)
    if feature.name == reminders.MULTIATTACK and block.multiattack:
        others = "".join(f" Instead, it makes {_routine((other,))}." for other in block.alternatives)
        return f"It makes {_routine(block.multiattack)}.{others}"
    return reminders.trait_line(block, feature.name)


def _casting_text(block: StatBlock, casting: Spellcasting, feature: Feature) -> str:
    figures = [] if casting.dc is None else [f"spell save DC {casting.dc}"]
    figures += [] if casting.attack is None else [f"{casting.attack:+} to hit with spell attacks"]
    note = f" ({', '.join([*figures, f'spellcasting modifier {casting.modifier:+}'])})"
    if reminders.lists_spells(feature.name):
        caster = f"a level {casting.level} spellcaster" if casting.level else "a spellcaster"
        lists = reminders.spell_lists(casting)
        lines = (f"{label}: {', '.join(map(reminders.spell_name, spells))}" for label, spells in lists)
        return "\n".join([f"It is {caster}{note}.", *lines])
    # The figures stand once, with the first of its spells.
    spells = reminders.spells_cast_by(block, feature)
    names = reminders.either(map(reminders.spell_name, spells))
    return f"It casts {names}{note if spells[0] == casting.spells[0] else ''}."
