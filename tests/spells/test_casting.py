import pytest
from playing import RATS, Played

from hordekeeper.errors import AmbiguousError, IllegalError, MalformedError, MissingFigureError
from hordekeeper.fight.model import uses

MOLES = "add 20 moles hp 10 ac 12 attack +4 1d6+2 piercing"


def left(fight, who, name):
    return uses.left(fight[who], uses.limits(fight[who])[name])


def effects(one):
    return [effect.label for effect in one.effects]


@pytest.mark.parametrize(
    "command",
    [
        "fireball 12 dc 30 on 8 mire rats, 4 moles, Gnash",
        "fireball 12 dc 30 8 mire rats 4 moles Gnash",
        "fireball on mire rats x8 and moles x4 and Gnash 12 dc 30",
        "fireball 12 x4 dc 30 and 8 mire rats, Gnash",
    ],
)
def test_an_area_covers_any_mix(command):
    fight = Played(RATS, MOLES, "add Gnash hp 50", command)
    assert [(horde.count, horde.tally) for horde in fight.fight.hordes] == [(33, 2), (17, 6)]
    assert fight["gnash"].hp == 38


def test_a_small_word_is_not_short_for_a_name():
    fight = Played("pc Theron hp 50", "pc Ana hp 50", "add mage", "fireball 20 heroic on the mage", "hit the mage 5")
    assert (fight.hps, fight["mage"].hp) == ([50, 50], 56)
    assert fight.say("hit the 3", "hit an 4").hps == [47, 46]


@pytest.mark.parametrize(
    ("command", "meaning"),
    [
        ("fireb 28", "fireball 28"),
        ("light 12", "lightning 12"),
        ("spirit 9", "spirit guardians 9"),
        ("heal w 5", "heal Wight 5"),
        ("fire bolt 9", "cast fire bolt 9"),
        ("bless Wight", "effect blessed on Wight"),
        ("k 2", "kill 2"),
        ("mo 9", "moonbeam 9"),
    ],
)
def test_areas_and_verbs_win_ties_with_other_spells(command, meaning):
    said, meant = (Played(RATS, "add wight", "hit wight 9", each).fight for each in (command, meaning))
    assert said.roster == meant.roster


def test_a_monster_casts_with_its_own_dc_level_uses_and_concentration():
    fight = Played("pc Ana hp 200", "pc Ilya dc 19", "add mage", "concentrate Ilya", "mage: fireball on Ana")
    area = fight.reply.outcome.events[0].area
    assert (area.dc, str(area.spell.damage), left(fight, "mage", "Fireball")) == (14, "9d6 fire magic", 1)
    fight.say("mage: hypnotic pattern on Ana")
    assert [effects(fight[name]) for name in ("ana", "ilya", "mage")] == [
        ["charmed", "incapacitated"],
        ["concentrating"],
        ["concentrating"],
    ]


def test_a_monsters_spell_with_no_target_asks_and_offers_answers_that_work():
    fight = Played(RATS, "pc Ana hp 200", "add mage", "init mage 20, Ana 9, mire rats 1", "next")
    with pytest.raises(AmbiguousError, match="Mage"):
        fight.say("fireball 28")
    with pytest.raises(MissingFigureError, match="On whom") as refusal:
        fight.say("mage: fireball 28")
    assert fight.say(refusal.value.readings[0]).hps == [172]
    fight.say("fireball 10 on Ana", "fireball 10 on mire rats")
    assert left(fight, "mage", "Fireball") == 0
    assert "could not afford" not in fight.told


def test_slots_are_spent_from_the_lowest_and_come_back_with_a_long_rest():
    fight = Played("add 999 moles hp 99", "pc Ilya level 7 wizard", *["fireball by Ilya"] * 4)
    assert "level 4" in fight.told
    assert "9d6" in fight.told
    assert (left(fight, "ilya", "Level 3 slots"), left(fight, "ilya", "Level 4 slots")) == (0, 0)
    assert "could not afford" in fight.say("fireball by Ilya").told
    assert left(fight.say("long rest"), "ilya", "Level 3 slots") == 3


def test_the_only_one_who_has_a_spell_in_casts_is_its_caster():
    fight = Played(RATS, "pc Ana", "pc Ilya dc 16 casts fireball x2, shield x3", "fireball 5")
    assert left(fight, "ilya", "Fireball") == 1
    assert left(fight.say("fireball 5 on Ana"), "ilya", "Fireball") == 1
    assert left(fight.say("attack", "shield Ilya", "landed Ilya 0"), "ilya", "Shield") == 2


