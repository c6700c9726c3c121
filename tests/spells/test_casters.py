"""A party made by class, in a fight without initiative."""

import pytest
from playing import Played

from hordekeeper.errors import MissingFigureError
from hordekeeper.fight.model import uses
from hordekeeper.forecast.tactics.repertoires import repertoire_of

PARTY = ("pc Ana level 9 paladin", "pc Ilya level 7 cleric", "pc Mira level 9 wizard")


def left(fight, who, name):
    return uses.left(fight[who], uses.limits(fight[who])[name])


@pytest.mark.parametrize(
    ("spell", "caster", "slot"),
    [("haste on Ana", "mira", 3), ("web", "mira", 2), ("slow on ogres", "mira", 3), ("silence", "ilya", 2)],
)
def test_the_only_character_whose_class_has_a_spell_casts_it(spell, caster, slot):
    fight = Played(*PARTY, "add 3 ogres", "add 20 goblins", spell)
    assert fight[caster].spent == (uses.slots_name(slot),)


def test_a_spell_that_two_could_concentrate_on_is_asked_about():
    fight = Played(*PARTY, "add 20 goblins")
    with pytest.raises(MissingFigureError, match="Ana or Ilya") as refusal:
        fight.say("shield of faith on Mira")
    assert fight.say(refusal.value.readings[1])["ilya"].has("concentrating")


def test_a_clerics_blessing_takes_a_slot_and_ends_with_him():
    fight = Played(*PARTY, "bless Ana, Mira by Ilya")
    assert (fight["ana"].has("blessed"), left(fight, "ilya", "Level 1 slots")) == (True, 3)
    assert not fight.say("hit Ilya 60")["ana"].has("blessed")


def test_a_slot_higher_than_any_that_the_caster_has_is_pointed_out():
    assert "Level 7 slots" in Played(*PARTY, "add 20 goblins", "fireball level 7").told


def test_concentration_ends_once_the_only_target_has_shaken_the_spell_off():
    fight = Played(*PARTY, "add adult black dragon", "hold monster on dragon dc 30")
    assert fight["mira"].has("concentrating")
    assert not fight.say("legendary resistance")["mira"].has("concentrating")
    fight.say("add mage", "mage: hold person on Ana failed", "end round", "save Ana paralyzed saved")
    assert not fight["mage"].has("concentrating")


def test_a_cleric_only_turns_those_whom_his_level_cannot_destroy():
    fight = Played("edition 2014", *PARTY, "add 20 skeletons", "add wight")
    fight.say("turn undead destroy on 8 skeletons, wight failed")
    assert (fight["skeletons"].slain, fight["wight"].hp, fight["wight"].incapacitated) == (6, 45, True)
    assert "cleric of level 14" in fight.told


def test_the_gm_is_told_when_a_spell_runs_out_on_those_whom_it_removed():
    fight = Played("edition 2014", "add 30 goblins", "sleep 28", *["end round"] * 9)
    assert "run out" not in fight.told
    assert "Sleep has run out on 4 goblins" in fight.say("end round").told
    assert fight.say(fight.reply.lines[-1].offers[0].command).horde.count == 30


def test_a_short_rest_gives_back_pact_slots_and_a_use_of_turn_undead():
    fight = Played(*PARTY, "pc Wen level 5 warlock", "add 90 skeletons", "rage Ana", "exhaustion Ana", "hit Ana 9")
    fight.say("fireball by Wen", "fireball by Mira", "turn undead", "turn undead", "short rest")
    assert (left(fight, "wen", "Level 3 slots"), left(fight, "mira", "Level 3 slots")) == (2, 2)
    assert left(fight, "ilya", "Turn Undead") == 2
    assert ([effect.name for effect in fight["ana"].effects], fight["ana"].hp) == (["exhaustion"], 67)


def test_showing_a_character_gives_the_figures_of_its_class():
    told = Played(*PARTY, "show Mira").told
    assert all(part in told for part in ("level 9 wizard", "DC 17", "Int +9", "Fireball", "Level 5 slots: 1 of 1"))


def test_turn_undead_lasts_a_minute():
    fight = Played("pc Ilya dc 30", "add 30 skeletons", "add wight", "turn undead on 8 skeletons, wight by Ilya")
    assert fight.say(*["end round"] * 9)["wight"].incapacitated
    assert "Turn Undead has run out on 6 skeletons" in fight.say("end round").told
    assert not fight["wight"].incapacitated


def test_the_dying_can_be_warded_and_the_ward_goes_on_to_the_next_fight():
    fight = Played(*PARTY, "add 20 zombies", "hit Mira 56", "death ward on Mira by Ilya", "heal Mira 5", "fight new")
    assert fight.say("hit Mira 10")["mira"].hp == 1


def test_aid_is_no_part_of_a_characters_own_figures():
    fight = Played(*PARTY, "add 20 zombies", "aid on Ana by Ilya")
    assert "81" not in fight.table.write_script()
    assert fight.say("pc Ana level 10 hp 84", "long rest")["ana"].max_hp == 84


