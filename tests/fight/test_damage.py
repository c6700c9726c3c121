import pytest
from playing import RATS, Played

from hordekeeper.errors import IllegalError, LimitError


def test_the_result_is_a_sentence_with_its_arithmetic_beneath():
    assert Played(RATS, "7", "26").told.splitlines() == [
        "26 damage, and 3 mire rats fall. 37 remain, 7 damage to the next kill.",
        "  tally 7 + 26 = 33 → 3 × 10 hp slain, tally 3",
    ]


def test_damage_with_no_type_meets_no_defence_and_says_so():
    fight = Played("add 20 skeletons", "6")
    assert fight.standing == (20, 6)
    assert "vulnerable to bludgeoning" in fight.told
    assert fight.say("3 bludgeoning").standing == (20, 12)


def test_an_empty_horde_has_no_tally_and_takes_no_more():
    fight = Played(RATS, "add wight", "4", "remove all")
    assert fight.standing == (0, 0)
    with pytest.raises(IllegalError, match="No mire rats are standing"):
        fight.say("5")


@pytest.mark.parametrize("change", ["rule hp 10", "rules classic", "rule pool off", "set hp 3", "split"])
def test_changing_a_setting_never_kills(change):
    fight = Played("add 9 moles hp 12", "11", change, "rule pool on", "0")
    assert fight.horde.count == 9


def test_one_hordes_rule_leaves_the_others_alone():
    fight = Played("add 9 moles hp 13", "add 9 voles hp 13", "moles: rule hp 10")
    assert [fight.fight.hp_each(horde) for horde in fight.fight.hordes] == [10, 13]


def test_after_a_split_damage_goes_to_the_most_wounded_or_to_the_one_named():
    fight = Played("add 4 moles hp 10 pooled", "16", "split", "hit mole#3 7", "2")
    assert [(one.number, one.hp) for one in fight.horde.members] == [(1, 4), (2, 10), (3, 1)]
    fight.say("50")
    assert [(one.number, one.hp) for one in fight.horde.members] == [(1, 4), (2, 10)]


def test_pooling_again_keeps_every_wound():
    assert Played(
        "add 4 moles hp 10 pooled", "split", "hit mole#1 7", "hit mole#2 6", "moles: rule pool on"
    ).standing == (
        4,
        13,
    )


def test_the_split_is_offered_at_eight():
    assert "split" not in Played(RATS, "310").told
    assert "`split`" in Played(RATS, "320").told


def test_too_many_to_track_singly_are_refused_and_stay_pooled():
    fight = Played("add 501 moles hp 3")
    with pytest.raises(LimitError, match="500"):
        fight.say("rule pool off")
    assert fight.fight.settings.pool == "on"


def test_undead_fortitude_is_rolled_for_individuals_only():
    def survivors(*commands):
        return Played("edition 2014", *commands).horde.count

    assert survivors("add 100 zombies hp 4", "area x100 4 nosave") == 0
    # DC 9 against +3 needs a 6.
    assert 60 < survivors("rule pool off", "add 100 zombies hp 4", "area x100 4 nosave") < 90
    assert survivors("rule pool off", "add 100 zombies hp 4", "area x100 4 radiant nosave") == 0


def test_a_fortitude_that_cannot_fail_turns_a_million_hits_at_once():
    fight = Played("add zombie con +30", "add 1000000 gnats hp 1 attack +30 1 ally", "gnats: attack zombie")
    assert fight["zombie"].hp == 1


def test_temporary_hit_points_go_first_and_do_not_stack():
    fight = Played("pc Ana hp 20", "temp Ana 8", "temp Ana 5", "hit Ana 11")
    assert (fight["ana"].hp, fight["ana"].temp_hp) == (17, 0)


def test_death_saves():
    fight = Played("pc Ana hp 20", "hit Ana 25", "death Ana 10", "death Ana 9", "hit Ana 1")
    assert (fight["ana"].death_successes, fight["ana"].death_failures) == (1, 2)
    assert fight.say("death Ana 2")["ana"].dead
    assert fight.say("undo", "death Ana 20")["ana"].hp == 1
    assert fight["ana"].death_failures == 0
    assert fight.say("hit Ana 1", "death Ana 15", "death Ana saved", "death Ana 11")["ana"].stable


def test_massive_damage_kills_outright():
    assert not Played("pc Ana hp 20", "hit Ana 39")["ana"].dead
    assert Played("pc Ana hp 20", "hit Ana 40")["ana"].dead


def test_hit_points_can_be_corrected_apart_from_their_maximum():
    fight = Played("pc Ana hp 20", "set Ana hp 7")
    assert (fight["ana"].hp, fight["ana"].max_hp) == (7, 20)
    fight.say("pc Ana hp 15")
    assert (fight["ana"].hp, fight["ana"].max_hp) == (15, 15)
