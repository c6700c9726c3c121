"""A few monsters as individuals, leaders of one kind, and monsters made from a rating or a class."""

import pytest
from playing import RATS, Played

from hordekeeper.bestiary import bundled
from hordekeeper.errors import IllegalError
from hordekeeper.language.plurals import plural, singular


def hit_points(fight):
    return [member.hp for member in fight.horde.members]


def test_eight_or_fewer_are_individuals_until_they_grow():
    fight = Played("add 4 moles hp 10", "17", "4", "split", "reinforce 5")
    assert hit_points(fight) == [6, *[10] * 7]
    fight.say("reinforce 1000")
    assert (fight.standing, fight.horde.members, fight.horde.rules) == ((1008, 4), None, ())


@pytest.mark.parametrize("commands", [["add 4 moles hp 10 pooled"], ["add 4 moles hp 10", "moles: rule pool on"]])
def test_the_gm_can_pool_a_few(commands):
    fight = Played(*commands, "17")
    assert (fight.standing, fight.horde.rules[-1:] in [(), (("pool", "on"),)]) == ((3, 7), True)
    assert fight.fight.settings_of(fight.horde).rolls == "quarter"


def test_a_few_stay_individuals_where_nothing_is_pooled():
    assert len(Played("add 4 moles hp 10", "rule pool off", "reinforce 20").horde.members) == 24


def test_one_of_a_group_is_healed_set_killed_and_removed_by_its_number():
    fight = Played("add 5 ogres", "hit ogre 2, ogre 3 20", "heal ogre 2 5", "set ogre 4 hp 30")
    assert hit_points(fight.say("kill ogre 1", "remove ogre5")) == [53, 48, 30]
    with pytest.raises(IllegalError, match="no living member #1"):
        fight.say("hit ogre 1 19")


def test_one_of_a_group_attacks_and_is_attacked():
    fight = Played("pc Ana hp 200 ac 1", "add 12 guards ally", "add 3 ogres", "guards: attack ogre 3")
    assert [member.hp < 68 for member in fight["ogres"].members] == [False, False, True]
    assert "1 ogre attacks" in fight.say("ogre 2: attack").told


def test_leaders_of_a_kind_answer_to_their_plural():
    fight = Played("pc Ana hp 200 ac 1", "pc Bo hp 200 ac 1", "add 2 ogres leaders", "hit ogres 8", "hit ogre 2 10")
    assert [one.hp for one in fight.fight.monsters] == [60, 50]
    assert [group.target for group in fight.say("ogres: attack").fight.amendable.volley.groups] == [1, 2]
    assert fight.fight.round == 2
    fight.say("hide ogres", "next")
    assert len({(one.initiative, one.hidden) for one in fight.fight.monsters}) == 1


def test_damage_and_healing_take_several_names_and_the_word_half():
    fight = Played("pc Ana hp 50", "pc Bo hp 50", "hit Ana, Bo 29 half", "heal Ana and Bo 4")
    assert fight.hps == [40, 40]
    assert len(set(fight.say("hit Ana Bo 4d6").hps)) == 1


def test_a_challenge_rating_fills_what_was_not_typed():
    warlord = Played("add warlord cr 5 ac 18")["warlord"]
    assert (warlord.hp, warlord.ac, warlord.block.multiattack[0][1]) == (95, 18, 3)


def test_a_class_and_level_fill_the_gaps_and_follow_a_new_level():
    fight = Played("pc Mira level 5 wizard ac 19", "hit Mira 5")
    fifth = fight["mira"]
    sixth = fight.say("set Mira level 6")["mira"]
    assert (sixth.ac, sixth.dc, sixth.max_hp - sixth.hp) == (19, 15, 5)
    assert sixth.max_hp > fifth.max_hp


def test_a_class_is_no_keyword_in_a_monsters_name():
    assert Played("add 20 orc wizard hp 10").horde.name == "Orc wizard"


@pytest.mark.parametrize("command", ["roll 1d20+5", "d20", "1d20+5", "roll 2d6", "roll d20 adv"])
def test_rolling_dice_harms_nobody(command):
    fight = Played(RATS, command)
    assert (fight.standing, " rolls " in fight.told) == ((40, 0), True)


@pytest.mark.parametrize(
    ("commands", "damage"),
    [
        (["add 20 goblins", "attack adv"], 10 * 7),
        (["add 20 goblins", "attack"], 5 * 5),
        (["edition 2014", "add 20 hobgoblins", "attack"], 5 * 12),
        (["edition 2014", "add 20 hobgoblins", "attack flat"], 5 * 5),
        (["edition 2014", "add 20 boars", "attack"], 5 * 4),
        (["edition 2014", "add 20 boars", "attack charge"], 5 * 7),
    ],
    ids=str,
)
def test_extra_damage_is_added_where_its_condition_holds(commands, damage):
    assert Played("pc Ana hp 200 ac 15", *commands).hps == [200 - damage]


def test_extra_damage_that_is_left_out_is_named_with_its_word():
    assert "`attack charge`" in Played("pc Ana", "edition 2014", "add 20 boars", "attack").told


def test_every_bundled_name_keeps_its_singular():
    names = {name for edition in ("2014", "2024") for name in bundled.monsters(edition)}
    assert [name for name in sorted(names) if singular(plural(name)) != name] == []


def test_no_limit_makes_damage_impossible():
    fight = Played("pc Mira hp 10", "rule pool off", "add 500 skeletons", "web by Mira", "hit Mira 20")
    assert [horde.count for horde in fight.fight.hordes] == [500]
    fight = Played("pc Mira hp 10", "add 1,000,000 skeletons", "web by Mira", "reinforce 1", "hit Mira 20")
    assert sum(horde.count for horde in fight.fight.hordes) == 1_000_001


def test_with_no_horde_plain_commands_mean_the_only_foe():
    fight = Played("pc Ana hp 50 ac 1", "add ogre", "12", "attack")
    assert (fight["ogre"].hp, fight.hps < [50]) == (56, True)
    with pytest.raises(IllegalError, match="name someone"):
        fight.say("add wight", "12")


def test_a_typed_boss_can_have_legendary_resistance():
    fight = Played("add warlord cr 5 lr 3", "hold person on warlord dc 30", "legendary resistance")
    assert ("2 left" in fight.told, fight["warlord"].effects) == (True, ())


@pytest.mark.parametrize(("edition", "dc"), [("2014", 50), ("2024", 30)])
def test_only_2024_caps_the_concentration_dc(edition, dc):
    fight = Played(f"edition {edition}", "pc Mira hp 200", "concentrate Mira", "hit Mira 100")
    assert fight.reply.outcome.concentration_saves(1) == [dc]


def test_a_hit_that_picks_nobody_says_whom_it_struck():
    fight = Played("add 4 ogres", "hit ogre 3 10")
    assert "on Ogre 3, the weakest" in fight.say("12").told
    assert "weakest" not in fight.say("46").told


def test_splitting_is_offered_once_as_the_horde_falls_to_eight():
    fight = Played(RATS, "kill 31")
    assert "`split`" in fight.say("10").told
    assert "`split`" not in fight.say("10").told
