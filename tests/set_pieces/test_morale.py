import pytest
from playing import Played

THINGS = "add 40 things hp 10 wis +0"


@pytest.mark.parametrize(
    ("command", "fled"),
    [
        ("morale", 18),
        ("morale dc 15", 28),
        ("morale +4", 10),
        ("morale adv", 8),
        ("morale dis", 28),
        ("morale dc 30", 40),
    ],
)
def test_a_pooled_horde_goes_by_true_odds_whatever_the_rules(command, fled):
    assert Played(THINGS, command).horde.removed == fled


def test_individuals_and_leaders_roll():
    assert len({Played("add 6 ogres", "morale", seed=seed).horde.removed for seed in range(20)}) > 2
    assert {Played("add ogre", "morale ogre", seed=seed)["ogre"].removed for seed in range(20)} == {True, False}


def test_the_fearless_and_the_helpless_stay():
    assert "cannot be frightened" in Played("add 40 things hp 10 immune frightened", "morale").told
    assert Played(THINGS, "stunned things", "morale").horde.count == 40


def test_half_strength_offers_a_check_that_takes_detachments_in():
    fight = Played(THINGS, "detach 10 as flank", "things: kill 20")
    (offer,) = (offer for line in fight.reply.lines for offer in line.offers)
    assert [horde.removed for horde in fight.say(offer.command).fight.hordes] == [5, 5]


def test_a_fallen_leader_offers_a_check_of_every_enemy_horde():
    fight = Played(THINGS, "add 20 others hp 5", "add 20 guards ally", "add ogre", "kill ogre")
    fight.say(fight.reply.lines[-1].offers[0].command)
    assert [horde.removed for horde in fight.fight.hordes] == [18, 9, 0]
    assert "18 things flee." in fight.overheard


def test_a_rout_to_half_strength_does_not_ask_again():
    assert "half strength" not in Played(THINGS, "morale dc 15").told


def test_one_of_a_group_goes_by_its_own_conditions():
    fight = Played("add 4 ogres", "paralyzed ogre 2", "bless ogre 3", "morale dc 40")
    assert fight.reply.text.splitlines()[:3] == [
        "2 ogres flee. 2 remain.",
        "Ogre 2 is incapacitated, and cannot flee.",
        "Ogre 3 flees.",
    ]
    assert [member.number for member in fight.horde.members] == [2]
