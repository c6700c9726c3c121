"""A stat block laid out for showing. The terminal, the browser and the sheet all draw from this."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from hordekeeper.bestiary import reminders
from hordekeeper.bestiary.reminders import SpellList
from hordekeeper.bestiary.statblock import SECTIONS, Attack, Feature, Passage, SaveAction, StatBlock
from hordekeeper.bestiary.xp import XP
from hordekeeper.rules.vocabulary import ABILITIES

Kind = Literal["attack", "save", "spell", "spellcasting", "multiattack", "reminder"]

_NOTES = re.compile(r"[ .:]*[(\[]")
SHORT_NOTE = "This is the short stat block, from an earlier release. Add or import the monster again for the whole one."


class AbilityRow(NamedTuple):
    name: str
    score: int | None
    save: int


class Entry(Struct, frozen=True):
    feature: Feature
    kind: Kind
    uses: str
    """`Recharge 5-6`, `3/day`, `1/round`, `Costs 2`, or nothing."""
    text: str
    """An imported monster's may hold line breaks."""
    does: tuple[str, ...] = ()
    """The attack or save action that it uses, or the spells that it can cast."""
    spell_lists: tuple[SpellList, ...] = ()
    """Of Spellcasting, unless `text` is the monster's own and so holds them already."""

    @property
    def name(self) -> str:
        return self.feature.name


class Group(NamedTuple):
    title: str
    entries: tuple[Entry, ...]


class Layout(Struct, frozen=True):
    name: str
    subtitle: str
    """`Large giant`"""
    figures: tuple[tuple[str, str], ...]
    """Labels and values that stand above the abilities: AC, HP, Speed, Initiative."""
    abilities: tuple[AbilityRow, ...]
    details: tuple[tuple[str, str], ...]
    """Labels and values that stand below them, from Skills to CR."""
    sections: tuple[Group, ...]
    note: str = ""

    def lines(self) -> Iterator[str]:
        """As plain text, with entries indented."""
        yield ", ".join(filter(None, (self.name, self.subtitle.lower())))
        yield "   ".join(f"{label} {value}" for label, value in self.figures)
        if all(row.score for row in self.abilities):
            yield "   ".join(f"{row.name} {row.score}" for row in self.abilities)
        yield "Saves: " + ", ".join(f"{row.name} {row.save:+}" for row in self.abilities)
        yield from (f"{label}: {value}" for label, value in self.details)
        for title, entries in self.sections:
            yield title
            for entry in entries:
                first, *rest = entry.text.split("\n")
                heading = f"{entry.name} ({entry.uses})" if entry.uses else entry.name
                yield f"  {heading}. {first}".rstrip()
                yield from (f"    {line}" for line in rest)
                for label, spells in entry.spell_lists:
                    yield f"    {label}: {', '.join(map(reminders.spell_name, spells))}"
        if self.note:
            yield self.note


def lay_out(block: StatBlock) -> Layout:
    scores = structs.astuple(block.scores) if block.scores else (None,) * len(ABILITIES)
    figures = {
        "AC": "" if block.ac is None else str(block.ac),
        "HP": str(block.hp),
        "Speed": block.speed,
        "Initiative": f"{block.initiative:+}",
    }
    return Layout(
        name=block.name,
        subtitle=" ".join(filter(None, (block.size, block.type))).capitalize(),
        figures=_filled(figures),
        abilities=tuple(
            AbilityRow(ability.title(), score, block.saves[ability])
            for ability, score in zip(ABILITIES, scores, strict=True)
        ),
        details=_filled(_details(block)),
        sections=tuple(_sections(block)),
        note=SHORT_NOTE if block.is_short else "",
    )


def describe(block: StatBlock, feature: Feature) -> str:
    """All that a feature does: an imported monster's own text, or else its figures and its reminder."""
    return _own_text(block, feature) or " ".join(filter(None, (_figures_line(block, feature), feature.reminder)))


def entry_of(block: StatBlock, feature: Feature) -> Entry:
    kind, does = _what_it_does(block, feature)
    lists: tuple[SpellList, ...] = ()
    if kind == "spellcasting" and block.spellcasting and not block.passages:
        lists = reminders.spell_lists(block.spellcasting)
    return Entry(feature, kind, _uses(feature), describe(block, feature), does, lists)


