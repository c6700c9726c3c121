"""Our own line for each feature, with the figures of the source's text filled in. No text of the source is kept."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from hordekeeper.bestiary.layout import describe, entry_of
from hordekeeper.bestiary.reader.phrases import ABILITY, any_of, without_notes
from hordekeeper.bestiary.statblock import Feature, StatBlock
from hordekeeper.rules.vocabulary import CONDITIONS, DAMAGE_TYPES

TABLE = tomllib.loads((Path(__file__).parent / "reminders.toml").read_text("utf-8"))

_DICE = r"[0-9]+d[0-9]+(?: ?[+-] ?[0-9]+)?"
_DAMAGE = re.compile(rf"([0-9]+) \(({_DICE})\)(?: ({any_of(DAMAGE_TYPES)}))?", re.IGNORECASE)
_SAVE = re.compile(rf"DC ([0-9]+) ({ABILITY}) saving throw|({ABILITY}) saving throw: DC ([0-9]+)", re.IGNORECASE)
_FIGURES = {
    "dc": re.compile(r"\bDC ([0-9]+)"),
    "dice": re.compile(rf"({_DICE})"),
    "feet": re.compile(r"\b([0-9]+)\+?[ -](?:feet|foot|ft)\b"),
    "number": re.compile(r"(?<![\w(])([0-9]+)(?![\w-])"),
    "time": re.compile(r"\b([0-9]+ (?:minute|hour|day)s?)\b"),
}
_GAME_TERM = re.compile(rf"\b{any_of([*CONDITIONS, *DAMAGE_TYPES])}\b(?=\.| damage| and| in all)", re.IGNORECASE)
_ASIDES = re.compile(r"\([AB]\) |Spellcasting to cast |a use of | version| if available")


class Figures(list[str]):
    """`{feet}` is the first of a text's distances, and `{feet[1]}` the second."""

    def __format__(self, spec: str) -> str:
        return self[0]


def with_reminders(block: StatBlock, edition: str, faults: list[str]) -> StatBlock:
    """The block with reminders in place of its text. Whatever they get wrong or leave out is a fault."""
    features = tuple(_reminded(block, feature, edition, faults) for feature in block.features)
    bare = replace(block, features=features, passages=())
    for feature in features:
        source = f"{_notes(block, feature)} {describe(block, feature)}"
        faults += [f"{feature.name}: {fault}" for fault in _faults(bare, feature, source)]
    return bare


def _notes(block: StatBlock, feature: Feature) -> str:
    names = (passage.name for passage in block.passages if passage.feature_section == feature.section)
    return next((name for name in names if without_notes(name) == feature.name), "")


def _reminded(block: StatBlock, feature: Feature, edition: str, faults: list[str]) -> Feature:
    text = describe(block, feature)
    moment, template = _template(block.name, feature, edition)
    patterned = "" if feature.section == "trait" or template.startswith("=") else text
    lines = list(_clauses(TABLE["multiattack" if feature.name == "Multiattack" else "clauses"], patterned))
    try:
        lines.append(template.removeprefix("=").format_map(_figures(text)))
    except IndexError:
        faults.append(f"{feature.name}: its text lacks a figure for “{template}”.")
    lines += [*_clauses(TABLE["closing"], patterned), *_clauses(TABLE["notes"], _notes(block, feature))]
    reminder = " ".join(dict.fromkeys(filter(None, lines)))
    return replace(feature, reminder=reminder, moment=moment)


def _template(monster: str, feature: Feature, edition: str) -> tuple[str | None, str]:
    """The monster's own comes before the name's, and the edition's before that for both."""
    keys = (f"{feature.name} ({feature.section})", feature.name)
    tables = (TABLE[edition], TABLE["both"])
    own = [
        entry
        for table in tables
        for key, entry in table.items()
        if key.partition(": ")[2] in keys and monster in key.partition(": ")[0].split(", ")
    ]
    entry = next(iter([*own, *(table[key] for key in keys for table in tables if key in table)]), "")
    return (None, entry) if isinstance(entry, str) else (entry[0], entry[1])


def _clauses(table: dict[str, str], text: str) -> Iterator[str]:
    for pattern, template in table.items():
        if found := re.search(pattern, text):
            line = template.format(*(_ASIDES.sub("", group or "") for group in found.groups()))
            line = re.sub(_DICE, lambda dice: dice[0].replace(" ", ""), line)
            line = _GAME_TERM.sub(lambda term: term[0].lower(), line)
            yield line[0].upper() + line[1:]


def _figures(text: str) -> dict[str, Figures]:
    figures = {key: Figures(pattern.findall(text)) for key, pattern in _FIGURES.items()}
    figures["dice"] = Figures(dice.replace(" ", "") for dice in figures["dice"])
    figures["damage"] = Figures(
        f"{average} ({dice.replace(' ', '')}) {kind.lower()}".strip() for average, dice, kind in _DAMAGE.findall(text)
    )
    figures["save"] = Figures(
        f"DC {dc or dc_last} {(ability or first)[:3].title()} save"
        for dc, ability, first, dc_last in _SAVE.findall(text)
    )
    return figures


def _faults(block: StatBlock, feature: Feature, source: str) -> Iterator[str]:
    """Every die and DC of the source must be shown, and a reminder may hold no number that the source lacks."""
    shown = entry_of(block, feature).text
    if not shown:
        yield "it has no reminder."
        return
    if block.spellcasting:
        shown += f" DC {block.spellcasting.dc}"
    ours, theirs = _figures(shown), _figures(source)
    if lost := [figure for key in ("dice", "dc") for figure in theirs[key] if figure not in ours[key]]:
        yield f"it leaves out {', '.join(lost)}."
    if feature.name == "Multiattack":
        others = (each.name for each in block.features if each.section == "action" and each is not feature)
        if lost := [name for name in others if name in source and name not in shown and name != "Spellcasting"]:
            yield f"it leaves out {', '.join(lost)}."
    if invented := set(re.findall("[0-9]+", feature.reminder)) - {"0", "1", *re.findall("[0-9]+", source)}:
        yield f"the source does not give {', '.join(sorted(invented))}."
