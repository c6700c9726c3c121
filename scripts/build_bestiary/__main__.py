"""Write the bundled SRD figures. docs/developers/bestiary.md says how to fetch the sources."""

import argparse
from collections.abc import Iterable
from pathlib import Path

import class_spells
import monsters
import sources
import spells
from msgspec import json

from hordekeeper.bestiary.bundled import DATA, NAMES
from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import StatBlock


def write(file: str, entries: Iterable[StatBlock | Spell]) -> None:
    """One entry a line, in order of name, so that a change shows in a diff."""
    ordered = sorted(entries, key=lambda entry: entry.name)
    lines = [json.encode({entry.name: entry})[1:-1] for entry in ordered]
    (DATA / file).write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")
    write_names(file, ordered)


def write_names(file: str, entries: Iterable[StatBlock | Spell]) -> None:
    names = sorted(entry.name for entry in entries)
    (NAMES / file).write_bytes(json.encode(names) + b"\n")
    print(f"{file}: {len(names)}")


def write_spells(edition: str, listed: list[Spell]) -> None:
    write(f"spells-{edition}.json", listed)
    write_names(f"area-spells-{edition}.json", filter(spells.is_harmful_area, listed))


def write_class_spells(lists: dict[str, list[str]]) -> None:
    for class_name, names in lists.items():
        (NAMES / f"{class_name}-spells.json").write_bytes(json.encode(names) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds the wheel and the Markdown files")
    folder = parser.parse_args().folder
    # The spells come first, because the reader of monsters knows spells by the bundled names.
    write_spells("2014", spells.of_2014(sources.records_2014(folder, "spells")))
    write_spells("2024", spells.of_2024(sources.markdown_2024(folder, "spells.md")))
    write_class_spells(class_spells.of_2024(sources.markdown_2024(folder, "spells.md")))
    write("monsters-2014.json", monsters.of_2014(sources.records_2014(folder, "monsters")))
    write("monsters-2024.json", monsters.of_2024(sources.markdown_2024(folder, "monsters-A-Z.md", "animals.md")))


if __name__ == "__main__":
    main()