def _filled(figures: dict[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple((label, value) for label, value in figures.items() if value)


def _details(block: StatBlock) -> dict[str, str]:
    from hordekeeper.bestiary.wording import defences_text  # it loads the reader, which a turn's reminders do not need

    return {
        "Skills": block.skills,
        "Vulnerabilities": defences_text(block.defences.vulnerable),
        "Resistances": defences_text(block.defences.resistant),
        "Immunities": defences_text(block.defences.immune),
        "Damage reduction": str(block.defences.reduce or ""),
        "Condition immunities": ", ".join(block.condition_immunities),
        "Senses": block.senses,
        "CR": f"{block.cr} ({XP[block.cr]:,} XP)" if block.cr in XP else "",
    }


def _sections(block: StatBlock) -> Iterator[Group]:
    features = reminders.features_of(block)
    if block.passages and not block.features:
        features = tuple(_feature_of(block, passage) for passage in block.passages)
    for section in SECTIONS:
        title = f"{section.capitalize()}s"
        entries = tuple(entry_of(block, feature) for feature in features if feature.section == section)
        if section == "legendary action" and block.legendary_actions:
            yield Group(f"{title} ({block.legendary_actions} a round)", entries)
        elif entries:
            yield Group(title, entries)


def _what_it_does(block: StatBlock, feature: Feature) -> tuple[Kind, tuple[str, ...]]:
    if feature.name == reminders.MULTIATTACK and block.multiattack:
        return "multiattack", ()
    if figures := reminders.figures_named(block, feature.does or feature.name):
        return "attack" if isinstance(figures, Attack) else "save", (figures.name,)
    if spells := tuple(spell.name for spell in reminders.spells_cast_by(block, feature)):
        return "spellcasting" if reminders.lists_spells(feature.name) else "spell", spells
    return ("spell", (feature.does,)) if feature.does else ("reminder", ())


def _figures_line(block: StatBlock, feature: Feature) -> str:
    kind, does = _what_it_does(block, feature)
    figures = reminders.figures_named(block, feature.does or feature.name)
    lead_in = f"{feature.does}, " if feature.does else ""
    if kind == "multiattack":
        return reminders.multiattack_line(block)
    if kind == "spellcasting" and block.spellcasting:
        return reminders.spellcasting_line(block.spellcasting)
    if kind == "spell" and block.spellcasting:
        return reminders.cast_line(block.spellcasting, does)
    if isinstance(figures, Attack):
        return lead_in + reminders.attack_line(figures)
    if isinstance(figures, SaveAction):
        return lead_in + reminders.save_action_line(figures)
    return reminders.trait_line(block, feature.name)


def _uses(feature: Feature) -> str:
    notes = []
    if feature.recharge:
        notes.append("Recharge 6" if feature.recharge == 6 else f"Recharge {feature.recharge}-6")
    if feature.per_day:
        notes.append(f"{feature.per_day}/day")
    if feature.once_a_round:
        notes.append("1/round")
    if notes and feature.group:
        notes.append("shared")
    if feature.cost != 1:
        notes.append(f"Costs {feature.cost}")
    return ", ".join(notes)


def _feature_of(block: StatBlock, passage: Passage) -> Feature:
    """Release 1.0.0 kept an imported monster's text, but read no features from it."""
    figures = reminders.figures_named(block, _NOTES.split(passage.name)[0])
    does = figures.name if figures and figures.name != passage.name else None
    return Feature(passage.name, passage.feature_section, does=does)


def _own_text(block: StatBlock, feature: Feature) -> str:
    name = feature.group or feature.name
    passages = [passage for passage in block.passages if passage.feature_section == feature.section]
    exact = [passage for passage in passages if passage.name == name]
    with_notes = [passage for passage in passages if _NOTES.split(passage.name)[0] == name]
    text = next((passage.text for passage in (*exact, *with_notes)), "")
    return _option_text(block, feature, text) if feature.group else text


def _option_text(block: StatBlock, option: Feature, text: str) -> str:
    """An option has the lines from its own to the next option's, and the first also has those before it."""
    names = [feature.name for feature in block.features if feature.group == option.group]
    owner, lines = names[0], []
    for line in text.split("\n"):
        owner = next((name for name in names if line.lstrip("0123456789.: ").startswith(name)), owner)
        if owner == option.name:
            lines.append(line)
    return "\n".join(lines)
