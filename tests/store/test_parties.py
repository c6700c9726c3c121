"""A party follows the GM from fight to fight."""

import pytest
from playing import RATS

from hordekeeper.errors import IllegalError, MalformedError


@pytest.fixture
def prepared(table):
    """Next week's fight is prepared, and then tonight's wounds Ana."""
    table.run(f"pc Ana hp 60 ac 15\npc Bo hp 30\nfight rename Next week\n{RATS}\nfront Ana\nfight new Tonight\n{RATS}")
    table.say("hit Ana 20")
    return table


def hit_points(table):
    return {one.name: one.hp for one in table.fight.characters}


def saved(table):
    return [{one.name: one.hp for one in party.characters} for party in table.parties()]


def test_a_prepared_fight_takes_the_party_as_the_last_fight_left_it_and_says_so(prepared):
    prepared.run("pc Cy hp 25\ndelete Bo")
    assert "as its last fight left it: Ana (40 of 60 hp) and Cy." in prepared.say("fight open Next week").text
    assert (hit_points(prepared), prepared.fight.front) == ({"Ana": 40, "Cy": 25}, (1,))
    assert "last fight" not in prepared.say("fight open Next week").text


def test_a_rest_and_a_level_are_said_once_and_a_fight_that_has_begun_keeps_its_copy(prepared):
    prepared.run("fight new Later\nlong rest\npc Ana level 6 hp 68\nfight open Next week")
    assert (hit_points(prepared), prepared.fight.characters[0].level) == ({"Ana": 68, "Bo": 30}, 6)
    prepared.run("fight open Tonight\nsaves 3\nhide rats")
    assert (hit_points(prepared), saved(prepared)) == ({"Ana": 40, "Bo": 30}, [{"Ana": 68, "Bo": 30}])


def test_undo_takes_a_wound_back_from_the_party_but_never_gives_it_an_older_copy(prepared):
    prepared.run("hit Bo 5\nundo\nfight open Next week\nhit Bo 9\nundo 2")
    assert (hit_points(prepared), saved(prepared)) == ({"Ana": 60, "Bo": 30}, [{"Ana": 40, "Bo": 30}])
    prepared.say("undo 3")
    assert saved(prepared) == [{"Ana": 40, "Bo": 30}]


def test_opening_keeps_a_redo_and_the_next_command_takes_the_party(prepared):
    prepared.run("fight open Next week\nreach 3\nundo\nfight open Tonight\nhit Ana 10")
    assert "with your next command" in prepared.say("fight open Next week").text
    prepared.run("saves 4\nredo")
    assert (prepared.fight.reach, "Ana (30 of 60 hp)" in prepared.say("12").text) == (3, True)


def test_two_groups_are_two_parties(prepared):
    prepared.run("party rename Tuesday\nfight new party none\npc Zed hp 9\nparty rename Friday")
    prepared.say("fight new party Tuesday")
    assert hit_points(prepared) == {"Ana": 40, "Bo": 30}
    prepared.run("party use Friday\nundo\nparty use fri\nhit Zed 2\nfight new")
    assert (hit_points(prepared), saved(prepared)) == ({"Zed": 7}, [{"Ana": 40, "Bo": 30}, {"Zed": 7}])
    assert prepared.say("party").text == "1. Tuesday\n2. Friday (in this fight)"


def test_a_fight_that_has_begun_refuses_another_party(prepared):
    with pytest.raises(IllegalError, match="has begun"):
        prepared.say("party new Friday")


def test_a_deleted_party_comes_back(prepared):
    prepared.run("party rename Tuesday\nparty delete Tuesday")
    assert (saved(prepared), prepared.say("undo").text, len(saved(prepared))) == ([], "Tuesday is back.", 1)


def test_an_example_changes_nothing_of_the_gms(table):
    table.run("pc Zed hp 9\ncount vague\nexample bridge\nattack\nfight new")
    assert (hit_points(table), table.fight.exact_count, table.fight.edition) == ({"Zed": 9}, False, "2024")
    assert saved(table) == [{"Zed": 9}]


def test_an_imported_fight_keeps_its_characters_and_leaves_the_party_alone(prepared):
    export = prepared.export_fight("Next week")
    prepared.import_fight(export)
    prepared.say("hit Bo 1")
    assert saved(prepared) == [{"Ana": 40, "Bo": 30}, {"Ana": 60, "Bo": 29}]


