import pytest
from playing import RATS, Played

from hordekeeper import Table
from hordekeeper.errors import IllegalError
from hordekeeper.language.wording.zones import zone_line

MOLES = "add 20 moles hp 10 ac 12 attack +4 1d6+2 piercing"


def lines(fight):
    return [zone_line(fight.fight, zone) for zone in fight.fight.zones]


def answer(fight, label):
    return fight.say(next(offer.command for line in fight.reply.lines for offer in line.offers if offer.label == label))


def test_a_zone_has_one_entry_which_shows_whom_it_covers():
    fight = Played(RATS, MOLES, "add wight", "pc Ana hp 99 dc 15")
    fight.say("zone spirit guardians 14 on 8 mire rats, 4 moles, wight by Ana")
    assert lines(fight) == [
        "Spirit Guardians by Ana on 8 mire rats, 4 moles and Wight: "
        "14 radiant, DC 15 Wisdom save for half, at the end of their turns"
    ]


@pytest.mark.parametrize(
    ("change", "covers"),
    [
        ("zone spirit guardians 18", "on 8 mire rats and 4 moles: 18"),
        ("zone spirit guardians x6", "on 8 mire rats and 6 moles: 14"),
        ("mire rats: zone spirit guardians x2", "on 2 mire rats and 4 moles: 14"),
        ("zone spirit guardians on 3 moles", "on 3 moles: 14"),
        ("zone spirit guardians and wight", "on 8 mire rats, 4 moles and Wight: 14"),
        ("zone spirit guardians on moles off", "on 8 mire rats: 14"),
        ("delete moles", "on 8 mire rats: 14"),
    ],
)
def test_saying_it_again_changes_only_what_is_said(change, covers):
    fight = Played(RATS, MOLES, "add wight", "pc Bo", "pc Ana dc 15 casts spirit guardians x2", "init Bo 30", "next")
    fight.say("zone spirit guardians 14 on 8 mire rats, 4 moles by Ana", change)
    (line,) = lines(fight)
    assert f"by Ana {covers} radiant" in line
    assert (fight["ana"].spent, fight["bo"].effects) == (("Spirit Guardians",), ())


def test_with_no_likely_caster_the_result_asks():
    fight = Played(RATS, "pc Ana", "pc Oswin dc 17", "zone spirit guardians 14 x6")
    assert "Who cast it?" in fight.told
    assert lines(answer(fight, "Oswin"))[0].startswith("Spirit Guardians by Oswin on 6 mire rats: 14 radiant, DC 17")
    assert not fight.say("concentrate Oswin off").fight.zones


def test_one_who_concentrates_on_another_spell_is_not_taken_for_the_caster():
    fight = Played(RATS, "pc Ilya", "pc Oswin casts spirit guardians", "hypnotic pattern by Ilya")
    assert "by Oswin" in lines(fight.say("zone spirit guardians 14"))[0]
    assert fight.horde.removed == 12


def test_a_horde_that_reaches_the_caster_and_is_not_covered_is_pointed_out():
    fight = Played(RATS, MOLES, "pc Ana hp 999", "zone spirit guardians 1 by Ana", "mire rats: attack Ana 5")
    assert "on 4 moles and 5 mire rats" in lines(answer(fight, "Cover 5 mire rats"))[0]
    assert "does not cover" not in fight.say("mire rats: attack Ana 5").told


@pytest.mark.parametrize("keeping", ["keep", "zone wall of fire"])
@pytest.mark.parametrize("caster", ["", "by Ana"])
def test_a_spell_cast_once_is_kept_up_without_striking_or_costing_again(keeping, caster):
    fight = Played(RATS, "pc Ana level 9 druid", "pc Bo level 9 druid", f"wall of fire 10 heroic x3 {caster}", keeping)
    assert (fight.standing, len(fight["ana"].spent)) == ((37, 0), 1 if caster else 0)
    assert fight.say("attack").standing == (34, 0)
    with pytest.raises(IllegalError):
        fight.say("keep")


def test_a_lost_concentration_comes_before_the_turns_end_only_after_a_hit():
    setup = RATS, "pc Oswin hp 400", "pc Bo hp 400", "zone spirit guardians 10 x8 heroic by Oswin"
    assert answer(Played(*setup, "attack"), "Failed").standing == (40, 0)
    assert Played(*setup, "attack", "save Oswin 9").standing == (40, 0)
    assert Played(*setup, "attack", "save Oswin 10").standing == (32, 0)
    assert Played(*setup, "attack Bo", "concentrate Oswin off").standing == (32, 0)


def test_a_character_in_a_zone_is_asked_for_the_save():
    fight = Played("edition 2014", "pc Ana hp 99", "add lich", "init lich 20, Ana 1", "next")
    fight.say("lich: zone cloudkill 20 on Ana", "next")
    assert "DC 20 Constitution" in fight.told
    assert fight.hps == [99]
    assert answer(fight, "Saved").hps == [89]
    assert len(fight.fight.zones) == 1


def test_a_zone_follows_a_detachment_back_into_its_horde():
    fight = Played(RATS, "detach 9 as scouts", "zone tar 1 on 3 scouts, 2 mire rats", "merge")
    assert "on 5 mire rats" in lines(fight)[0]


def test_a_zone_rolls_once_however_the_hordes_attacks_are_split():
    for seed in range(10):
        with Table.scratch(seed=seed) as table:
            table.run("pc Mira hp 900 ac 15\nadd 200 zombies\nzone spirit guardians 3d8 dc 15 on 20 zombies\nattack 8")
            after_the_first = table.fight.hordes[0]
            table.say("attack 8")
            assert table.fight.hordes[0] == after_the_first
            assert after_the_first.slain


def test_those_stuck_in_a_web_take_up_their_places_in_it():
    fight = Played("pc Mira level 9 wizard", "add 30 goblins", "web on 8 goblins", "keep", *["end round"] * 4)
    assert sum(part.count for part in fight.fight.hordes if part.has("restrained")) == 8


def test_a_zone_covers_no_more_of_a_group_than_there_are_and_one_can_leave():
    fight = Played("pc Ilya level 9 cleric", "add 3 ogres", "zone spirit guardians 12 on ogres")
    assert "covers 3 ogres" in fight.told
    fight.say("zone spirit guardians on ogre 2 off", "end round")
    assert [member.hp < 68 for member in fight["ogres"].members] == [True, False, True]


@pytest.mark.parametrize(
    ("foes", "caster", "target"),
    [(["add mage", "add 20 zombies"], "mage", "Ilya"), (["add mage"], "mage", "Ilya"), (["add mage"], "Ilya", "mage")],
)
def test_a_zone_with_no_horde_to_aim_at_covers_nobody_until_someone_enters(foes, caster, target):
    fight = Played("pc Ilya level 9 cleric", *foes, f"{caster}: zone spirit guardians")
    assert ("covers nobody" in fight.told, fight[caster].has("concentrating")) == (True, True)
    assert [zone.covers for zone in fight.say("zone spirit guardians 14").fight.zones] == [()]
    [zone] = fight.say(f"zone spirit guardians on {target}").fight.zones
    assert (zone.area.caster, [each.who for each in zone.covers]) == (fight[caster].id, [fight[target].id])
