import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playing import RATS

from hordekeeper import Table
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import LimitError, MalformedError, StoreError
from hordekeeper.store.database import FILE_NAME
from hordekeeper.store.encoding import pack

FORMAT_1 = Path(__file__).parent / "released" / "1.0.0" / FILE_NAME


@pytest.fixture
def laptop(table):
    table.monsters.save(StatBlock("Mud Imp", 9))
    table.run(
        f"add wight\nfight new The Mire\npc Ana hp 40\nparty rename Tuesday\n{RATS}\n12\n13\nundo\nfight delete 1"
    )
    return table


def titles(things):
    return sorted(thing.title for thing in things)


def test_a_backup_restores_everything_into_an_empty_store_and_a_second_time_adds_nothing(laptop):
    with Table.open() as desktop:
        assert desktop.restore(laptop.backup()) == "Restored 1 fight, 1 party and 1 monster."
        assert desktop.restore(laptop.backup()) == "All that is in the backup is here already."
        assert (desktop.fight, desktop.view().log) == (laptop.fight, laptop.view().log)
        assert (titles(desktop.parties()), titles(desktop.trash())) == (["Tuesday"], ["Wight"])
        assert (list(desktop.monsters), desktop.say("redo").text) == (["Mud Imp"], "Redid `13`.")


def test_restoring_an_older_backup_loses_nothing(laptop):
    laptop.say("redo")
    backup = laptop.backup()
    laptop.run("20\nhit Ana 5")
    laptop.monsters.save(StatBlock("Mud Imp", 50), replace=True)
    before = laptop.fight, laptop.fights(), laptop.parties()
    assert laptop.restore(backup) == "Restored 1 monster."
    assert "already" in laptop.restore(backup)
    assert (laptop.fight, laptop.fights(), laptop.parties()) == before
    assert {name: block.hp for name, block in laptop.monsters.items()} == {"Mud Imp": 50, "Mud Imp (restored)": 9}


def test_what_has_played_on_elsewhere_is_kept_beside_what_is_here(laptop):
    with Table.open() as desktop:
        desktop.restore(laptop.backup())
        laptop.say("hit Ana 5")
        assert desktop.restore(laptop.backup()) == "Restored 1 fight and 1 party."
        assert "already" in desktop.restore(laptop.backup())
        assert titles(desktop.fights()) == ["The Mire", "The Mire (restored)"]
        assert [party.characters[0].hp for party in desktop.parties()] == [40, 35]


def test_a_store_of_release_1_restores(table):
    assert table.restore(FORMAT_1.read_bytes()).startswith("Restored")
    assert table.view().saved.title == "Release Night"


def edited(backup, *statement):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(backup)
        database.execute(*statement)
        database.commit()
        return database.serialize()


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (lambda backup: b"", MalformedError, "not a backup"),
        (lambda backup: backup[:9000], MalformedError, "damaged"),
        (lambda backup: edited(backup, "PRAGMA user_version = 99"), MalformedError, "newer"),
        (lambda backup: edited(backup, "CREATE VIEW extra AS SELECT 1"), MalformedError, "damaged"),
        (lambda backup: edited(backup, "DROP TABLE monsters"), MalformedError, "damaged"),
        (lambda backup: edited(backup, "UPDATE fights SET head = 'x', name = x'00'"), MalformedError, "damaged"),
        (lambda backup: edited(backup, "UPDATE steps SET state = ?", [pack(b"[" * 9999)]), LimitError, "nesting"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(laptop, spoil, error, message):
    with Table.open() as desktop:
        with pytest.raises(error, match=message):
            desktop.restore(spoil(laptop.backup()))
        assert (desktop.fights(), desktop.parties(), list(desktop.monsters)) == ([], [], [])


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.move], ids=["copied", "moved"])
def test_a_backup_that_is_put_over_the_store_is_followed(home, tmp_path, put):
    with Table.open() as table:
        table.run(f"{RATS}\n10")
        (tmp_path / "backup").write_bytes(table.backup())
        table.say("20")
        revision = table.revision
        put(tmp_path / "backup", home / FILE_NAME)
        assert (table.revision != revision, table.fight.hordes[0].slain) == (True, 1)
        table.say("50")
    with Table.open() as table:
        assert table.fight.hordes[0].slain == 6


def test_a_store_of_release_1_is_followed_and_nothing_is_written_into_a_copy_under_way(home):
    with Table.open() as table:
        table.say(RATS)
        (home / FILE_NAME).write_bytes(b"")
        with pytest.raises(StoreError, match="being copied"):
            table.view()
        assert not (home / FILE_NAME).stat().st_size
        shutil.copyfile(FORMAT_1, home / FILE_NAME)
        assert table.view().saved.title == "Release Night"


def test_two_parties_of_the_same_characters_stay_two(laptop):
    laptop.say("party save Friday")
    with Table.open() as desktop:
        desktop.restore(laptop.backup())
        assert titles(desktop.parties()) == ["Friday", "Tuesday"]
