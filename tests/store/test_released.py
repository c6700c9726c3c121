"""What each release stored still opens, whole. The files under `released/` never change."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from hordekeeper import Table

RELEASES = sorted((Path(__file__).parent / "released").iterdir())


def steps(export):
    return [json.loads(line) for line in gzip.decompress(export).splitlines()]


def kept(old, new):
    """Whether all that was stored is still there. A later release may know more."""
    if isinstance(old, dict):
        return all(kept(value, new.get(key, 0)) for key, value in old.items())  # a default of 0 is not written
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(kept, old, new))
    return old == new


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
@pytest.mark.parametrize("source", ["store", "export"])
def test_the_fight_opens_with_its_whole_history_and_plays_on(home, release, source):
    export = (release / "night.fight").read_bytes()
    if source == "store":
        shutil.copytree(release, home)
    with Table.open() as table:
        if source == "export":
            table.import_fight(export)
        assert kept(steps(export)[1:], steps(table.export_fight())[1:])
        view = table.view()
        assert (view.saved.title, len(view.log)) == ("Release Night", steps(export)[0]["head"])
        assert all(entry.text for entry in view.log)
        assert "shielded" in table.say("shield Zoë").text
        assert table.say(f"undo {len(view.log) + 1}").text


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_store_keeps_its_other_fights_and_its_monsters(home, release):
    shutil.copytree(release, home)
    with Table.open() as table:
        assert [saved.commands for saved in table.fights()][1:] == [1]
        assert (table.monsters["Mud Imp"].hp, table.monsters["Mud Imp"].attacks[0].average) == (9, 4)
