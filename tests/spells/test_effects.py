import pytest
from msgspec import json
from playing import RATS, Played

from hordekeeper.errors import HordeError, MalformedError
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.resolving.save_profile import save_profile
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.context import Context
from hordekeeper.language.parse import parse
from hordekeeper.rules.effects import EFFECTS
from hordekeeper.rules.vocabulary import CONDITIONS

ORDER = "init Ilya 20, ogres 10"


def effects(one):
    return [effect.label for effect in one.effects]


def members(fight):
    return [effects(member) for member in fight.horde.members]


def test_every_effect_in_the_table_can_be_given_and_ended():
    assert {kind.name for kind in EFFECTS.values() if kind.group == "condition"} == set(CONDITIONS)
    fight = Played("pc Ana")
    for kind in EFFECTS.values():
        command = f"{kind.verb} Ana" if kind.verb else f'effect "{kind.name}" on Ana'
        assert fight.say(command)["ana"].has(kind.name)
        assert "no longer" in fight.say(f"{command} off").told


def test_one_kind_of_bonus_leaves_the_others():
    fight = Played("pc Ana", "bonus Ana ac +2 save +1", "bonus Ana damage +2d6+1 for 2", "bonus Ana save +3")
    assert effects(fight["ana"]) == ["+2 AC", "+2d6+1 damage", "+3 to saves"]
    assert effects(fight.say("bonus Ana off")["ana"]) == []


def test_the_save_profile_names_all_that_bears_on_it():
    fight = Played("edition 2014", "add imp", "bonus imp save +3", "restrained imp", "add ogre", "stunned ogre")
    settings = fight.fight.settings_of(fight["imp"])
    profile = save_profile(fight["imp"], "dex", 15, settings)
    assert (profile.mode, profile.bonus, profile.needed) == ("disadvantage", 6, 9)
    assert profile.reasons == ("+3 to saves", "restrained")
    assert save_profile(fight["ogre"], "dex", 15, settings).fails
    assert not save_profile(fight["ogre"], "con", 15, settings).fails


def test_shield_runs_out_unremarked():
    fight = Played(RATS, "pc Ana hp 200", "attack", "shield Ana")
    assert "no longer" not in fight.told
    assert not fight["ana"].effects


@pytest.mark.parametrize(
    "command", ["effect mage prone", "effect prone Ana", "effect this is really quite a long tale"]
)
def test_an_effects_name_swallows_nobody(command):
    with pytest.raises(MalformedError):
        parse(command, Context(Played(RATS, "add mage", "pc Ana").fight, Catalogue()))


def test_individuals_take_conditions_and_damage_wakes_the_one_who_is_hurt():
    fight = Played("pc Ilya hp 999 ac 9 dc 30", "add 3 ogres", "hypnotic pattern by Ilya")
    assert (fight.horde.removed, members(fight)) == (0, [["charmed", "incapacitated"]] * 3)
    assert "no attack" in fight.say("attack").told
    assert members(fight.say("hit ogre 2 1"))[:2] == [["charmed", "incapacitated"], []]
    assert "1 ogre attacks" in fight.say("attack").told
    assert "Ogres 1 and 3 are no longer charmed or incapacitated" in fight.say("concentrate Ilya off").told


def test_members_bear_their_own_timed_conditions():
    fight = Played("pc Ilya", "add 3 ogres", ORDER, "next", "prone ogre 2", "stunned ogre 3 until end")
    assert members(fight) == [[], ["prone"], ["stunned"]]
    assert members(fight.say("next", "next")) == [[], ["prone"], []]
    assert members(fight.say("prone ogres off")) == [[], [], []]


def test_a_member_concentrates_and_its_spell_ends_when_it_falls():
    fight = Played("edition 2014", "pc Ana", "pc Bo", "add 2 cult fanatics")
    fight.say("cult fanatics: hold person on Ana", "cult fanatics: hold person on Bo")
    assert [member.spent for member in fight.horde.members] == [("Level 2 slots",)] * 2
    fight.say("kill fanatic 1")
    assert (effects(fight["ana"]), effects(fight["bo"])) == ([], ["paralyzed"])


@pytest.mark.parametrize(("bonus", "kept"), [("+30", True), ("-30", False)])
@pytest.mark.parametrize(("adding", "mage"), [("add mage", "mage"), ("add 2 mages", "mage 2")])
def test_a_monsters_concentration_save_is_rolled(adding, mage, bonus, kept):
    fight = Played("pc Ana", adding, f"{mage}: hold person on Ana", f"bonus {mage} save {bonus}", f"hit {mage} 22")
    assert "DC 11 Constitution save" in fight.told
    assert fight["ana"].has("paralyzed") == kept


@pytest.mark.parametrize(("dc", "after"), [(1, []), (40, ["paralyzed"])])
def test_a_monster_repeats_its_save_at_the_end_of_its_turn(dc, after):
    fight = Played("pc Ilya", "add 2 ogres", ORDER, "next", f"paralyzed ogre 1 save ends con dc {dc}")
    assert members(fight.say("bonus ogres save +5", "next"))[0] == ["paralyzed"]
    assert members(fight.say("next"))[0] == after


def test_a_player_is_asked_to_repeat_a_save_but_not_before_losing_a_turn():
    fight = Played("pc Ana", "add mage", "mage: hold person on Ana")
    assert "repeats" not in fight.told
    assert "repeats the DC 14 Wisdom save" in fight.say("end round").told
    assert effects(fight.say("save Ana 13")["ana"]) == ["paralyzed"]
    assert effects(fight.say("save Ana 14")["ana"]) == []
    with pytest.raises(HordeError, match="No save is due"):
        fight.say("save Ana 14")


def test_those_of_a_pooled_horde_who_shake_an_effect_off_rejoin_it():
    fight = Played(RATS, "pc Ilya hp 9999 dc 14", "slow heroic by Ilya")
    assert [horde.count for horde in fight.fight.hordes] == [34, 6]
    counts = [[horde.count for horde in fight.say("end round").fight.hordes] for _ in range(9)]
    assert all(sum(each) == 40 for each in counts)
    assert counts[-1] == [40]
    assert any(len(each) == 2 and each[1] < 6 for each in counts)


def test_a_bonus_stored_by_the_first_release_still_applies():
    effect = json.decode('{"name": "bonus", "bonus": [2, -1]}', type=Effect)
    assert (effect.label, effect.modifier.attack_bonus) == ("+2 to hit, -1 damage", 2)
