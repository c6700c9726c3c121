import pytest
from playing import RATS, Played

from hordekeeper.errors import IllegalError


def order(*commands):
    return Played(
        "pc Ana hp 99", "pc Bo hp 99", RATS, "add Gnash hp 9", "init Ana 18, Gnash 12, rats 8, Bo 3", *commands
    )


def test_the_unnumbered_act_first_or_roll_and_ties_go_to_characters():
    fight = Played(RATS, "pc Ana", "pc Bo", "add Gnash hp 9", "init rats 40, Ana 40")
    assert fight.turns(5) == ["Bo", "Ana", "Mire rats", "Gnash", "Bo"]
    assert fight.fight.round == 2
    assert 1 <= fight["gnash"].initiative <= 20


@pytest.mark.parametrize(
    ("change", "following"),
    [
        ("kill Gnash", "Mire rats, Bo, Ana, Mire rats"),
        ("delete Gnash", "Mire rats, Bo, Ana, Mire rats"),
        ("delete Ana", "Mire rats, Bo, Gnash, Mire rats"),
        ("kill all", "Bo, Ana, Gnash, Bo"),
        ("hit Bo 99", "Mire rats, Bo, Ana, Gnash"),
        ("pc Cy init 20", "Mire rats, Bo, Cy, Ana"),
        ("pc Cy init 5", "Mire rats, Cy, Bo, Ana"),
        ("init Ana 1", "Mire rats, Bo, Gnash, Mire rats"),
        ("init Bo 30", "Bo, Mire rats, Bo, Ana"),
        ("init Bo before rats", "Bo, Mire rats, Ana, Gnash"),
    ],
)
def test_a_change_on_gnashs_turn_skips_and_repeats_nobody(change, following):
    assert ", ".join(order("next", "next", change).turns(4)) == following


@pytest.mark.parametrize(
    ("effect", "turns"),
    [
        ("dodge Ana", 4),
        ("prone Bo until start", 3),
        ("prone Bo until end", 4),
        ("prone Bo until end of Ana", 5),
        ("prone Bo for 2", 8),
        ("prone Bo for 1 by Gnash", 1),
        ("prone Bo for 1 minute", 40),
    ],
)
def test_an_effect_given_on_anas_turn_ends_on_the_right_turn(effect, turns):
    fight = order("next", effect)
    fight.turns(turns - 1)
    assert any(one.effects for one in fight.fight.characters)
    fight.turns(1)
    assert not any(one.effects for one in fight.fight.characters)


@pytest.mark.parametrize("exit", ["kill Gnash", "delete Gnash"])
def test_an_effect_timed_on_someone_who_has_gone_still_ends(exit):
    fight = order("next", "prone Bo until start of Gnash", exit)
    fight.turns(1)
    assert not fight["bo"].effects


@pytest.mark.parametrize(
    ("edition", "zone", "counts"),
    [
        ("2014", "spirit guardians 10 x4 heroic", [40, 40, 36, 36]),
        ("2024", "spirit guardians 10 x4 heroic", [40, 40, 40, 36]),
        ("2024", "wall of fire 10", [33, 33, 33, 25]),
        ("2024", "tar pit 10 x4 nosave", [40, 40, 36, 36]),
    ],
)
def test_when_a_zone_bites_is_data_of_its_spell(edition, zone, counts):
    fight = order(f"edition {edition}", "next", f"zone {zone}")
    assert [fight.horde.count] + [fight.say("next").horde.count for _ in range(3)] == counts


@pytest.mark.parametrize("end", ["concentrate Ana off", "hit Ana 99", "stunned Ana", "delete Ana", "web by Ana"])
def test_the_end_of_concentration_ends_zones_and_frees_the_held(end):
    assert not order("zone spirit guardians 9 by Ana", end).fight.zones
    assert order("remove 2", "hypnotic pattern by Ana", end).horde.removed == 2


def test_saying_a_zone_again_changes_it_without_a_new_casting():
    fight = order("zone wall of fire 10 by Ana", "zone wall of fire 10 x2 by Ana")
    assert (fight.horde.count, [zone.area.caught for zone in fight.fight.zones]) == (33, [2])


def test_without_initiative_an_attack_ends_the_round():
    fight = Played(RATS, "pc Ana hp 999", "dodge Ana", "zone tar 10 x4 nosave", "wave 7 round 2")
    assert (fight.horde.count, fight["ana"].has("dodging")) == (40, True)
    fight.say("attack")
    assert (fight.horde.count, fight["ana"].has("dodging"), fight.fight.round) == (43, False, 2)


def test_a_shield_that_keeps_the_caster_up_keeps_the_zone_too():
    fight = Played(RATS, "pc Ana hp 46", "zone spirit guardians 10 x4 heroic by Ana", "attack")
    assert (fight.horde.count, len(fight.fight.zones)) == (40, 0)
    fight.say("shield Ana")
    assert (fight.horde.count, len(fight.fight.zones), fight.fight.round) == (36, 1, 2)


def test_waves_repeat_and_come_even_to_an_empty_field():
    fight = Played(RATS, "wave 5 round 2 every 2 x2", "kill all")
    assert [fight.say("attack").horde.count for _ in range(6)] == [5, 5, 10, 10, 10, 10]
    with pytest.raises(IllegalError, match="reinforce 5"):
        fight.say("wave 5 round 2")


def test_reminders_of_morale_legendary_actions_and_lairs():
    assert "half strength" not in order("190").told
    assert "half strength" in order("190", "10").told
    assert "has lost Gnash" in order("hit Gnash 9").told
    fight = order("set Gnash legendary 3 lair", "next")
    assert "lair acts" in fight.told
    assert "legendary" in fight.say("next").told
    assert "legendary" not in fight.say("next").told


def test_those_whom_a_zone_holds_and_frees_in_one_turn_are_still_named():
    fight = Played(RATS, "pc Ana hp 5 ac 9", "zone web by Ana", "attack")
    assert "Restrained mire rats rejoin Mire rats, making 40." in fight.told
    assert "rejoin" in fight.say("landed 2").told


def test_naming_a_zones_caster_afterwards_does_not_double_it():
    fight = order("zone spirit guardians 9", "zone spirit guardians 8 by Ana", "zone spirit guardians 7")
    assert [zone.area.caster for zone in fight.fight.zones] == [fight["ana"].id]
    assert fight["ana"].has("concentrating")
