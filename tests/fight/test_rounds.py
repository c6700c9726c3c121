"""Who acts, and when a round ends, in a fight without initiative."""

import pytest
from playing import RATS, Played

MOLES = "add 20 moles homebrew hp 10 ac 12 attack +4 1d6+2 piercing"
ANA = "pc Ana hp 300 ac 15"
BRUTE = "add Brute hp 30 attack +4 1d6"


@pytest.mark.parametrize(
    ("commands", "round_"),
    [
        ([MOLES, "rats: attack"], 1),
        ([MOLES, "rats: attack", "moles: attack"], 2),
        ([MOLES, "rats: attack", "moles: 4", "moles: attack"], 2),
        ([MOLES, "rats: attack", "moles: 4", "rats: attack"], 2),
        ([MOLES, "rats: attack", "moles: kill all"], 2),
        ([MOLES, "stunned moles", "rats: attack"], 2),
        ([MOLES, "rats: attack 8", "moles: attack", "rats: attack 8"], 2),
        (["attack 12", "attack 12", "attack Ana 16"], 2),
        (["attack 12", "attack 29"], 3),
        (["attack 12", "attack"], 3),
        (["attack 12", "3", "attack 12"], 3),
        (["attack 12", "shield Ana", "saves 4", "roll d20", "rats:", "attack 12"], 2),
        (["reach 4", "attack", "attack 4"], 3),
        ([BRUTE, "attack", "brute: attack", "brute: attack", "attack"], 3),
        (["detach 10 as archers", "rats: attack", "archers: attack"], 2),
        (["detach 10 as archers", "archers: attack", "3", "rats: attack"], 2),
        ([BRUTE, "kill all", "brute: attack", "brute: attack"], 3),
        (["end round"], 2),
        (["init Ana 20, rats 5", "next", "end round"], 2),
        (["attack", "attack", "init Ana 20, rats 5", "next"], 3),
    ],
    ids=str,
)
def test_the_round_ends_once_every_horde_has_had_its_turn(commands, round_):
    assert Played(ANA, RATS, *commands).fight.round == round_


def test_the_rounds_end_moves_behind_attacks_that_follow_directly():
    fight = Played(ANA, RATS, BRUTE, "dodge Ana", "wave 10 round 2", "zone tar 10 x2 nosave", "attack 20")
    fight.say("attack 10")
    assert (fight.hps, fight.horde.count) == ([285], 48)
    assert "disadvantage" in fight.say("brute: attack").told
    assert (fight.horde.count, fight["ana"].has("dodging"), fight.fight.round) == (48, False, 2)


def test_a_zone_that_thins_the_horde_first_does_not_refuse_its_attack():
    assert Played(ANA, RATS, "zone tar 10 x4 nosave", "attack 40").hps == [300 - 9 * 5]


def test_a_horde_that_stays_idle_still_stands_in_its_zone():
    assert Played(ANA, RATS, "zone tar 10 x4 nosave", "end round").horde.count == 36


def test_on_its_turn_a_horde_attacks_with_its_detachments_whatever_is_in_focus():
    fight = Played(ANA, RATS, "detach 20 as flankers adv", MOLES, "init rats 20, moles 5, Ana 1", "next", "attack")
    assert fight.hps == [300 - (5 + 10) * 5]
    assert fight.told.startswith("Ana: 40 mire rats attack")
    assert fight.say("shield Ana").hps == [300 - 13 * 5]
    assert fight.say("12")["moles"].count == 19


@pytest.mark.parametrize(("method", "damage"), [("quarter", (8 + 3) * 5), ("odds", (10 + 5) * 5)])
def test_shield_counts_against_every_volley_of_the_round(method, damage):
    fight = Played(ANA, RATS, MOLES, f"rule rolls {method}", "rats: attack", "shield Ana", "moles: attack")
    assert fight.hps == [300 - damage]
    assert not fight["ana"].effects


def test_hordes_share_the_room_around_a_target_unless_they_shoot_or_face_another_way():
    start = (ANA, "pc Bo hp 300", RATS, MOLES, "reach 8", "front Ana")
    assert Played(*start, "rats: attack").hps == [295, 300]
    assert Played(*start, "moles: front Bo", "rats: attack", "moles: attack").hps == [290, 290]
    assert Played(*start, "set moles attack +4 5 ranged", "rats: attack").hps == [290, 300]


def test_bystanders_are_attacked_last_and_take_no_turn():
    fight = Played("pc Ana hp 5 ac 15", RATS, "add 30 villagers ally", "add 12 guards ally", "add gate hp 90 bystander")
    assert sorted(fight.turns(3)) == ["Ana", "Guards", "Mire rats"]
    fight.say("hit Ana 5", "rats: attack")
    assert (fight["guards"].count < 12, fight["villagers"].count) == (True, 30)
