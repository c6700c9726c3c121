"""A candidate as the review draws it: a row, and a stat block with its doubts in place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hordekeeper.bestiary import reminders
from hordekeeper.bestiary.layout import AbilityRow, Entry, lay_out
from hordekeeper.bestiary.statblock import Attack, StatBlock
from hordekeeper.store.monsters import Verdict
from hordekeeper.web.review.candidates import Candidate, Edit
from hordekeeper.web.review.listing import summary

# A doubt opens with a label of the text that she edits, which the layout shortens.
_SUBJECTS = {
    "AC": "Armor Class",
    "HP": "Hit Points",
    "CR": "Challenge",
    "Vulnerabilities": "Damage Vulnerabilities",
    "Resistances": "Damage Resistances",
    "Immunities": "Damage Immunities",
    "Condition immunities": "Condition Immunities",
}


class Figure(NamedTuple):
    label: str
    value: str
    doubts: list[str]


class Piece(NamedTuple):
    text: str
    is_unused: bool


class Action(NamedTuple):
    heading: str
    pieces: list[Piece]
    read_as: str
    """The figures that the fight will use, where the text is the monster's own."""
    unused: str
    doubts: list[str]


class Card(NamedTuple):
    subtitle: str
    doubts: list[str]
    """Those that belong to no part that is shown."""
    figures: list[Figure]
    abilities: tuple[AbilityRow, ...]
    details: list[Figure]
    sections: list[tuple[str, list[Action]]]


class Row(NamedTuple):
    edit: Edit
    name: str
    figures: str
    problem: str
    """The gravest thing to know of it, in a line."""
    objections: tuple[str, ...]
    may_insist: bool
    clashes: bool
    is_held_already: bool
    card: Card | None
    """None until its row is opened."""


def row_of(candidate: Candidate, verdict: Verdict | None, *, with_card: bool) -> Row:
    block, clashes = candidate.block, verdict == "clash"
    problems = [*candidate.objections, *(["You have another of this name."] if clashes else []), *candidate.doubts]
    more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
    return Row(
        candidate.edit,
        name=block.name if block else "Not readable",
        figures=summary(block) if block else "",
        problem=problems[0] + more if problems else "",
        objections=candidate.objections,
        may_insist=bool(block and candidate.objections),
        clashes=clashes,
        is_held_already=verdict == "unchanged" and not candidate.edit.was,
        card=_card(block, candidate.doubts) if block and with_card else None,
    )


def _card(block: StatBlock, doubts: tuple[str, ...]) -> Card:
    layout, unplaced = lay_out(block), list(doubts)
    figures = [Figure(label, value, _take(unplaced, label)) for label, value in layout.figures]
    details = [Figure(label, value, _take(unplaced, label)) for label, value in layout.details]
    sections = [(title, [_action(block, entry, unplaced) for entry in entries]) for title, entries in layout.sections]
    return Card(layout.subtitle, unplaced, figures, layout.abilities, details, sections)


def _take(doubts: list[str], label: str) -> list[str]:
    """Take the doubts about one part out of the list, as sentences that need no subject."""
    opening = f"{_SUBJECTS.get(label, label)}: "
    own = [doubt for doubt in doubts if doubt.startswith(opening)]
    doubts[:] = [doubt for doubt in doubts if doubt not in own]
    sentences = (doubt.removeprefix(opening) for doubt in own)
    return [sentence[0].upper() + sentence[1:] for sentence in sentences]


def _action(block: StatBlock, entry: Entry, unplaced: list[str]) -> Action:
    from hordekeeper.bestiary.reader.phrases import without_notes

    name = entry.feature.group or entry.name
    passages = (each for each in block.passages if each.feature_section == entry.feature.section)
    marked = next((each.unused for each in passages if name in (each.name, without_notes(each.name))), ())
    unused = [words for words in marked if not entry.feature.group or words in entry.text]
    lists = (f"{label}: {', '.join(map(reminders.spell_name, spells))}" for label, spells in entry.spell_lists)
    return Action(
        f"{entry.name} ({entry.uses})" if entry.uses else entry.name,
        list(_pieces("\n".join([entry.text, *lists]), unused)),
        _read_as(block, entry) if block.passages else "",
        "; ".join(unused),
        _take(unplaced, name),
    )


def _read_as(block: StatBlock, entry: Entry) -> str:
    if entry.kind == "multiattack":
        return reminders.multiattack_line(block)
    if entry.kind == "spellcasting" and block.spellcasting:
        return reminders.spellcasting_line(block.spellcasting)
    if not (figures := reminders.figures_named(block, entry.name)):
        return ""
    return reminders.attack_line(figures) if isinstance(figures, Attack) else reminders.save_action_line(figures)


def _pieces(text: str, unused: list[str]) -> Iterator[Piece]:
    """Where the same dice stand twice, it is the first that was used."""
    mentions = (
        list(re.finditer(rf"\b{re.escape(words.removesuffix('…'))}(?!\w| ?[+-] ?[0-9])", text)) for words in unused
    )
    at = 0
    for start, end in sorted(found[-1].span() for found in mentions if found):
        if start >= at:
            yield from (Piece(text[at:start], is_unused=False), Piece(text[start:end], is_unused=True))
            at = end
    yield Piece(text[at:], is_unused=False)
