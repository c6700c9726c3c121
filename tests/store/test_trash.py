"""Nothing is lost by a slip."""

import pytest
from msgspec.structs import replace
from playing import RATS

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import IllegalError, MalformedError

IMP = StatBlock("Mud Imp", 9)


@pytest.fixture
def three(table):
    table.run(f"{RATS}\nfight rename One\nfight new Two\n{RATS}\n12\nfight new Three\n{RATS}\n25")
    return table


def titles(table):
    return sorted(saved.title for saved in table.fights())


def test_undo_straight_after_deleting_brings_the_fight_back_and_changes_no_other(three):
    before = three.view()
    three.run("fight d 2\nfight d 1")
    assert titles(three) == ["Three"]
    assert [three.say("undo").text for _ in range(2)] == ["One is back.", "Two is back."]
    assert (titles(three), three.view().saved, three.fight) == (["One", "Three", "Two"], before.saved, before.fight)
    assert three.say("undo").text == "Undid `25`."


def test_the_open_fight_comes_back_open_even_if_it_was_the_only_one(table):
    table.run(f"{RATS}\n12\nfight delete 1")
    assert (table.view().saved, table.view().can_undo) == (None, True)
    table.say("undo")
    assert table.fight.hordes[0].count == 39


def test_once_play_has_gone_on_undo_is_about_the_fight_and_the_trash_still_has_the_other(three):
    three.run("fight delete Two\n10")
    assert three.say("undo").text == "Undid `10`."
    assert three.say("trash").text.startswith("1. Two (fight), deleted 2")
    three.run("fight restore 2\nfight open Two")
    assert ([entry.command for entry in three.view().log], three.trash()) == ([RATS, "12"], [])


def test_a_quoted_number_is_a_title(three):
    three.run('fight rename "2"\nfight delete "2"')
    assert titles(three) == ["One", "Two"]


def test_a_deleted_monster_comes_back_and_a_namesake_takes_its_place_in_the_trash(table):
    table.monsters.save(IMP)
    table.monsters.delete("mud imp")
    assert (table.say("undo").text, table.monsters["Mud Imp"]) == ("Mud Imp is back.", IMP)
    table.monsters.delete("mud imp")
    table.monsters.save(replace(IMP, hp=50))
    assert [table.say("trash restore mud imp") and table.monsters["Mud Imp"].hp for _ in range(2)] == [9, 50]


def test_only_emptying_the_trash_deletes_for_good(three):
    three.say("fight delete 1")
    with pytest.raises(MalformedError, match="Nothing in the trash"):
        three.say("trash restore Two")
    three.empty_trash()
    with pytest.raises(IllegalError, match="empty"):
        three.say("trash restore")
    assert titles(three) == ["Three", "Two"]


def test_undo_with_a_number_goes_no_further_than_the_deletions(three):
    three.run("fight d 2\nfight d 1")
    assert (three.say("undo 3").text, three.view().saved.commands) == ("One is back.\nTwo is back.", 2)
