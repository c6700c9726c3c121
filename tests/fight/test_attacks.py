from statistics import mean

import pytest
from playing import RATS, Played

from hordekeeper.errors import IllegalError, MissingFigureError

PARTY = "pc Ana hp 200 ac 19", "pc Bo hp 200 ac 11", "pc Cy hp 200 ac 15"


def hits(*commands):
    """The hits that Ana, Bo and Cy have taken."""
    return [(200 - hp) // 5 for hp in Played(RATS, *PARTY, *commands).hps]


@pytest.mark.parametrize(
    ("commands", "taken"),
    [
        (["attack 36"], [3, 3, 3]),
        (["attack"], [3, 4, 3]),
        (["attack 3"], [0, 1, 0]),
        (["attack 2"], [0, 0, 0]),
        (["attack 2 up"], [0, 1, 0]),
        (["attack 30 adv"], [5, 5, 5]),
        (["attack 30 dis"], [1, 1, 1]),
        (["rules classic", "attack 30 dis"], [0, 0, 0]),
        (["attack Ana, Cy"], [5, 0, 5]),
        (["attack Ana 8 adv, Bo"], [4, 8, 0]),
        (["attack 20 adv Ana 8 dis, Bo"], [2, 6, 0]),
        (["attack Ana 5 up, Bo 5 up"], [2, 2, 0]),
        (["front Cy, Ana", "reach 4", "attack"], [1, 0, 1]),
        (["reach 4", "attack Ana 12, Bo"], [3, 1, 0]),
        (["reach 4", "attack 36 ranged"], [3, 3, 3]),
        (["front Ana", "front off", "attack 36"], [3, 3, 3]),
        (["attack 36 rolls 11 7"], [0, 6, 3]),
        (["attack 36 rolls 20 1"], [3, 3, 3]),
        (["attack 30 odds"], [3, 7, 5]),
        (["attack 36 mob"], [3, 6, 6]),
        (["attack 30 +5"], [5, 5, 5]),
        (["dodge Bo", "attack Bo 20, Cy 20"], [0, 2, 5]),
        (["prone Bo", "attack Bo 20", "attack Bo 20 ranged"], [0, 12, 0]),
    ],
)
def test_who_is_hit_how_often(commands, taken):
    assert hits(*commands) == taken


@pytest.mark.parametrize(
    ("commands", "taken"),
    [
        (["attack 36", "shield Bo"], [3, 1, 3]),
        (["attack 36", "shield Bo", "landed Ana 7", "shield Cy"], [7, 1, 1]),
        (["attack 36", "shield Bo", "landed Ana 7", "undo"], [3, 1, 3]),
        (["attack 30 odds", "shield Cy"], [3, 7, 2]),
        (["attack 36 rolls 11 7", "shield Bo"], [0, 0, 3]),
        (["attack 36 mob", "shield Bo"], [3, 6, 6]),
        (["attack Bo 12", "help", "landed 1"], [0, 1, 0]),
    ],
)
def test_amending_one_target_leaves_the_rest_of_the_volley(commands, taken):
    assert hits(*commands) == taken


@pytest.mark.parametrize(
    ("commands", "reason"),
    [
        (["attack", "3", "shield Bo"], "undo"),
        (["attack Ana", "shield Bo"], "not a target"),
        (["attack", "shield Bo", "shield Bo"], "already"),
        (["attack 3", "landed Bo 2"], "only 1"),
        (["attack", "shield"], "which target"),
        (["attack 41"], "From 1 to 40"),
        (["attack 10 Ana 8, Bo 8"], "come to 16"),
        (["stunned rats", "attack 3"], "incapacitated"),
    ],
)
def test_what_cannot_be_is_refused(commands, reason):
    with pytest.raises(IllegalError, match=reason):
        hits(*commands)


def test_the_volley_reads_aloud_with_what_real_dice_would_give():
    fight = Played(RATS, "pc Mira hp 30 ac 12", "pc Bram hp 60 ac 14", "concentrate Mira", "rage Bram", "attack 16")
    assert fight.told.splitlines() == [
        "Mira: 8 mire rats attack, 2 hit, 5 piercing each, 10 in all. 20 hit points left. "
        "Two DC 10 concentration saves.",
        "Bram: 8 mire rats attack, 2 hit, 2 piercing each, 4 in all (raging). 56 hit points left.",
        "  2 × 5 piercing → 2 (raging)",
        "  Attack +4: 16 × 1/4 = 4 hits · real dice would average 9.6",
        "If Mira fails, `concentrate Mira off` ends the spell.",
        "Round 2 begins.",
    ]


def test_the_result_offers_shield_for_a_high_ac_and_a_roll_for_no_hits():
    assert "`shield Ana`" in Played(RATS, "pc Ana ac 23", "attack 8").told
    fight = Played(RATS, "pc Ana ac 1", "attack 2")
    assert "`roll`" in fight.told
    assert fight.say("roll").fight.amendable.volley.groups[0].rolls.method == "dice"


def test_a_missing_figure_is_asked_for_by_name():
    with pytest.raises(MissingFigureError, match="AC of Ana"):
        Played(RATS, "pc Ana", "attack odds")
    with pytest.raises(MissingFigureError, match="attack of Moles"):
        Played("add 9 moles hp 3", "attack")


def test_with_no_characters_entered_the_party_takes_the_hits():
    assert (
        Played(RATS, "attack 20").reply.lines[0].text
        == "The party: 20 mire rats attack, 5 hit, 5 piercing each, 25 in all."
    )


def test_the_fallen_take_no_more_and_are_then_left_alone():
    fight = Played(RATS, "pc Ana hp 7", "pc Bo hp 99", "front Ana", "attack")
    assert (fight["ana"].hp, fight["ana"].death_failures, fight["bo"].hp) == (0, 0, 99)
    assert fight.say("attack 8").hps == [0, 89]


def test_each_kind_of_a_multiattack_is_its_own_volley():
    fight = Played("edition 2014", "add 8 owlbears pooled", "pc Ana hp 200", "attack 8")
    assert [(group.attack.name, group.hits) for group in fight.fight.amendable.volley.groups] == [
        ("Beak", 2),
        ("Claws", 2),
    ]
    assert fight.hps == [200 - 2 * 10 - 2 * 14]
    assert fight.say("shield Ana").hps == [200 - 2 * 10]


def test_a_chosen_weapon_holds_until_it_is_changed():
    def weapon(fight):
        return fight.fight.amendable.volley.groups[0].attack.name

    fight = Played("add 20 skeletons", "attack with shortb", "attack")
    assert weapon(fight) == "Shortbow"
    assert weapon(fight.say("attack with usual")) == "Shortsword"


def test_pack_tactics_is_for_a_hordes_melee_and_is_named():
    fight = Played("edition 2014", "add 20 kobolds", "pc Ana hp 200", "attack 20")
    assert (fight.hps, "Pack Tactics" in fight.told) == ([160], True)
    assert fight.say("undo", "attack 20 with sling").hps == [180]


def test_a_rider_is_listed_once_for_each_hit():
    assert "Three DC 10 Constitution saves or be paralyzed" in Played("edition 2014", "add 12 ghouls", "attack").told


def test_uncanny_dodge_and_reduction_work_on_single_hits():
    assert Played(RATS, "pc Ana hp 50 reduce 1", "attack 12", "uncanny Ana").hps == [50 - 1 - 4 - 4]


def test_a_bonus_moves_the_quarter_and_the_damage():
    assert Played(RATS, "pc Ana hp 200", "bonus attack +1 damage -2", "attack 20").hps == [200 - 6 * 3]


def test_shield_under_dice_keeps_the_rolls_and_never_adds_damage():
    for seed in range(30):
        fight = Played(RATS, *PARTY, "attack dice", seed=seed)
        before, faces = fight.hps, fight.fight.amendable.volley.groups[0].rolls.faces
        after = fight.say("shield Bo").hps
        group = fight.fight.amendable.volley.groups[0]
        assert (group.rolls.faces, group.hits) == (faces, sum(faces[11:]))
        assert (after[0], after[2]) == (before[0], before[2])
        assert after[1] >= before[1]


@pytest.mark.parametrize("attackers", [400, 400_000])
def test_rolled_damage_averages_what_the_dice_say_with_critical_hits(attackers):
    def damage(seed):
        fight = Played(f"add {attackers} moles hp 1 attack +4 1d6+2", "pc Ana ac 16", "attack dice", seed=seed)
        return fight.reply.outcome.events[0].harm[0].damage / attackers

    assert mean(map(damage, range(25))) == pytest.approx(0.45 * 5.5 + 0.05 * 3.5, rel=3 / attackers**0.5)


def test_allies_use_true_odds_and_land_their_hits_in_the_tally():
    fight = Played(RATS, "add 20 militia hp 6 ac 10 attack +3 1d6 ally", "militia: attack", "3")
    assert (fight.standing, fight["militia"].count) == ((37, 9), 20)
    assert fight.say("attack 8 militia")["militia"].count == 19


def test_a_leader_attacks_by_name_or_on_its_own_turn():
    fight = Played(RATS, "add Gnash hp 9 attack +30 7", "pc Ana hp 99 ac 5", "init Gnash 99", "next", "next", "attack")
    assert fight.fight.amendable.volley.attacker == fight["gnash"].id


@pytest.mark.parametrize(
    ("edition", "command", "attacks"),
    [
        ("2014", "wights: attack with longbow", 2),
        ("2014", "wights: attack ranged", 2),
        ("2014", "wights: attack with life drain", 1),
        ("2014", "thugs: attack with heavy crossbow", 1),
        ("2014", "thugs: attack with heavy crossbow x3", 3),
        ("2024", "wights: attack with necrotic bow", 2),
    ],
)
def test_another_weapon_strikes_as_often_as_the_multiattack_allows(edition, command, attacks):
    fight = Played(f"edition {edition}", "add 10 wights", "add 10 thugs", command)
    assert [group.rolls.count for group in fight.fight.amendable.volley.groups] == [10 * attacks]


def test_those_who_cannot_reach_are_counted_in_the_result():
    fight = Played("pc Ana hp 500", RATS, "reach 6")
    assert "34 more cannot reach" in fight.say("attack").told
    assert "34 more cannot reach" in fight.say("landed 1").told
    assert "4 more cannot reach" in fight.say("attack 10").told
    assert "cannot reach" not in fight.say("attack Ana 8").told
