"""The wording of routines."""

import pytest
from bestiary.gnashers import armed_with, melee

ACTIONS = [
    ("Bite", melee("2d6 cold damage.")),
    ("Hooves", melee("1d4 cold damage.")),
    ("Two-Handed Axe", melee("1d10 cold damage.")),
    ("Longbow", "Ranged Weapon Attack: +6 to hit, range 60 ft. Hit: 3d8 cold damage."),
    ("Stamp (Recharge 6)", melee("9d6 cold damage.")),
    ("Howl", "It howls."),
]


def read(text):
    return armed_with(("Multiattack", text), *ACTIONS)


@pytest.mark.parametrize(
    ("text", "routine"),
    [
        ("It makes two attacks.", {"Bite": 2}),
        ("It makes two melee or ranged attacks.", {"Bite": 2}),
        ("The two-headed drake makes two Bite attacks.", {"Bite": 2}),
        ("It makes three attacks: one with its bite and two with its hooves.", {"Bite": 1, "Hooves": 2}),
        ("It attacks three times, twice with its bite and once with its axe.", {"Bite": 2, "Two-Handed Axe": 1}),
        ("It attacks twice. Once with its bite and once with its hooves.", {"Bite": 1, "Hooves": 1}),
        ("It attacks with its bite and twice with its hooves.", {"Bite": 1, "Hooves": 2}),
        ("It attacks with its bite hooves and axe.", {"Bite": 1, "Hooves": 1, "Two-Handed Axe": 1}),
        ("It makes two Hoof attacks then uses Howl then attacks with its bite.", {"Hooves": 2, "Bite": 1}),
        ("It makes two Hoof attacks and uses Howl twice.", {"Hooves": 2}),
        ("It makes two attacks, using Longbow or Two-Handed Axe in any combination.", {"Two-Handed Axe": 2}),
        ("It makes four attacks using its Bite, Hooves, or a combination of the two.", {"Bite": 4}),
        ("It makes three Longbow attacks or two Hooves attacks.", {"Hooves": 2}),
        ("It makes two attacks with its hooves or fires two longbows.", {"Hooves": 2}),
        ("It makes one Bite attack, three Hoof attacks, or one Longbow attack.", {"Bite": 1}),
        (
            "It makes two Hoof attacks, one Axe attack, or one Bite attack and one Hoof attack.",
            {"Bite": 1, "Hooves": 1},
        ),
        (
            "It makes one Bite attack, one Hoof attack, and one Axe attack, or it makes three Longbow attacks.",
            {"Bite": 1, "Hooves": 1, "Two-Handed Axe": 1},
        ),
        (
            "It makes one Bite attack or uses Howl if available, and it makes two Hoof attacks.",
            {"Bite": 1, "Hooves": 2},
        ),
        ("It makes two Hoof attacks. It can replace one attack with a Bite attack.", {"Hooves": 2}),
        ("It makes two Hoof attacks. One attack can be replaced by Bite.", {"Hooves": 2}),
        ("It makes two Hoof attacks, or four Hoof attacks if it is angry.", {"Hooves": 2}),
        ("It makes two Hoof attacks, or if a chief of rank 6 or higher is near, three Hoof attacks.", {"Hooves": 2}),
        ("It makes three attacks, only one of which can be a bite.", {"Bite": 1, "Two-Handed Axe": 2}),
        ("It makes three melee attacks, but can use its bite only once.", {"Bite": 1, "Two-Handed Axe": 2}),
        ("It makes two melee attacks, each with a different weapon.", {"Bite": 1, "Two-Handed Axe": 1}),
        ("It makes a Bite attack or uses Howl. It then makes two Hoof attacks.", {"Bite": 1, "Hooves": 2}),
        ("It makes two Hoof attacks, and may use a bonus action to make a Bite attack.", {"Hooves": 2}),
        ("It can howl. It then makes two attacks with its longbow.", {"Longbow": 2}),
        ("It makes one Bite attack. If that hits, it makes one Hoof attack.", {"Bite": 1}),
    ],
)
def test_routines(text, routine):
    monster = read(text)
    assert (dict(monster.block.multiattack), monster.doubts) == (routine, ())


@pytest.mark.parametrize(
    ("text", "routine", "doubt"),
    [
        ("It bites once for each of its heads.", {}, "could not be read"),
        ("It makes 1d6 Bite attacks.", {"Bite": 3}, "1d6 attacks are taken as 3"),
        ("It makes one Bite attack and two Tusk attacks.", {"Bite": 1}, "does not have"),
        ("It attacks once with each of its hooves.", {"Hooves": 1}, "varies"),
        ("It makes one Bite attack per head.", {"Bite": 1}, "varies"),
        ("It makes four attacks: one with its bite and two with its hooves.", {"Bite": 1, "Hooves": 2}, "speaks of 4"),
    ],
)
def test_doubtful_routines_are_named(text, routine, doubt):
    monster = read(text)
    assert dict(monster.block.multiattack) == routine
    assert doubt in monster.doubts[0]


def test_a_weapon_that_it_may_repeat_in_place_of_the_routine_is_kept():
    block = read("It makes two Hoof attacks or uses its Longbow twice.").block
    assert block.alternatives == (("Longbow", 2),)


def test_the_other_actions_and_the_saves_in_a_routine_are_marked():
    text = "It uses Howl and makes two Hoof attacks. If both hit, the target makes a DC 9 Str save or falls prone."
    assert read(text).block.passages[0].unused[:3] == ("DC 9", "prone", "Howl")


def test_an_attack_that_the_routine_leaves_out_is_marked():
    text = "It makes one Bite attack. If that hits, it makes one Hoof attack."
    assert read(text).block.passages[0].unused == ("Hooves", "If that hits, it makes one Hoof attack")
