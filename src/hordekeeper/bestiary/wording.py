"""Figures put into stat block wording, which `reader` turns back into the same figures."""

import re

from hordekeeper.bestiary.reader.damage import ADJECTIVES
from hordekeeper.bestiary.reader.phrases import COUNTS
from hordekeeper.bestiary.reader.saves import area_phrase
from hordekeeper.bestiary.sections import ACTIONS, TRAITS
from hordekeeper.bestiary.statblock import Attack, Passage, Rider, SaveAction, StatBlock
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import Defence
from hordekeeper.rules.vocabulary import ABILITIES

_REACHES = {"melee": "Melee", "ranged": "Ranged", "thrown": "Melee or Ranged"}


def passages_from_figures(block: StatBlock) -> tuple[Passage, ...]:
    """Traits and actions for a monster that has no text of its own."""
    others = "".join(f" Instead, it makes {_routine((other,))}." for other in block.alternatives)
    actions = [("Multiattack", f"It makes {_routine(block.multiattack)}.{others}")] if block.multiattack else []
    actions += [(attack.name, attack_text(attack)) for attack in block.attacks]
    for action in block.save_actions:
        actions.append((action.name + recharge_note(action.recharge), save_action_text(action)))
    return (
        *(Passage(TRAITS, trait, "") for trait in block.traits),
        *(Passage(ACTIONS, name, text) for name, text in actions),
    )


def attack_heading(attack: Attack) -> str:
    return f"{_REACHES[attack.reach]} Attack Roll: {attack.bonus:+}"


def attack_text(attack: Attack) -> str:
    text = f"{attack_heading(attack)}. Hit: {damage_text(attack.damage)}."
    return f"{text} {_save(attack.rider)}" if attack.rider else text


def save_action_text(action: SaveAction) -> str:
    return _save(action, f", each creature {area_phrase(action.size)}" if action.size else ", one creature")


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
    counted = (
        f"{COUNTS[count - 1] if count <= len(COUNTS) else count} {name} attack{'s' * (count > 1)}"
        for name, count in routine
    )
    return " and ".join(counted)


def _save(save: Rider | SaveAction, targets: str = "") -> str:
    text = f"{ABILITIES[save.ability]} Saving Throw: DC {save.dc}{targets}."
    costs = [damage_text(save.damage)] if save.damage else []
    costs += [f"the {save.condition} condition"] if save.condition else []
    if costs:
        text += f" Failure: {' and '.join(costs)}."
    return f"{text} Success: Half damage." if save.half else text
