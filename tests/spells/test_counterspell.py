"""Counterspell, said straight after a spell."""

import pytest
from playing import Played

from hordekeeper.errors import MissingFigureError

PARTY = ("pc Mira level 9 wizard", "pc Bo hp 90 ac 5", "add mage")
UNHURT = [56, 90]


@pytest.mark.parametrize("initiative", [(), ("init mage 20, Mira 10, Bo 5", "next")])
@pytest.mark.parametrize("spell", ["fireball on Mira, Bo", "magic missile on Bo", "fire bolt on Bo", "fly"])
def test_it_takes_the_spell_back_and_both_pay(initiative, spell):
    cast = Played("edition 2014", *PARTY, *initiative, f"mage: {spell}")
    fight = Played("edition 2014", *PARTY, *initiative, f"mage: {spell}", "counterspell by Mira")
    assert (fight.hps, fight["mage"].effects, fight["mira"].spent) == (UNHURT, (), ("Level 3 slots",))
    assert (fight["mage"].spent, fight.fight.round) == (cast["mage"].spent, cast.fight.round)
    assert "damage" not in fight.overheard
    assert "is countered" in fight.overheard


def test_a_higher_spell_asks_for_the_players_check():
    fight = Played("edition 2014", *PARTY, "mage: cone of cold on Mira, Bo")
    hurt = fight.hps
    with pytest.raises(MissingFigureError, match="DC 15") as asked:
        fight.say("cast counterspell by Mira")
    lost, kept = asked.value.readings
    assert fight.say(lost).hps == UNHURT
    assert (fight.say("undo", kept).hps, fight["mira"].spent) == (hurt, ("Level 3 slots",))
    assert fight.say("Bo saved").hps[1] > hurt[1]


def test_a_monster_rolls_its_check():
    fight = Played("edition 2014", *PARTY, "cone of cold 10 on mage by Mira", "mage: counterspell")
    assert "on the DC 15 check" in fight.told
    assert (fight["mage"].hp == 40) == ("is countered" in fight.told)


@pytest.mark.parametrize(("dc", "stopped"), [(30, True), (1, False)])
def test_in_2024_the_caster_saves(dc, stopped):
    fight = Played(*PARTY, "mage: fireball 20 on Bo", f"counterspell by Mira dc {dc}")
    assert (fight["bo"].hp, len(fight["mage"].spent)) == (90 if stopped else 70, 1)


def test_in_2024_the_slot_is_not_lost():
    fight = Played(*PARTY, "fireball 20 on mage by Mira", "mage: counterspell on Mira failed")
    assert (fight["mage"].hp, fight["mira"].spent) == (fight["mage"].max_hp, ())


@pytest.mark.parametrize("before", [["mage: fireball 20 on Bo", "prone Bo"], ["dragon: breath 20 on Bo"]])
def test_otherwise_it_says_that_nothing_is_taken_back(before):
    fight = Played(*PARTY, "add young red dragon", *before, "counterspell by Mira")
    assert fight["bo"].hp == 70
    assert "Nothing is taken back" in fight.told


def test_the_players_do_not_learn_what_a_hidden_caster_lost():
    fight = Played("edition 2014", *PARTY, "hide mage", "mage: fireball on Bo", "counterspell by Mira")
    assert "Fireball" not in fight.overheard
