import pytest
from playing import RATS, Played

from hordekeeper import HordeError, Table
from hordekeeper.bestiary.statblock import StatBlock

ANA, BRUTE = "pc Ana hp 900 ac 15", "add brute hp 30 hidden"


@pytest.mark.parametrize("passing", [["attack"], ["end round"], ["init Ana 9", "next", "end round"]])
def test_an_event_comes_with_its_round_in_the_same_step(passing):
    fight = Played(ANA, RATS, BRUTE, "round 2: reveal brute", *passing)
    assert (fight.fight.round, fight["brute"].hidden, fight.fight.set_piece.events) == (2, False, ())
    assert fight.say("undo")["brute"].hidden


def test_an_amendment_brings_it_once():
    assert Played(ANA, RATS, "round 2: reinforce 5", "attack", "shield Ana").horde.count == 45


def test_it_keeps_its_meaning_as_focus_and_names_change_and_leaves_the_focus_alone():
    fight = Played(
        ANA,
        RATS,
        BRUTE,
        "round 2: kill 2",
        "round 2: fireball 10 x3 nosave",
        "round 2: reveal bru",
        "round 2: add 20 kobolds",
    )
    fight.say("add 10 ghouls", "add bruiser hp 5", 'set brute name "Unit 7"', "set rats name Vermin", "end round")
    assert (fight["vermin"].count, fight["ghouls"].count, fight["unit 7"].hidden) == (35, 10, False)
    assert fight.fight.focus == fight["ghouls"].id


def test_it_can_name_whoever_will_be_there_by_then():
    fight = Played(
        RATS, "round 2: add ogre", "wave 20 kobolds round 3", "round 3: hit ogre 8", "round 3: kobolds: kill 2"
    )
    fight.say("end round", "end round")
    assert (fight["ogre"].hp, fight["kobolds"].count) == (60, 18)


def test_one_that_can_no_longer_be_carried_out_is_reported_and_stops_nothing():
    fight = Played(ANA, RATS, BRUTE, "round 2: reveal brute", "round 2: kill 3", "delete brute", "attack")
    assert "`reveal Brute` was due now, but could not be carried out" in fight.told
    assert (fight.fight.round, fight.horde.count) == (2, 37)


def test_it_takes_the_gms_own_monster_along_in_an_export():
    fight = Played(RATS)
    fight.table.monsters.save(StatBlock("Mud Imp", 9))
    with Table.scratch() as other:
        other.import_fight(fight.say("round 2: add 20 mud imps").table.export_fight())
        assert "20 mud imps join" in other.say("end round").text


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("round 3: reveal nobody", "nobody"),
        ("round 3: kill 99", "40"),
        ("round 2: morale", "round 2 already"),
        ("round 3: round 4: morale", "cannot schedule"),
        ("round 3: note round 4: again", "cannot schedule"),
        ("round 3: end round", "pass a turn"),
        ("round 3: next", "pass a turn"),
        ("round 3: attack", "cannot attack"),
        ("round 3: undo", "own fight"),
        ("round 3: fight delete 1", "own fight"),
        ("round 3: party delete 1", "own fight"),
    ],
)
def test_it_is_checked_when_it_is_said(command, message):
    fight = Played(ANA, RATS, "attack")
    with pytest.raises(HordeError, match=message):
        fight.say(command)


def test_a_note_is_for_the_gm_alone_and_stays_as_it_was_typed():
    fight = Played(ANA, RATS, "note Key: under the {mat}; then run", "note round 2: The roof falls", "attack")
    assert ("Note: The roof falls" in fight.told, "roof" in fight.overheard, "Key" in fight.overheard) == (
        True,
        False,
        False,
    )
    assert fight.say("notes").told == "Note 1: Key: under the {mat}; then run"
