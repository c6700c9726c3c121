"""Write the bundled SRD figures from two wheels. docs/monsters.md says how to fetch them."""

import argparse
from collections.abc import Iterable
from pathlib import Path

import monsters
import spells
import wheels
from msgspec import json

from hordekeeper.bestiary.bundled import DATA
from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import StatBlock


def write(file: str, entries: Iterable[StatBlock | Spell]) -> None:
    """One entry a line, in order of name, so that a change shows in a diff."""
    ordered = sorted(entries, key=lambda entry: entry.name)
    lines = [json.encode({entry.name: entry})[1:-1] for entry in ordered]
    (DATA / file).write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")
    print(f"{file}: {len(lines)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds both wheels")
    folder = parser.parse_args().folder
    write("monsters-2014.json", monsters.of_2014(wheels.records_2014(folder, "monsters")))
    write("monsters-2024.json", monsters.of_2024(wheels.records_2024(folder, "monsters")))
    write("spells-2014.json", spells.of_2014(wheels.records_2014(folder, "spells")))
    write("spells-2024.json", spells.of_2024(wheels.records_2024(folder, "spells")))


if __name__ == "__main__":
    main()
