"""What a monster can do, read from the text of its traits and actions and from nothing else."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.reader import uses
from hordekeeper.bestiary.reader.actions.attacks import count_attacks, imbued, opens_as_attack, read_attack
from hordekeeper.bestiary.reader.actions.multiattack import read_multiattack
from hordekeeper.bestiary.reader.actions.save_actions import read_save_actions
from hordekeeper.bestiary.reader.audit import unused_in
from hordekeeper.bestiary.reader.damage import with_dice_mended
from hordekeeper.bestiary.reader.doubts import doubts_about
from hordekeeper.bestiary.reader.phrases import without_notes
from hordekeeper.bestiary.sections import ACTIONS, BONUS_ACTIONS, LAIR, REACTIONS, TRAITS
from hordekeeper.bestiary.statblock import Attack, Passage, SaveAction, StatBlock
from hordekeeper.rules import effects

_MULTIATTACK = re.compile(r"multi-? ?att?acks?\b", re.IGNORECASE)
_MAGIC_WEAPONS = re.compile(r"attacks (?:are|count as|are considered) magical")
_LIMITED_USES = re.compile(r"\(.*(?:recharge|/ ?day|\brest\b)", re.IGNORECASE)
_BURIED_ATTACK = "its text holds an attack without a line of its own, which is not read"
# The fight finds these by their exact names, however the source cases them.
_KNOWN_TRAITS = {name.lower(): name for name in effects.TRAITS}
# Figures come at the head of a passage. Searching only so far keeps the cost of a huge one down.
_HEAD = 4_000


class _Action(Struct, frozen=True):
    figures: Sequence[Attack | SaveAction]
    unused: tuple[str, ...]
    doubts: Sequence[str]


def with_actions(
    block: StatBlock, passages: Sequence[Passage], doubts: list[str]
) -> tuple[StatBlock, list[tuple[str, ...]]]:
    """The block with its attacks, routine, save actions and traits, and what is unused in each passage."""
    attacks: dict[str, Attack] = {}
    save_actions: list[SaveAction] = []
    traits: dict[str, None] = {}
    unused: dict[Passage, tuple[str, ...]] = {}
    multiattack = None
    other_actions = []
    for passage in passages:
        name = without_notes(passage.name)
        if _is_multiattack(passage):
            multiattack = multiattack or passage
            unused[passage] = unused_in(passage.text, ())
        elif passage.section == TRAITS and not opens_as_attack(passage.text):
            traits[_KNOWN_TRAITS.get(name.lower(), name)] = None
            if count_attacks(passage.text):
                doubts.append(f"{name}: {_BURIED_ATTACK}.")
        else:
            read = _read_action(passage, is_second_of_name=name in attacks)
            for figures in read.figures:
                if isinstance(figures, Attack):
                    attacks.setdefault(figures.name, figures)
                elif figures not in save_actions:
                    save_actions.append(figures)
            unused[passage] = read.unused
            doubts += read.doubts
            if passage.section in (ACTIONS, BONUS_ACTIONS):
                other_actions.append(name)
    armed = list(attacks.values())
    if any(passage.section == TRAITS and _MAGIC_WEAPONS.search(passage.text) for passage in passages):
        armed = [imbued(attack, "magic") for attack in armed]
    if multiattack:
        with doubts_about("Multiattack", doubts) as own:
            others = [name for name in other_actions if name not in attacks]
            routine = read_multiattack(multiattack.text[:_HEAD], armed, own, others)
            block = replace(block, multiattack=routine.attacks, alternatives=routine.alternatives)
            unused[multiattack] += routine.unused
    block = replace(block, attacks=tuple(armed), save_actions=tuple(save_actions), traits=tuple(traits))
    return block, [unused.get(passage, ()) for passage in passages]


def _is_multiattack(passage: Passage) -> bool:
    return passage.section in (TRAITS, ACTIONS) and bool(_MULTIATTACK.match(passage.name))


@lru_cache(maxsize=4096)
def _read_action(passage: Passage, *, is_second_of_name: bool) -> _Action:
    """Cached, as a book arms many of its creatures alike."""
    name, text = without_notes(passage.name), with_dice_mended(passage.text[:_HEAD])
    figures: Sequence[Attack | SaveAction] = ()
    doubts: list[str] = []
    with doubts_about(name, doubts) as own:
        attack = _attack(passage, passage.name if is_second_of_name else name, text, own)
        figures = [attack] if attack else _save_actions(passage, text, own)
        if passage.section in (TRAITS, ACTIONS) and count_attacks(text) > 1:
            own.append(_BURIED_ATTACK)
        if "echarge" in passage.name and not (uses.recharge(passage.name) or uses.per_day(passage.name)):
            own.append("how it recharges could not be read, so that is left to you")
    return _Action(figures, unused_in(text + passage.text[_HEAD:], figures), doubts)


def _attack(passage: Passage, name: str, text: str, doubts: list[str]) -> Attack | None:
    if passage.section in (REACTIONS, LAIR):
        return None
    attack = read_attack(name, text, doubts)
    if attack and (passage.section not in (TRAITS, ACTIONS) or _LIMITED_USES.search(passage.name)):
        return replace(attack, limited=True)
    return attack


def _save_actions(passage: Passage, text: str, doubts: list[str]) -> list[SaveAction]:
    if passage.section in (TRAITS, REACTIONS, LAIR) or opens_as_attack(text):
        return []
    return read_save_actions(passage.name, text, doubts)
