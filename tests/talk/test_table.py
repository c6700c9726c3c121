"""Talk as the table gives it: in the log, the preview, undo, files and completion."""

import subprocess
import sys

import pytest
from harness import horde
from playing import RATS, Played
from prompt_toolkit.document import Document

from hordekeeper import Table
from hordekeeper.cli.play import _Words
from hordekeeper.errors import HordeError, LimitError, MalformedError
from hordekeeper.language.talk.meaning import senses_in
from hordekeeper.language.talk.meanings import MODULES, meanings_in


@pytest.fixture
def fight():
    return Played("pc Ana hp 40 ac 15", RATS, "add 2 ogres leaders")


def test_several_things_are_one_step_and_one_undo(fight):
    before = fight.fight
    fight.say("Ana takes 9, then the rats take 13; prone Ana")
    assert (fight.hps, fight.standing, fight["Ana"].has("prone")) == ([31], (39, 3), True)
    assert [toll.damage for event in fight.reply.outcome.events for toll in event.tolls()] == [9, 13]
    assert fight.say("undo").fight == before


def test_each_part_is_read_against_the_fight_that_the_last_one_left(fight):
    assert fight.say("a troll arrives, then the troll takes 4; hit troll 6")["Troll"].hp == 84


def test_a_refused_part_refuses_the_line(fight):
    before = fight.table.view()
    with pytest.raises(HordeError):
        fight.say("ana -9; 41 rats flee")
    assert fight.table.view() == before


def test_an_amendment_can_share_a_line_with_its_volley(fight):
    apart = Played("pc Ana hp 40 ac 15", RATS, "add 2 ogres leaders", "attack Ana 16", "shield Ana")
    assert fight.say("16 rats attack Ana, then Ana casts shield").hps == apart.hps == [30]


def test_the_preview_and_the_log_show_the_short_command(fight):
    assert fight.table.preview("Ana takes nine damage.").command == "hit Ana 9"
    assert fight.say("Ana takes nine damage.").table.view().log[-1].command == "hit Ana 9"


def test_a_preview_shows_no_dice_even_in_a_later_part(fight):
    preview = fight.table.preview("ana -3, then the rats take 2d6, then Ana is prone")
    assert preview.outcome is None
    assert preview.command == "hit Ana 3; Mire rats: 2d6; prone Ana"


def test_a_request_needs_a_line_of_its_own(fight):
    with pytest.raises(MalformedError, match="`undo` on a line of its own"):
        fight.say("ana -9; undo")


def test_a_line_holds_twenty_commands(fight):
    assert fight.say("; ".join(["1"] * 20)).standing == (38, 0)
    with pytest.raises(LimitError, match="20 commands"):
        fight.say("; ".join(["1"] * 21))


def test_a_short_command_keeps_the_readings_of_its_refusal():
    fight = Played("pc Mira level 9 wizard", "add archmage", "edition 2014", "archmage: cone of cold 9 on Mira")
    with pytest.raises(HordeError) as refusal:
        fight.say("counterspell by Mira")
    assert len(refusal.value.readings) == 2


def test_a_missing_monster_is_named_even_in_an_empty_fight():
    with pytest.raises(MalformedError, match="The bestiary has no “peat hounds”"):
        Played("add 10 peat hounds")


def test_a_note_keeps_its_semicolons_and_thens(fight):
    assert fight.say("note bar the gate; then run").reply.command == "note bar the gate; then run"


@pytest.mark.parametrize("name", ["Will", "Hope", "Max", "Seven", "Mr. Bones", "Unit 7", "Zoë", "D'Arcy"])
def test_a_name_beats_a_common_word(name):
    assert Played(f'pc "{name}" hp 40', RATS, f"{name} takes 9 damage").hps == [31]


def test_readings_and_names_are_completed(fight):
    assert [line for _, line in fight.table.complete("the ogre takes 12")] == ["hit Ogre#1 12", "hit Ogre#2 12"]
    assert [line for _, line in fight.table.complete("Ana is frighte")] == ["Ana is frightened "]


