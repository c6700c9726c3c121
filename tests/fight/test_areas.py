import pytest
from playing import RATS, Played

from hordekeeper.errors import IllegalError, MissingFigureError


def test_an_area_tells_those_who_failed_from_those_who_saved():
    assert Played("add 50 moles hp 20", "fireball 25 dc 14").told.splitlines() == [
        "The fireball catches 16 moles and 14 fall. 36 remain, 12 damage to the next kill.",
        "  12 fail: 25 each ≥ 20 hp, slain · 4 save: 4 × 12 = 48 · tally 0 + 48 → 2 slain, tally 8",
        "  Dexterity: 16 × 1/4 = 4 saved · real dice would average 5.6",
    ]


@pytest.mark.parametrize(
    ("commands", "standing"),
    [
        (["area huge 99"], (8, 0)),
        (["area x7 99"], (33, 0)),
        (["area large 11"], (26, 0)),
        (["area large 11 negates"], (28, 0)),
        (["area large 11 heroic"], (24, 0)),
        (["area large 3 nosave"], (36, 8)),
        (["area large 11 negates adv"], (32, 0)),
        (["area large 11 negates dis"], (26, 0)),
        (["area large 11 negates dis down"], (25, 0)),
        (["area large 11 negates dc 12 rolls 12 20"], (32, 0)),
        (["rule rolls odds", "area x20 11 negates dc 10"], (31, 0)),
        (["rule rolls mob", "area x20 11 negates dc 10"], (31, 0)),
        (["rule area close", "area large 8"], (27, 6)),
        (["rule area fail", "area large 1"], (28, 0)),
        (["rule pool off", "area large 11"], (28, 0)),
    ],
)
def test_sizes_saves_and_modes(commands, standing):
    assert Played(RATS, *commands).standing == standing


def test_a_method_that_needs_the_dc_asks_for_it_unless_the_caster_has_one():
    fight = Played(RATS, "rule rolls odds", "pc Mira dc 21")
    with pytest.raises(MissingFigureError, match="DC"):
        fight.say("fireball 10")
    assert fight.say("fireball 10 by Mira").standing == (24, 0)


def test_a_spell_without_damage_rolls_it():
    hits = {Played(RATS, "fireball", seed=seed).reply.outcome.events[0].hit.total for seed in range(20)}
    assert len(hits) > 5
    assert hits <= set(range(8, 49))


def test_one_total_for_a_spell_of_two_types_is_shared_between_them():
    hit = Played("edition 2014", RATS, "ice storm 23").reply.outcome.events[0].hit
    assert hit.amounts == ((9, "bludgeoning"), (14, "cold"))


def test_magic_resistance_helps_against_spells_only():
    def saved(command):
        return Played("edition 2014", "add 40 imps", command).reply.outcome.events[0].results[0].saved

    assert [saved(command) for command in ("shatter 1 x16", "area large 1", "shatter 1 x16 flat")] == [8, 4, 4]


def test_the_incapacitated_are_counted_apart_and_return():
    fight = Played(RATS, "area medium disable", "return 2")
    assert (fight.horde.count, fight.horde.removed, fight.horde.slain) == (36, 4, 0)
    with pytest.raises(IllegalError, match="Only 4"):
        fight.say("return 5")


@pytest.mark.parametrize(
    "commands",
    [("add 30 ghouls", "hypnotic pattern"), ("add 30 kobolds", "turn undead 9"), ("add 30 zombies", "sleep 99")],
)
def test_the_immune_and_the_wrong_type_are_untouched(commands):
    fight = Played("edition 2014", *commands)
    assert fight.standing == (30, 0)
    assert "no effect" in fight.told


def test_turn_undead_by_rule_set_and_with_its_upgrades():
    def losses(*commands):
        horde = Played("add 100 skeletons", *commands).horde
        return horde.slain, horde.removed

    assert losses("turn undead") == (0, 24)
    assert losses("rules classic", "turn undead") == (0, 12)
    assert losses("turn undead destroy") == (24, 0)
    assert losses("turn undead 5") == (9, 15)
    assert "level 8" in Played("add 30 ghouls", "turn undead destroy").told


def test_sleep_in_each_edition():
    old = Played("edition 2014", "rule hp 5", "add 30 goblins", "3", "sleep 20")
    assert (old.horde.removed, old.horde.tally) == (2, 3)
    assert Played("add 30 goblins", "sleep").horde.removed == 2
    with pytest.raises(IllegalError, match="no roll in this edition"):
        Played("add 30 goblins", "sleep 20")


def test_an_area_can_catch_leaders_and_characters_too():
    fight = Played(RATS, "add Gnash hp 50", "pc Ana hp 50", "pc Bo hp 50", "fireball 21 dc 30 and Gnash, Ana saved, Bo")
    assert (fight.horde.count, fight["gnash"].hp, fight.hps) == (24, 29, [40, 29])
    assert fight.say("fireball 4 on Bo").standing == (24, 0)


def test_a_breath_takes_who_saved_and_recharges_on_its_owners_turn():
    fight = Played("add young red dragon", "pc Ana hp 99", "pc Bo hp 99 resist fire", "dragon: breath 40 Ana saved, Bo")
    assert fight.hps == [79, 79]
    assert fight["young red dragon"].spent == ("Fire Breath",)
    fight.turns(60)
    assert fight["young red dragon"].spent == ()


def test_those_held_in_a_web_are_set_apart_until_it_ends():
    fight = Played(RATS, "pc Mira", "web by Mira")
    assert [(horde.count, horde.has("restrained")) for horde in fight.fight.hordes] == [(34, False), (6, True)]
    assert [horde.count for horde in fight.say("concentrate Mira off").fight.hordes] == [40]


def test_plain_saves_change_nothing():
    fight = Played(RATS, "saves 30 wis adv")
    assert fight.reply.text == "Of 30 mire rats, 15 make the Wisdom save and 15 fail."
    assert fight.standing == (40, 0)
