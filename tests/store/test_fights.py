import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace
from playing import RATS

from hordekeeper import Table
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import AmbiguousError, IllegalError, LimitError, MalformedError
from hordekeeper.store.database import FILE_NAME


def test_undo_and_redo_survive_a_restart():
    with Table.open() as table:
        table.run(f"{RATS}\n7\nfireball 28\nundo")
    with Table.open() as table:
        assert table.fight.hordes[0].count == 40
        table.say("redo")
        assert table.fight.hordes[0].count == 24
        table.say("undo 3")
        assert not table.fight.combatants
        with pytest.raises(IllegalError, match="nothing to undo"):
            table.say("undo")


def test_a_new_command_takes_the_place_of_the_redo(table):
    table.run(f"{RATS}\n7\nundo\n2")
    assert [entry.command for entry in table.view().log] == [RATS, "2"]
    assert not table.view().can_redo


def test_a_script_is_carried_out_whole_or_not_at_all(table):
    with pytest.raises(MalformedError, match=r"^line 4: "):
        table.run(f"# a comment\n{RATS}  # another\n\nfierball")
    assert table.fights() == []


def test_fights_are_started_copied_renamed_opened_and_deleted(table):
    table.run(f"{RATS}\nfight rename The Mire\nfight copy Rematch\n10\nfight new Empty Night")
    assert [(saved.title, saved.commands) for saved in reversed(table.fights())] == [
        ("The Mire", 1),
        ("Rematch", 2),
        ("Empty Night", 0),
    ]
    table.say("fight open rem")
    assert table.fight.hordes[0].count == 39
    with pytest.raises(MalformedError, match="No saved fight"):
        table.say("fight delete rem")
    table.say("fight delete Rematch")
    assert table.view().saved.title == "Empty Night"


def test_two_fights_of_one_title_must_be_told_apart_by_number(table):
    table.run(f"{RATS}\nfight new\n{RATS}")
    with pytest.raises(AmbiguousError, match="number"):
        table.say("fight delete Mire rats")


def test_a_retried_request_applies_once_and_a_stale_one_not_at_all(table):
    table.say(RATS)
    assert table.say("10", request="a") == table.say("10", request="a")
    assert table.fight.hordes[0].count == 39
    table.say("fight copy")
    with pytest.raises(IllegalError, match="Another fight"):
        table.say("10", fight=1)


def test_a_stat_block_is_stored_once_and_editing_the_monster_leaves_the_fight(home):
    with Table.open() as table:
        table.monsters.save(block := StatBlock("Mud Imp", 9, traits=("Unmistakable",)))
        table.run("add 30 mud imps\n1\n1\n1")
        assert table.monsters.save(replace(block, hp=50)) == "clash"
        assert table.monsters.save(replace(block, hp=50), replace=True) == "replaced"
        table.monsters.delete("mud imp")
        table.empty_trash()
        assert table.fight.hordes[0].block == block
    with closing(sqlite3.connect(home / FILE_NAME)) as database:
        assert sum(b"Unmistakable".hex().upper() in row for row in database.iterdump()) == 1


def test_an_exported_fight_keeps_its_history_in_another_store(table):
    table.run(f"{RATS}\npc Ana hp 99\nattack\n12\nundo")
    with Table.open() as other:
        other.import_fight(table.export_fight())
        assert (other.view().log, other.fight) == (table.view().log, table.fight)
        assert other.say("redo").text == "Redid `12`."
        other.run("undo\nshield Ana")
        assert other.fight.characters[0].hp == 59


def tampered(data, old, new):
    assert old in gzip.decompress(data)
    return gzip.compress(gzip.decompress(data).replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (lambda data: b"", MalformedError, "not an exported fight"),
        (lambda data: json.dumps({"a": 1}).encode(), MalformedError, "not an exported fight"),
        (lambda data: data[:-20], MalformedError, "damaged"),
        (lambda data: tampered(data, b'"focus":1', b'"focus":9'), MalformedError, "damaged"),
        (lambda data: tampered(data, b'"hp":10', b'"hp":0'), MalformedError, "damaged"),
        (lambda data: tampered(data, b'"head":2', b'"head":7'), MalformedError, "damaged"),
        (lambda data: tampered(data, b'"hordekeeper":2', b'"hordekeeper":3'), MalformedError, "newer"),
        (lambda data: tampered(data, b'"head":2', b'"head":100000000000000000000'), MalformedError, "damaged"),
        (lambda data: tampered(data, b'"head":2', b'"x":' + b"[" * 9999 + b"]" * 9999), LimitError, "nesting"),
        (lambda data: gzip.compress(b" " * 30_000_000), LimitError, "20 MB"),
    ],
)
def test_a_bad_export_is_refused_and_stores_nothing(table, spoil, error, message):
    table.run(f"{RATS}\n12")
    with pytest.raises(error, match=message):
        table.import_fight(spoil(table.export_fight()))
    assert len(table.fights()) == 1