def test_upcasting_adds_dice_and_darts_and_cantrips_grow():
    fight = Played("add Gnash hp 999", "pc Ilya level 11 wizard")
    assert "10d6" in fight.say("fireball level 5 on Gnash by Ilya").told
    assert fight.say("magic missile at level 3 on Gnash").reply.outcome.events[-1].toll.hits == 5
    assert "3d10" in fight.say("fire bolt on Gnash by Ilya").told
    with pytest.raises(MalformedError, match="from level 3"):
        fight.say("fireball level 2 on Gnash")


@pytest.mark.parametrize(
    ("command", "hps"),
    [
        ("magic missile 4 4 5 on Gnash", [37, 50]),
        ("magic missile 4 on Gnash", [38, 50]),
        ("magic missile 11 on Gnash", [39, 50]),
        ("magic missile 2 3 5 on Gnash, Bite", [45, 45]),
        ("magic missile 2 3 5 on Gnash x1, Bite", [48, 42]),
        ("scorching ray 7 on Gnash", [43, 50]),
    ],
)
def test_darts_are_hits_of_their_own(command, hps):
    fight = Played("add Gnash hp 50", "add Bite hp 50", command)
    assert [one.hp for one in fight.fight.monsters] == hps


def test_a_monster_rolls_its_spell_attack_and_shield_amends_it():
    fight = Played("edition 2014", "pc Ana hp 200 ac 1", "add lich", "lich: ray of frost on Ana")
    group = fight.fight.amendable.volley.groups[0]
    assert (group.attack.bonus, str(group.attack.damage)) == (12, "4d8 cold magic")
    assert fight.say("landed Ana 0").hps == [200]
    assert fight.fight.round == 2


def test_healing_takes_the_roll_or_adds_the_casters_modifier():
    fight = Played("pc Ana hp 200", "pc Mira level 5 cleric", "hit Ana 150", "cure wounds 9 on Ana")
    assert fight["ana"].hp == 59
    assert fight.say("cast heal on Ana")["ana"].hp == 129
    assert "modifier" in Played("pc Ana hp 9", "cure wounds on Ana").told
    assert 6 <= fight.say("healing word on Ana by Mira")["ana"].hp - 129 <= 12


def test_only_a_spell_that_raises_the_dead_does():
    fight = Played("pc Ana hp 20", "kill Ana")
    with pytest.raises(IllegalError, match="is dead"):
        fight.say("cure wounds 9 on Ana")
    assert fight.say("revivify on Ana").hps == [1]


def test_nobody_concentrates_on_a_hold_that_failed():
    assert effects(Played("pc Ilya", "add mage", "hold person on mage dc 1 by Ilya")["ilya"]) == []


def test_power_words_go_by_hit_points():
    fight = Played("pc Ana hp 100", "pc Bo hp 300", "add lich", "lich: power word kill on Ana")
    assert fight["ana"].dead
    assert 156 <= fight.say("lich: power word kill on Bo")["bo"].hp <= 288
    assert "over 150" in fight.say("set Bo hp 300", "lich: power word stun on Bo").told
    assert not fight["bo"].effects


def test_evasion_takes_none_or_half_unless_incapacitated():
    fight = Played("pc Vex level 7 rogue hp 99", "pc Wren hp 99 evasion", "fireball 28 on Vex saved, Wren")
    assert fight.hps == [99, 85]
    assert fight.say("cone of cold 10 on Vex saved", "stunned Wren", "fireball 20 on Wren").hps == [94, 65]
    assert Played("add 20 assassins", "fireball 20 x4").horde.tally == 30


def test_one_roll_of_sleep_is_shared_by_all_in_it_from_the_weakest_up():
    fight = Played("edition 2014", "add 2 brutes hp 12", "add 30 moles hp 5", "add Gnash hp 3")
    fight.say("sleep 26 on brutes, 2 moles, Gnash")
    assert (fight["moles"].removed, effects(fight["gnash"])) == (2, ["unconscious"])
    assert [effects(member) for member in fight["brutes"].members] == [["unconscious"], []]


def test_a_lich_among_skeletons_is_turned_and_not_destroyed():
    fight = Played("add lich", "add 40 skeletons", "turn undead destroy heroic and lich")
    assert (fight["skeletons"].slain, fight["lich"].hp, effects(fight["lich"])) == (32, 315, ["incapacitated"])


def test_a_damaging_spell_that_is_still_up_is_used_again_for_nothing():
    fight = Played(RATS, "pc Fern level 5 druid", "call lightning 9 by Fern", "call lightning 9 by Fern")
    assert left(fight, "fern", "Level 3 slots") == 1


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("fireball 28 on mire rats saved", IllegalError),
        ("magic missile 4 on Ana x2, mire rats x2", IllegalError),
        ("cure wounds", MissingFigureError),
    ],
)
def test_slips_are_refused(command, error):
    with pytest.raises(error):
        Played(RATS, "pc Ana hp 9", command)
