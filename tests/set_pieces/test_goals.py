import pytest
from playing import RATS, Played

from hordekeeper import Table
from hordekeeper.errors import IllegalError, LimitError
from hordekeeper.language.wording.set_pieces import plans
from hordekeeper.table.audience import public
from hordekeeper.table.documents import fight_document

ANA, VILLAGERS, BRUTE = "pc Ana hp 900 ac 15", "add 30 villagers ally", "add brute hp 30"


def outcome(fight):
    return fight_document(fight.table.view())["outcome"]


def shown(fight):
    return [goal.text for goal in public(fight.table.view()).goals]


def test_with_no_goal_the_last_foe_wins_but_not_while_more_are_to_come():
    assert outcome(Played(ANA)) is None
    assert outcome(Played(RATS, "kill 40")) == "won"
    assert outcome(Played(RATS, "kill 40", BRUTE)) is None
    assert outcome(Played(RATS, "wave 5 guards ally round 2", "kill 40")) == "won"
    for later in ("wave 5 round 2", "wave ogre round 2", "round 2: add ogre", "round 2: reinforce 5"):
        assert outcome(Played(RATS, later, "kill 40")) is None


def test_the_whole_party_down_loses_until_one_rises_and_wins_nothing_meanwhile():
    fight = Played(ANA, RATS, "goal hold 1 round", "hit Ana 900", "end round")
    assert outcome(fight) == "lost"
    assert outcome(fight.say("heal Ana 1")) == "won"


@pytest.mark.parametrize("passing", [["attack"], ["next", "next"]], ids=["without initiative", "with it"])
def test_a_line_is_held_as_its_last_round_ends(passing):
    fight = Played(ANA, RATS, "goal hold 2 rounds", *(["init Ana 9, rats 5", "next"] if "next" in passing else []))
    assert (outcome(fight.say(*passing)), shown(fight)) == (None, ["Hold until the end of round 2 (Round 2 of 2)"])
    assert "The fight is won" in fight.say(*passing).told
    assert (outcome(fight), outcome(fight.say("undo"))) == ("won", None)


def test_rounds_to_hold_count_from_this_one():
    assert "end of round 4" in Played(ANA, RATS, "attack", "attack", "goal hold 2 rounds").told


def test_what_the_next_round_brings_cannot_undo_a_win():
    fight = Played(
        ANA, RATS, VILLAGERS, "goal hold 1 round", "goal protect 20 villagers", "round 2: villagers: kill 20"
    )
    assert (outcome(fight.say("attack")), fight["villagers"].count) == ("won", 10)


def test_an_amendment_takes_back_a_loss():
    fight = Played("pc Ana hp 40 ac 15", "pc Bo", RATS, "goal protect Ana", "attack Ana")
    assert (outcome(fight), outcome(fight.say("landed Ana 1"))) == ("lost", None)


def test_with_a_goal_to_win_by_the_last_foe_does_not():
    fight = Played(ANA, RATS, "goal hold 2 rounds", "kill 40")
    assert (outcome(fight), fight.reply.lines[-1].offers[0].command) == (None, "end round")


def test_those_to_protect_count_while_they_live_and_a_loss_stands():
    fight = Played(RATS, VILLAGERS, "goal protect 20 villagers", "villagers: kill 6")
    assert shown(fight) == ["Keep 20 villagers alive (24 of 30 villagers)"]
    assert outcome(fight.say("villagers: detach 9 as strays", "villagers: remove 10", "strays: kill 4")) is None
    assert "The fight is lost" in fight.say("strays: kill 1").told
    assert outcome(fight.say("villagers: reinforce 9", "rats: kill 40")) == "lost"
    assert outcome(fight.say("goal off")) == "won"


def test_to_defeat_takes_all_who_are_named_or_the_number_given():
    fight = Played(RATS, BRUTE, "goal defeat brute, rats", "kill brute", "kill 39")
    assert (outcome(fight), outcome(fight.say("remove 1"))) == (None, "won")
    fight = Played(RATS, "goal defeat 10 rats", "kill 9")
    assert (shown(fight), outcome(fight.say("10"))) == (["Defeat 10 mire rats (9 of 10 defeated)"], "won")


def test_a_leader_who_is_yet_to_come_is_not_defeated():
    assert outcome(Played(RATS, "wave ogre round 3", "goal defeat ogre")) is None


def test_a_goal_goes_when_its_subject_is_deleted_but_its_result_stands():
    assert "no longer a goal" in Played(RATS, BRUTE, "goal defeat brute", "delete brute").told
    assert outcome(Played(RATS, BRUTE, "goal defeat brute", "kill brute", "delete brute")) == "won"


def test_a_secret_goal_and_its_result_stay_with_the_gm():
    fight = Played(ANA, RATS, BRUTE, "goal defeat brute secret", "kill brute")
    seen = public(fight.table.view(), steps=99)
    assert (outcome(fight), seen.goals, seen.fight.outcome, "goal" in str(seen.news)) == ("won", (), None, False)
    assert ("Defeat Brute" in fight.say("recap").told, "Defeat" in fight.say("chat recap").told) == (True, False)


def test_each_plan_has_a_command_that_calls_off_that_one_alone():
    setup = (RATS, BRUTE, "goal hold 3", "goal defeat brute", "wave 5 round 4", "wave ogre round 2", "wave 6 round 3")
    fight = Played(*setup, "round 3: morale", "round 2: hide brute", "note one", "note two")
    every = plans(fight.fight)
    for plan in every:
        left = [other.title for other in plans(fight.say(plan.cancel).fight)]
        assert left == [other.title for other in every if other != plan]
        fight.say("undo")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("goal protect 31 villagers", "only 30"),
        ("goal defeat villagers", "party's side"),
        ("goal defeat 41 rats", "only 40"),
        ("goal hold 0 rounds", "1 or more"),
        ("goal off", "no goal"),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused(command, message):
    with pytest.raises(IllegalError, match=message):
        Played(RATS, VILLAGERS, command)


def test_goals_events_and_notes_have_limits():
    fight = Played("add 11 ogres leaders", *(f"goal defeat ogre#{number}" for number in range(1, 11)))
    fight.say(*["note x"] * 50, *["round 2: note x"] * 50)
    for command, limit in {"goal hold 2": "10 goals", "note x": "50 notes", "round 2: note x": "50 events"}.items():
        with pytest.raises(LimitError, match=limit):
            fight.say(command)


def test_the_recap_counts_no_round_after_the_line_was_held():
    with Table.scratch(seed=0) as table:
        table.run("pc Ana hp 900\nadd 20 skeletons\ngoal hold 2 rounds\nattack\nattack")
        assert "**Rounds:** 2" in table.say("recap").text
        table.say("9")
        assert "**Rounds:** 3" in table.say("recap").text


def test_the_turned_are_not_defeated_until_the_turning_runs_out_and_they_stay_away():
    fight = Played("pc Ilya", "add 30 skeletons", "goal defeat 12 skeletons", "turn undead on 16 skeletons")
    assert fight.fight.set_piece.decided_by is None
    assert fight.say(*["end round"] * 10).fight.set_piece.decided_by
