"""Counterspell, said straight after a spell."""

import pytest
from msgspec.structs import replace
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


CLERICS = ("edition 2014", *PARTY, "pc Ilya level 9 cleric", "add 20 zombies", "add acolyte")
ZONES_AND_BLESSINGS = [
    ("zone spirit guardians on 8 zombies by Ilya", "Ilya", "mage"),
    ("zone wall of fire on 8 zombies by Mira", "Mira", "mage"),
    ("mage: zone wall of fire on Bo", "mage", "Mira"),
    ("bless Bo, Mira by Ilya", "Ilya", "mage"),
    ("bless zombies for 3 held by acolyte", "acolyte", "Mira"),
]


def field(fight):
    """All but the counts."""
    return [replace(one, spent=()) for one in fight.fight.combatants], fight.fight.zones


@pytest.mark.parametrize(("spell", "caster", "foe"), ZONES_AND_BLESSINGS)
def test_it_takes_back_a_zone_or_a_blessing_and_leaves_it_as_it_was_if_it_fails(spell, caster, foe):
    fight = Played(*CLERICS)
    before = field(fight)
    cast, paid, rounds = field(fight.say(spell)), fight[caster].spent, fight.fight.round
    assert cast != before
    for result, wanted in (("failed", before), ("saved", cast)):
        fight.say(f"counterspell by {foe} on {caster} {result}")
        assert (field(fight), fight[caster].spent, fight.fight.round) == (wanted, paid, rounds)
        assert fight[foe].spent == ("Level 3 slots",)
        fight.say("undo")


def test_it_takes_back_a_blessing_with_no_caster_but_not_a_change_to_a_zone():
    assert not Played(*CLERICS, "bless Bo", "mage: counterspell")["bo"].effects
    fight = Played(*CLERICS, "zone spirit guardians by Ilya", "zone spirit guardians x6", "mage: counterspell")
    assert (len(fight.fight.zones), "Nothing is taken back" in fight.told) == (1, True)
