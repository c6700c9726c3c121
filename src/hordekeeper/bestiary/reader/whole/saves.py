"""The saves of traits and reactions, and the limits of every effect: how long it lasts, and whom it spares."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from hordekeeper.bestiary import reminders
from hordekeeper.bestiary.reader.actions.save_actions import read_save_actions
from hordekeeper.bestiary.reader.actions.saves import before_save
from hordekeeper.bestiary.reader.durations import read_rounds, read_until
from hordekeeper.bestiary.reader.phrases import any_of, holds_any, without_notes
from hordekeeper.bestiary.statblock import Attack, Passage, Rider, SaveAction, StatBlock
from hordekeeper.errors import HordeError
from hordekeeper.rules.vocabulary import CREATURE_TYPES

_Save = TypeVar("_Save", Rider, SaveAction)

_TYPE = any_of(CREATURE_TYPES)
_SPARED = re.compile(
    rf"\b(?:non-?|(?:isn't|is not|aren't|are not|other than) (?:an? )?|it spares )"
    rf"({_TYPE}s?(?:(?:/|,? n?or |, )(?:an? )?{_TYPE}s?)*)\b"
)


def triggered_saves(block: StatBlock, passages: Sequence[Passage]) -> tuple[SaveAction, ...]:
    """Those of traits and reactions, such as Stench, where a failure deals damage or gives a condition."""
    found: dict[str, SaveAction] = {}
    for passage in passages:
        if "DC" not in passage.text or passage.feature_section not in ("trait", "reaction"):
            continue
        name = without_notes(passage.name)
        if reminders.lists_spells(name):
            continue
        if reminders.figures_named(block, name) or reminders.trait_line(block, name) or "then hits" in passage.text:
            continue
        try:
            saves = read_save_actions(passage.name, passage.text, [])
        except HordeError:
            continue  # its text is still shown
        found |= {save.name: save for save in saves if save.name == name and (save.damage or save.condition)}
    return tuple(found.values())


def with_limits(block: StatBlock, texts: Mapping[str, str]) -> StatBlock:
    """`texts` has the text of each feature, by name."""
    attacks = tuple(_attack(attack, texts) for attack in block.attacks)
    save_actions = tuple(_save_action(action, texts.get(action.name, "").lower()) for action in block.save_actions)
    return replace(block, attacks=attacks, save_actions=save_actions)


def _attack(attack: Attack, texts: Mapping[str, str]) -> Attack:
    if attack.condition:
        text = before_save(texts.get(attack.name, "")).lower()
        attack = replace(attack, until=read_until(_from(attack.condition, text)))
    if attack.rider:
        text = texts.get(attack.rider.source or attack.name, "").lower()
        attack = replace(attack, rider=_timed(attack.rider, text))
    return attack


def _save_action(action: SaveAction, text: str) -> SaveAction:
    lists = _SPARED.findall(text) if holds_any(text, ("non", "n't ", " not ", "other than", "spares")) else []
    spared = re.findall(_TYPE, " ".join(lists))
    if "each living creature" in text:
        spared.append("undead")
    return replace(_timed(action, text), spares_types=tuple(dict.fromkeys(spared)))


def _timed(save: _Save, text: str) -> _Save:
    if not save.condition:
        return save
    # In "7 cold and restrained for 1 minute (DC 12 Con half)" the condition comes before the save.
    aim = before_save(text)
    comes_first = aim.endswith("(") and save.condition in aim
    rest = _from(save.condition, text if comes_first else text.removeprefix(aim))
    if until := read_until(rest):
        return replace(save, until=until)
    return replace(save, rounds=read_rounds(rest))


def _from(condition: str, text: str) -> str:
    """The words that may say how long it lasts. In "prone and slowed until…" the time is not that of being prone."""
    rest = text.partition(condition)[2]
    return rest.partition(" and ")[0] if condition == "prone" else rest
