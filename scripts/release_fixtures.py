"""Write a release's fixtures: python scripts/release_fixtures.py tests/store/released/2.0.0

The folder holds `night.horde`, whose last fight is to use every feature and to end with a redo pending. This adds the
store that playing it leaves, an export of that fight, and the JSON document at each of its steps. It uses only what
release 1.0.0 had, so that any release can be made to run it.
"""

import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path

from hordekeeper import Table
from hordekeeper.bestiary.statblock import Attack, StatBlock
from hordekeeper.language.script import commands
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.store.database import FILE_NAME
from hordekeeper.table.documents import fight_document

MUD_IMP = StatBlock("Mud Imp", 9, 11, attacks=(Attack("Slap", 3, Damage((Part(Dice.parse("1d6+1"), "bludgeoning"),))),))


def documents(table: Table) -> list[dict[str, object]]:
    """The document at each step from the first, including those that wait for a redo."""
    table.say(f"undo {table.view().saved.commands}")
    found = []
    while table.view().can_redo:
        table.say("redo")
        found.append(fight_document(table.view(log=1)))
    return found


def write_fixtures(folder: Path) -> None:
    if (folder / FILE_NAME).exists():
        sys.exit(f"{folder} has its fixtures, and they never change.")
    with tempfile.TemporaryDirectory() as home, Table.open(home, seed=1) as table:
        table.monsters.save(MUD_IMP)
        for number, command in commands((folder / "night.horde").read_text("utf-8")):
            table.say(command, request=f"line {number}")
        shutil.copy(Path(home) / FILE_NAME, folder)
        (folder / "night.fight").write_bytes(table.export_fight())
        (folder / "documents.json.gz").write_bytes(gzip.compress(json.dumps(documents(table)).encode(), mtime=0))


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]))
