"""Hold the typical heroes beside the premade characters of Foundry's dnd5e system (MIT; SRD content CC BY 4.0).

usage: python scripts/compare_heroes.py CHECKOUT     (a checkout of https://github.com/foundryvtt/dnd5e)

The premades' hit points, ability scores and slots are read as stored. Foundry works AC out at run time, so this takes
it from the armour and shield worn, or from the class's unarmoured defence, and leaves out magic items and spells.
"""

import sys
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import yaml

from hordekeeper.bestiary.heroes import hero, proficiency

_MAIN_ABILITY = {
    "str": ("barbarian", "fighter", "paladin"),
    "dex": ("monk", "ranger", "rogue"),
    "int": ("wizard",),
    "wis": ("cleric", "druid"),
    "cha": ("bard", "sorcerer", "warlock"),
}
_UNARMOURED = {"barbarian": "con", "monk": "wis", "sorcerer": "cha"}


class Premade(NamedTuple):
    class_name: str
    level: int
    hp: int
    ac: int
    to_hit: int
    slots: int


def read(path: Path) -> Premade:
    actor = yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)
    system = actor["system"]
    (class_item,) = (item for item in actor["items"] if item["type"] == "class")
    class_name, level = class_item["name"].lower(), class_item["system"]["levels"]
    modifiers = {name: ability["value"] // 2 - 5 for name, ability in system["abilities"].items()}
    main = next(ability for ability, classes in _MAIN_ABILITY.items() if class_name in classes)
    worn = [item["system"] for item in actor["items"] if item["type"] == "equipment" and item["system"]["equipped"]]
    return Premade(
        class_name,
        level,
        system["attributes"]["hp"]["value"],
        _armour_class(class_name, level, modifiers, worn),
        proficiency(level) + modifiers[main],
        sum(slot["value"] or 0 for slot in system["spells"].values()),
    )


def _armour_class(class_name: str, level: int, modifiers: dict[str, int], worn: list[dict[str, Any]]) -> int:
    by_kind = {item["type"]["value"]: item["armor"]["value"] for item in worn}
    dex, shield = modifiers["dex"], by_kind.get("shield", 0)
    for kind, dex_bonus in (("light", dex), ("medium", min(dex, 2)), ("heavy", 0)):
        if kind in by_kind:
            return by_kind[kind] + dex_bonus + shield
    if class_name in _UNARMOURED and (class_name != "sorcerer" or level >= 3):
        return 10 + dex + modifiers[_UNARMOURED[class_name]] + shield
    return 10 + dex + shield


def main(checkout: Path) -> None:
    paths = checkout.glob("packs/_source/actors24/premades/level-*/[!_]*.yml")
    premades = sorted(map(read, paths))
    print("Ours, then the premade's.\n\n| class | level | hp | AC | to hit | slots |\n|---|---|---|---|---|---|")
    pairs = []
    for theirs in premades:
        ours = hero(theirs.class_name, theirs.level)
        slots = sum(ours.spellcasting.slots) if ours.spellcasting else 0
        pairs.append(((ours.hp, theirs.hp), (ours.ac, theirs.ac), (ours.attack.bonus, theirs.to_hit)))
        cells = [f"{mine} / {other}" for mine, other in (*pairs[-1], (slots, theirs.slots))]
        print(f"| {theirs.class_name} | {theirs.level} | {' | '.join(cells)} |")
    hp, ac, to_hit = zip(*pairs, strict=True)
    print(f"\nHit points differ by {fmean(abs(mine / other - 1) for mine, other in hp):.1%} on average.")
    for name, figures in (("AC", ac), ("The attack bonus", to_hit)):
        print(f"{name} differs by {fmean(abs(mine - other) for mine, other in figures):.1f} on average.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
