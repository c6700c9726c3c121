"""Both editions' spells: the sources give each one's heading, and `spells.toml` what it does."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import convert, to_builtins
from sources import Record

from hordekeeper.bestiary.reader.damage import read_damage, with_quality
from hordekeeper.bestiary.reminders import ROUNDS_A_MINUTE
from hordekeeper.bestiary.spell import Spell
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import ABILITIES

TABLE = tomllib.loads((Path(__file__).parent / "spells.toml").read_text("utf-8"))

_ENTRY = re.compile(r"^#### (.+)\n\n_(?:Level ([1-9])|\w+ Cantrip)", re.MULTILINE)
_DURATION = re.compile(r"\b(1|10) (round|minute)")


class Source(NamedTuple):
    level: int
    casting_time: str
    duration: str
    concentration: bool
    text: str


def of_2014(records: list[Record]) -> list[Spell]:
    listed = {
        _name(record["name"]): Source(
            record["level"],
            record["casting_time"].removeprefix("1 "),
            record["duration"],
            record["concentration"],
            " ".join([record["range"], *record["desc"], *record.get("higher_level", ())]),
        )
        for record in records
    }
    return _spells(listed, "2014")


def of_2024(markdown: str) -> list[Spell]:
    _, *parts = _ENTRY.split(markdown)
    listed = {}
    for name, level, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        lines = dict(re.findall(r"^\*\*([\w ]+):\*\* (.*)", text, re.MULTILINE))
        duration = lines["Duration"]
        listed[name] = Source(int(level or 0), lines["Casting Time"], duration, "Concentration" in duration, text)
    return _spells(listed, "2024")


def is_harmful_area(spell: Spell) -> bool:
    return bool(spell.shape and (spell.damage or spell.condition or spell.removes or spell.effect))


def _name(name: str) -> str:
    """The 2014 source capitalises some small words that the 2024 one does not."""
    return re.sub(r" (?:From|Into|With|Without) ", lambda found: found[0].lower(), name)


def _spells(listed: dict[str, Source], edition: str) -> list[Spell]:
    """A figure that the source's text does not bear out stops the build."""
    spells = [_spell(name, figures) for name, figures in TABLE["features"].items()]
    prompts = TABLE["prompts"]["both"] | TABLE["prompts"][edition]
    named = {*TABLE["both"], *TABLE[edition], *prompts}
    faults = [f"{name}: it is not in the source." for name in named - set(listed)]
    for name, source in listed.items():
        figures = TABLE["both"].get(name, {}) | TABLE[edition].get(name, {})
        figures = {key: value for key, value in figures.items() if value is not False}
        unchecked = figures.pop("unchecked", ())
        if prompt := prompts.get(name):
            offers = list(prompt.get("offers", {}).items())
            figures["prompt"] = {"text": figures.get("reminder")} | prompt | {"offers": offers}
        spell = _spell(name, _heading(source, figures) | figures)
        text = source.text.lower().replace(" + ", "+")
        missing = [words for key, words in _claims(spell) if key not in unchecked and not re.search(words, text)]
        faults += [f"{edition} {name}: its text does not say “{words}”." for words in missing]
        spells.append(spell)
    if faults:
        raise SystemExit("\n".join(faults))
    return spells


def _heading(source: Source, figures: Record) -> Record:
    time = re.match("action|bonus action|reaction", source.casting_time.lower())
    heading: Record = {
        "level": source.level,
        "concentration": source.concentration,
        "casting_time": time[0] if time else "longer",
    }
    # Whoever is knocked prone stays so until they stand, however long the spell lasts.
    lasting = figures.get("effect") or figures.get("condition", "prone") != "prone"
    if lasting and (found := _DURATION.search(source.duration)):
        heading["rounds"] = int(found[1]) * (ROUNDS_A_MINUTE if found[2] == "minute" else 1)
    return heading


def _spell(name: str, figures: Record) -> Spell:
    figures = figures | {"name": name}
    if "damage" in figures:
        damage = read_damage(figures["damage"], [])
        figures["damage"] = damage and to_builtins(with_quality(damage, "magic"))
    if "upcast" in figures:
        upcast = {"dice": figures["upcast"]} if isinstance(figures["upcast"], str) else figures["upcast"]
        figures["upcast"] = _with_dice(upcast, "dice")
    return convert(_with_dice(figures, "healing", "temp_hp", "max_hp"), Spell)


def _with_dice(figures: Record, *keys: str) -> Record:
    return figures | {key: to_builtins(Dice.parse(figures[key])) for key in keys if key in figures}


def _claims(spell: Spell) -> Iterator[tuple[str, str]]:
    """For each figure, its key and a pattern that the spell's text must hold."""

    def dice(amount: Dice) -> str:
        return rf"\b{re.escape(str(amount))}\b"

    for part in spell.damage.parts if spell.damage else ():
        yield "damage", dice(part.dice)
        yield "damage", part.type or ""
    for key, amount in (("healing", spell.healing), ("temp_hp", spell.temp_hp), ("max_hp", spell.max_hp)):
        if amount:
            yield key, dice(amount)
    if spell.upcast and spell.upcast.dice:
        yield "upcast", rf"(?:increases? by|additional|gain) {dice(spell.upcast.dice)}"
    if spell.upcast and spell.upcast.targets:
        yield "upcast", "one additional|one more|two beams"
    if ability := spell.save or spell.repeated_save:
        yield "save", f"{ABILITIES[ability].lower()} saving throw"
    for name in spell.ends:
        yield "ends", name[:4]  # the 2014 text has "deafness" and "petrify"
    if spell.feet:
        yield "feet", rf"\b{spell.feet}[ -]f"
    simple = {
        "half": spell.half and "half",
        "condition": spell.condition,
        "worsens_to": spell.worsens_to,
        "stabilizes": spell.stabilizes and "stable",
        "attack": spell.attack and f"{spell.attack} spell attack",
        "adds_modifier": spell.adds_modifier and "spellcasting ability modifier",
        "save_ends": spell.save_ends and "end of (?:each of )?its turn",
        "most_hp": spell.most_hp and f"{spell.most_hp} hit points or fewer",
    }
    yield from ((key, words) for key, words in simple.items() if words)
