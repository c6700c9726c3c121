"""One bad byte costs one step."""

import sqlite3
from contextlib import closing

import pytest
from playing import RATS

from hordekeeper import Table
from hordekeeper.errors import IllegalError, StoreError
from hordekeeper.store.database import FILE_NAME


@pytest.fixture
def table(home):
    with Table.open() as table:
        table.run(f"add wight\nfight new\n{RATS}\n10\n20\n40")
        yield table


def spoil(home, number, column="state", place=40):
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        where = f"WHERE fight = 2 AND number = {number}"
        value = bytearray(database.execute(f"SELECT {column} FROM steps {where}").fetchone()[0])
        value[place] ^= 0x55
        database.execute(f"UPDATE steps SET {column} = ? {where}", (bytes(value),))


def slain():
    with Table.open() as table:
        return table.fight.hordes[0].slain


@pytest.mark.parametrize("place", [0, 9, 40, 200, -1])
def test_the_fight_goes_on_from_the_step_before_and_says_so(home, table, place):
    spoil(home, 4, place=place)
    assert (slain(), "damaged" in table.view().log[-1].text) == (3, True)
    assert "without 1 step damaged" in table.say("10").text
    assert ["damaged" in entry.text for entry in table.view().log] == [False, False, False, True, False]
    table.say("undo")
    assert slain() == 3


def test_undo_takes_back_the_damaged_step_and_no_more(home, table):
    spoil(home, 4)
    assert (table.say("undo").text, slain()) == ("Undid `40`.", 3)
    with pytest.raises(IllegalError, match="damaged"):
        table.say("redo")


def test_undo_and_redo_pass_over_a_damaged_step(home, table):
    spoil(home, 3)
    assert ("damaged" in table.say("undo").text, slain()) == (True, 1)
    assert ("damaged" in table.say("redo").text, slain()) == (True, 7)


def test_a_damaged_record_of_a_step_leaves_the_fight_whole(home, table):
    spoil(home, 4, "outcome")
    assert (slain(), "damaged" in table.view().log[-1].text) == (7, True)


def test_the_rest_still_exports_and_restores(home, table):
    spoil(home, 3)
    with Table.scratch() as other:
        assert other.restore(table.backup()).endswith("damaged in the backup: 1 step or monster.")
        assert [entry.command for entry in other.view().log] == [RATS, "10", "40"]
        other.import_fight(table.export_fight())
        assert [entry.command for entry in other.view().log] == [RATS, "10", "40"]


def test_a_damaged_stat_block_locks_no_other_fight_out_and_a_backup_mends_it(home, table):
    backup = table.backup()
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        database.execute("UPDATE blocks SET block = CAST(replace(block, '\"hp\":10', '\"hp\":70') AS BLOB)")
    with Table.open() as reopened:
        with pytest.raises(StoreError, match="right back to its start"):
            reopened.say("10")
        assert "Wight" in reopened.say("fight open 1").text
        reopened.restore(backup)
        reopened.say("fight open 2")
    assert slain() == 7