def test_a_file_opens_with_the_gms_own_party(prepared):
    told = prepared.open_script(f"# The Ford\npc Kit hp 5\n{RATS}\nfront Kit\n\n# Round 1\nkill 9")
    assert (told[0].text, hit_points(prepared)) == ("The Ford is open.", {"Ana": 40, "Bo": 30})
    assert (prepared.fight.hordes[0].count, prepared.fight.front) == (40, ())


def test_a_file_keeps_its_own_characters_for_a_gm_who_has_none(table):
    table.open_script(f"pc Kit hp 5\n{RATS}", "ford")
    assert (table.view().saved.title, hit_points(table)) == ("ford", {"Kit": 5})


@pytest.mark.parametrize("command", ["fight delete 1", "fight new", "party delete 1", "example siege", "fierball"])
def test_a_file_can_act_only_on_its_own_fight(prepared, command):
    before = prepared.fights(), prepared.view().saved
    with pytest.raises((IllegalError, MalformedError), match=r"^line 2: "):
        prepared.open_script(f"{RATS}\n{command}")
    assert (prepared.fights(), prepared.view().saved) == before


def test_a_fight_names_those_who_made_way_and_can_keep_them_as_a_party_of_their_own(prepared):
    prepared.run("delete Ana\ndelete Bo\npc Zed hp 9")
    assert "in place of Ana and Bo" in str(prepared.say("fight open Next week"))
    prepared.run("undo\nparty save Tuesday\n12")
    assert (hit_points(prepared), saved(prepared)) == ({"Ana": 60, "Bo": 30}, [{"Zed": 9}, {"Ana": 60, "Bo": 30}])


def test_exhaustion_and_a_curse_follow_a_character_to_the_next_fight(table):
    table.run("pc Ana hp 20\nadd ogre\nhit Ana 3\nexhaustion Ana\neffect cursed on Ana\nprone Ana\nfight new")
    assert [effect.name for effect in table.fight.characters[0].effects] == ["exhaustion", "cursed"]


def test_aid_does_not_follow_a_character_to_the_next_fight(table):
    table.run("pc Ana hp 20\nadd ogre\nhit Ana 3\naid on Ana\nfight new")
    [ana] = table.fight.characters
    assert (ana.hp, ana.max_hp, ana.aid) == (20, 20, 0)


def effects(table):
    return [effect.name for effect in table.fight.characters[0].effects]


@pytest.mark.parametrize(
    "given", ["exhaustion Ana", "effect cursed on Ana", "petrified Ana for 3", "death ward on Ana", "prone Ana"]
)
def test_what_was_set_up_on_a_character_outlasts_each_taking_of_the_party(prepared, given):
    prepared.run(f"fight open Next week\n{given}")
    set_up = effects(prepared)
    for hp in (39, 38):
        prepared.run("fight open Tonight\nhit Ana 1\nfight open Next week")
        assert (effects(prepared), hit_points(prepared)["Ana"]) == (set_up, hp)
        assert "last fight" not in prepared.say("reach 3").text + prepared.say("fight open Next week").text


def test_a_file_keeps_its_curse_on_one_of_the_party_and_says_so(prepared):
    told = prepared.open_script(f"pc Ana hp 5\n{RATS}\neffect cursed on Ana")
    assert (effects(prepared), told[1].working) == (["cursed"], ("kept, as set up here: cursed on Ana",))


def test_what_a_character_only_brought_to_a_prepared_fight_ends_with_a_rest_elsewhere(prepared):
    assert effects(prepared) == []
    prepared.run("exhaustion Ana\nfight open Next week")
    assert effects(prepared) == ["exhaustion"]
    prepared.run("fight open Tonight\nlong rest\nfight open Next week")
    assert effects(prepared) == []


def test_aid_that_was_set_up_keeps_its_hit_points_and_heals_once(prepared):
    prepared.run("fight open Next week\naid on Ana\nfight new Other\npc Cy hp 9\nfight open Next week")
    assert (hit_points(prepared)["Ana"], prepared.fight.characters[0].max_hp) == (45, 65)
    prepared.run("fight open Tonight\nhit Ana 10\nfight open Next week")
    assert (hit_points(prepared)["Ana"], prepared.fight.characters[0].max_hp) == (35, 65)


def test_nothing_stays_tied_to_one_who_has_left_the_party(prepared):
    prepared.run("fight open Next week\nprone Ana until end of Bo\nfight open Tonight\ndelete Bo\nfight open Next week")
    assert prepared.fight.characters[0].effects[0].timer.who in prepared.fight.roster