def test_a_shield_leaves_the_other_targets_darts_as_they_were():
    fight = Played("edition 2014", *PARTY, "add mage", "mage: magic missile level 5 on Mira, Ana")
    before = fight["ana"].hp
    assert (fight.say("shield Mira")["ana"].hp, fight["mira"].hp) == (before, 56)


def test_a_spell_that_two_could_have_cast_says_that_no_slot_was_counted():
    assert "no slot is counted" in Played(*PARTY, "aid on Mira").told


def test_a_cleric_does_not_destroy_a_lone_wight_that_is_beyond_his_level():
    assert Played("edition 2014", *PARTY, "add wight", "turn undead destroy on wight failed")["wight"].hp == 45


def test_a_counterspell_on_the_casters_own_turn_is_the_other_sides():
    fight = Played("edition 2014", *PARTY, "add mage", "init Mira 30, Ana 2, Ilya 1", "next", "fireball 30 on mage")
    assert fight.say("counterspell")["mage"].hp == 40


def test_a_plain_save_answers_the_hit_that_has_just_called_for_one():
    fight = Played("edition 2014", *PARTY, "add 12 ghouls", "attack Ana")
    assert fight.say("save Ana 3")["ana"].has("paralyzed")


TURNED = ("pc Ilya hp 30 dc 30", "pc Bo hp 9", "add 30 skeletons", "add wight", "add 3 ghouls")
TURNING = "turn undead on 8 skeletons, wight, ghouls by Ilya"


def turned(fight):
    return fight["skeletons"].removed, fight["wight"].incapacitated, fight["ghouls"].incapacitated


@pytest.mark.parametrize("mishap", ["stunned Ilya", "hit Ilya 30", "kill Ilya"])
def test_only_the_2024_turn_undead_ends_with_its_cleric(mishap):
    fight = Played(*TURNED, "goal defeat 6 skeletons", "skeletons: remove 2", TURNING, "stunned Bo")
    assert turned(fight) == (8, True, True)
    assert turned(fight.say(mishap)) == (2, False, False)
    assert ("6 skeletons return" in fight.told, fight.fight.set_piece.decided_by) == (True, None)
    assert turned(Played("edition 2014", *TURNED, TURNING, mishap)) == (6, True, True)


def test_the_turned_of_a_detachment_come_back_after_it_has_merged():
    fight = Played(*TURNED, "skeletons: detach 12 as archers", "turn undead on 8 archers by Ilya", "merge archers")
    assert fight.say("stunned Ilya")["skeletons"].count == 30


@pytest.mark.parametrize(("edition", "level", "most"), [(2014, 2, 1), (2014, 6, 2), (2014, 18, 3), (2024, 6, 3)])
def test_a_cleric_has_the_editions_uses_of_turn_undead(edition, level, most):
    fight = Played(f"edition {edition}", f"pc Ilya level {level} cleric", "add 400 skeletons")
    assert f"{most - 1} left of {most}" in fight.say("turn undead by Ilya").told
    for question in ("uses Ilya", "show Ilya"):
        assert f"Turn Undead: {most - 1} of {most}" in fight.say(question).told
    assert repertoire_of(fight.fight, fight["ilya"]).uses["Turn Undead"][:2] == (most - 1, most)
    assert f"{most} left of {most}" in fight.say("short rest").told


@pytest.mark.parametrize(
    ("commands", "warning"),
    [
        (["stunned Mira", "zombies: attack Mira", "shield Mira"], "Mira could not use Shield while stunned"),
        (["stunned Mira", "mage: magic missile on Mira", "shield Mira"], "Mira could not use Shield while stunned"),
        (["hit Ana 76", "zombies: attack Ana 4", "uncanny Ana"], "Ana could not use Uncanny Dodge while unconscious"),
        (["hit Mira 56", "mage: fireball on Ana", "counterspell by Mira"], "use Counterspell while unconscious"),
        (["kill Mira", "hellish rebuke on mage by Mira"], "Mira could not use Hellish Rebuke while dead"),
        (["paralyzed Ilya", "turn undead by Ilya"], "Ilya could not use Turn Undead while paralyzed"),
        (["stunned mage", "shield mage"], "Mage could not use Shield while stunned"),
        (["stunned mage", "mage: use misty step"], "Mage could not use Misty Step while stunned"),
        (["stunned knight 2", "knight 2: use parry"], "Knight 2 could not use Parry while stunned"),
    ],
)
def test_one_who_is_incapacitated_may_act_but_the_gm_is_told(commands, warning):
    fight = Played(*PARTY, "add mage", "add 2 knights", "add 20 zombies", *commands)
    assert (warning in fight.told, fight.told.count("could not use")) == (True, 1)
    assert "could not" not in fight.overheard


@pytest.mark.parametrize(
    "commands",
    [
        ["zombies: attack Mira", "shield Mira"],
        ["mage: fireball on Mira", "counterspell by Mira"],
        ["fireball on Mira by Mira"],
    ],
)
def test_what_drops_a_caster_does_not_count_against_that_very_spell(commands):
    assert "could not use" not in Played(*PARTY, "add mage", "add 20 zombies", "hit Mira 55", *commands).told
