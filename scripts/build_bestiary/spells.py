"""Both editions' area spells: the wheels' figures, and from `spells.toml` what the wheels do not hold."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from msgspec import convert, to_builtins
from wheels import Record

from hordekeeper.bestiary.importers.foundry.item import SHAPES
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.damage import read_damage, with_quality
from hordekeeper.bestiary.spell import Spell

TABLE = tomllib.loads((Path(__file__).parent / "spells.toml").read_text("utf-8"))


def of_2014(records: list[Record]) -> Iterator[Spell]:
    return _spells({record["name"]: _figures_2014(Node(record)) for record in records}, "2014")


def of_2024(records: list[Record]) -> Iterator[Spell]:
    return _spells({record["name"]: _figures_2024(Node(record)) for record in records}, "2024")


def _figures_2014(spell: Node) -> Record:
    # The structured damage has one type at most, so the description is read.
    description = " ".join(paragraph.text for paragraph in spell["desc"])
    dice = re.search(r"[0-9]+d[0-9]+ \w+ damage[^.]*", description)
    return {
        "shape": SHAPES.get(spell["area_of_effect.type"].text),
        "feet": spell["area_of_effect.size"].number,
        "save": spell["dc.dc_type.index"].value,
        "damage": dice[0] if dice and spell["damage"] else "",
        "half": "half as much" in description,
        "concentration": spell["concentration"].value,
    }


def _figures_2024(spell: Node) -> Record:
    activities = list(spell["activities"])
    template = next((each["target.template"] for each in activities if each["target.template.type"]), Node())
    effect = next((each for each in activities if each["kind"].text in ("save", "damage")), Node())
    parts = (
        f"{part['number'].text}d{part['denomination'].text} {' or '.join(kind.text for kind in part['types'])}"
        for part in effect["damage.parts"]
    )
    return {
        "shape": SHAPES.get(template["type"].text),
        "feet": template["size"].number,
        "save": effect["save.ability"].listing or None,
        "damage": " plus ".join(parts),
        "half": "half as much" in spell["description"].text,
        "concentration": spell["concentration"].value,
    }


def _spells(wheel: dict[str, Record], edition: str) -> Iterator[Spell]:
    """Every spell that the wheel gives an area and damage, and every spell that the table names."""
    damaging = {name for name, figures in wheel.items() if figures["shape"] and figures["damage"]}
    for name in (damaging | {*TABLE["both"], *TABLE[edition]}) - set(TABLE["left_out"]):
        figures = wheel.get(name, {}) | TABLE["both"].get(name, {}) | TABLE[edition].get(name, {})
        damage = read_damage(figures.get("damage", ""), [])
        figures["damage"] = damage and to_builtins(with_quality(damage, "magic"))
        figures["half"] = bool(damage and figures.get("half"))
        yield convert(figures | {"name": name}, Spell)
