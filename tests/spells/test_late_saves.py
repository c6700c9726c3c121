"""The GM casts first, and hears the players' saves afterwards."""

import pytest
from playing import Played

from hordekeeper.errors import AmbiguousError, IllegalError

PARTY = ("pc Ana hp 80", "pc Bram hp 20", "add mage", "add adult black dragon", "add 4 ogres")


def state(played):
    fight = played.fight
    return fight.roster, fight.round, fight.zones, fight.score


@pytest.mark.parametrize("initiative", [(), ("next",)])
@pytest.mark.parametrize("spell", ["mage: fireball", "mage: hold person", "dragon: breath", "mage: cone of cold"])
@pytest.mark.parametrize("answer", ["save Bram saved", "save Bram 25", "Bram saved"])
def test_a_late_save_gives_what_it_would_have_given_in_the_command(initiative, spell, answer):
    late = Played(*PARTY, *initiative, f"{spell} on Bram, Ana, ogre 2", "show", answer)
    early = Played(*PARTY, *initiative, f"{spell} on Bram saved, Ana, ogre 2")
    assert state(late) == state(early)


def test_the_round_that_a_breath_ended_ends_once():
    fight = Played("pc Ana hp 200", "pc Bram hp 200", "add adult black dragon", "dragon: breath 50 on Ana, Bram")
    assert (fight.say("save Ana 18", "save Bram 17").hps, fight.fight.round) == ([175, 150], 2)


def test_each_character_has_a_button_until_answered():
    fight = Played(*PARTY, "mage: fireball 30 on Ana, Bram")
    assert fight.hps == [50, 0]
    fight.say(next(line for line in fight.reply.lines if line.offers).offers[1].command)
    assert fight.hps == [50, 5]
    assert [offer.label for line in fight.reply.lines for offer in line.offers] == ["Ana saved"]
    assert "drops" not in fight.overheard


def test_a_save_that_could_be_for_concentration_is_asked_about():
    fight = Played(*PARTY, "concentrate Ana", "mage: fireball 30 on Ana")
    with pytest.raises(AmbiguousError) as refusal:
        fight.say("save Ana 14")
    against_fireball, to_concentrate = refusal.value.readings
    assert "no longer concentrating" in fight.say(to_concentrate).told
    assert fight.say("undo", against_fireball).hps[0] == 65
    assert "still concentrating" in fight.say("save Ana 14").told


def test_it_is_too_late_once_something_else_has_happened():
    fight = Played(*PARTY, "mage: fireball 30 on Ana", "hit mage 5")
    with pytest.raises(IllegalError, match="`undo` back to it"):
        fight.say("save Ana saved")


def test_a_spell_cast_by_an_event_offers_no_amendment():
    fight = Played(*PARTY, "round 2: fireball 30 on Ana", "end round")
    assert fight.hps[0] == 50
    assert fight.fight.last_cast is None
    assert "Ana saved" not in fight.told


def test_the_saves_are_asked_for_before_any_other_question():
    fight = Played(*PARTY, "concentrate Ana", "mage: cloudkill on Ana")
    labels = [offer.label for line in fight.reply.lines for offer in line.offers]
    assert labels == ["Ana saved", "Saved", "Failed", "Keep it up"]
