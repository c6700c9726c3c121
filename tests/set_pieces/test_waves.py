import pytest
from playing import RATS, Played

from hordekeeper.errors import IllegalError, MissingFigureError

ANA = "pc Ana hp 900 ac 15"


def test_a_leader_waits_unseen_and_takes_no_turn_until_it_arrives():
    fight = Played(ANA, RATS, "wave ogre round 2", "init Ana 20, ogre 15, rats 10")
    assert ("Ogre" in fight.overheard, "Ogre" in fight.say("recap").told) == (False, False)
    assert fight.turns(5) == ["Ana", "Mire rats", "Ana", "Ogre", "Mire rats"]
    assert "Ogre arrives!" in fight.overheard


def test_a_hidden_leader_in_the_fight_is_the_one_who_is_meant():
    fight = Played(RATS, "add adult black dragon hidden", "wave dragon round 2")
    assert ("lost" in fight.told, len(fight.fight.monsters), fight.fight.monsters[0].standing) == (False, 1, False)
    assert fight.say("wave off").fight.monsters[0].standing
    assert not fight.say("undo", "end round").fight.monsters[0].hidden


def test_revealing_a_leader_brings_it_early_and_once():
    fight = Played(RATS, "wave ogre round 2", "reveal ogre")
    assert (fight["ogre"].standing, "arrives" in fight.say("end round").told) == (True, False)


@pytest.mark.parametrize(
    "planned",
    [
        ["wave 20 ghouls round 2", "hide ghouls"],
        ["wave 20 ghouls round 2 hidden"],
        ["wave 20 ghouls round 3", "hide ghouls", "wave 5 ghouls round 2"],
        ["wave ghoul round 2", "hide ghoul"],
    ],
)
def test_a_wave_that_is_hidden_arrives_hidden(planned):
    fight = Played(ANA, RATS, *planned, "attack")
    assert (len(fight.fight.foes), "houl" in fight.overheard) == (2, False)


def test_a_name_calls_off_that_hordes_waves_alone_and_one_who_never_came_leaves():
    fight = Played(RATS, "wave 5 round 2", "wave 20 ghouls round 2", "wave 3 ghouls round 4", "wave ogre round 2")
    fight.say("ghouls: wave off", "wave off ogre", "end round")
    assert [(one.name, one.count) for one in fight.fight.combatants] == [("Mire rats", 45)]
    with pytest.raises(IllegalError, match="No wave"):
        fight.say("wave off")


def test_a_wave_follows_a_detachment_back_into_its_horde():
    assert Played(RATS, "detach 9 as flank", "flank: wave 5 round 2", "merge", "end round").horde.count == 45


def test_a_wave_past_the_limit_is_cut_short_and_says_so():
    assert "40 mire rats of that wave never come" in Played(RATS, "split", "wave 500 round 2", "end round").told


def test_a_wave_of_a_horde_needs_its_number():
    with pytest.raises(MissingFigureError, match="How many"):
        Played("add 20 ghouls", "wave ghouls round 2")