def test_tab_on_an_empty_line_lists_what_was_offered(fight):
    completions = _Words(fight.table, ["hit Ogre#1 12"]).get_completions(Document(""), None)
    assert [completion.text for completion in completions] == ["hit Ogre#1 12"]


def test_a_whole_first_round_takes_22_keystrokes():
    typed = ["50 skel", "12", "fb 28", "a 20"]
    short = Played("add 50 skeletons", "12", "fireball 28", "attack 20")
    assert Played(*typed).fight == short.fight
    assert sum(len(line) + 1 for line in typed) == 22


def test_the_prompt_shows_the_short_command(home):
    done = horde(home, "play", stdin="add mage\nThe mage takes 22 damage.\n")
    assert "= hit Mage 22" in done.stdout


def test_each_meaning_is_loaded_for_every_clause_that_it_can_read():
    for module, cues in MODULES.items():
        for meaning in meanings_in(module):
            is_cued = any(needed <= senses_in(cues.any_of) for needed in meaning.needs)
            assert is_cued or not cues.any_of, meaning.read.__name__
            assert cues.unless not in meaning.allows, meaning.read.__name__


def test_a_short_command_does_not_load_talk():
    program = "import sys, hordekeeper; hordekeeper.Table.scratch().run('add 9 rats\\n12'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "hordekeeper.language.interpret" in loaded
    assert "hordekeeper.language.talk" not in loaded


def test_an_undo_that_describes_the_last_command_is_checked_against_it():
    with Table.scratch() as table:
        table.run("pc Ana hp 30\npc Bo hp 30\nhit Ana 12")
        with pytest.raises(HordeError) as refusal:
            table.say("undo that 12 on Bo")
        assert refusal.value.readings == ("undo",)
        assert table.say("scratch that, Ana didn't take the 12").command == "undo"
        assert [one.hp for one in table.fight.characters] == [30, 30]


@pytest.mark.parametrize(
    ("last", "wrong", "right"),
    [
        ("heal Ana 5", "undo Ana's damage", "undo Ana's healing"),
        ("heal Ana 5", "undo the last hit", "undo the last heal"),
        ("hit Ana 5", "undo that heal", "undo that damage"),
    ],
)
def test_an_undo_tells_damage_from_healing(last, wrong, right):
    with Table.scratch() as table:
        table.run(f"pc Ana hp 30\nhit Ana 12\n{last}")
        with pytest.raises(HordeError):
            table.say(wrong)
        table.say(right)
        assert table.fight.characters[0].hp == 18


@pytest.mark.parametrize(
    ("setup", "line", "short"),
    [
        ("add gate hp 90 ac 15 bystander", "the ram smacks the gate for 26", "hit Gate 26"),
        ("add vampire spawn", "Ana hits the spawn for 12", "hit Vampire Spawn 12 by Ana"),
        ("add 3 frost giants leaders", "fg2 -9", "hit Frost Giant#2 9"),
        ("add water elemental", "Ana falls in the water and takes 4", "hit Ana 4"),
        ("add 20 goblins; add goblin boss", "gobs 9 dmg", "Goblins: 9"),
        ("pc Old Pike hp 30", "Pike gets burned for 9 fire", "hit Old Pike 9 fire"),
        ("pc Old Pike hp 30", "Ana hits the zombies with her pike for 9", "Zombies: 9 by Ana"),
        ("pc Black Arrow hp 30", "arrow takes 9", "hit Black Arrow 9"),
    ],
)
def test_a_name_is_told_from_a_word_that_is_spelled_like_it(setup, line, short):
    with Table.scratch() as table:
        table.run(f"pc Ana hp 30\nadd 30 zombies\n{setup}")
        assert table.say(line).command == short


def test_a_quoted_blank_is_refused_in_a_fight_with_no_monsters():
    with pytest.raises(HordeError):
        Played("pc Ana hp 40").say('protect zone cloudkill and " "')


def test_bonuses_for_nobody_are_refused(fight):
    with pytest.raises(HordeError):
        fight.say("+1 attack +2 damage until the end of Ana's turn")
