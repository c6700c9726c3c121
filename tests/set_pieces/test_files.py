"""A prepared fight goes into a `.horde` file and comes out the same."""

import json
import re
from pathlib import Path

import pytest
from harness import horde
from playing import RATS, Played

from hordekeeper import Table
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import HordeError
from hordekeeper.language.wording.set_pieces import plans
from hordekeeper.table.examples import examples

AWKWARD = """
rules classic
rule area fail
count vague
pc "Unit 7" hp 44 ac 18 resist fire, cold resist slashing nonmagical attack +7 1d8+4 slashing + 1d6 fire x2
pc Mira level 5 wizard reduce 3 evasion casts fireball 9d6 x2, sleep
edition 2014
add 30 goblins hp 12 dex +5 immune charmed
edition 2024
add 30 goblins
add 4 ogres
add 5 wolves pooled
add 2 ghouls leaders hidden
add warlord cr 5
add gate hp 90 bystander
add 40 bog things hp 10 ac 12 attack +4 1d6+2 piercing x2 ranged
add 20 skeletons
detach 8 as archers with shortbow
set ghoul#1 hp 5 legendary 2 lair name Gnash
skeletons: rule rolls odds
prone warlord
wave 20 kobolds round 2 every 2 x3
wave 6 kobolds round 5
wave 12 imps round 3 hidden
wave troll round 4
round 2: hit gate 30
goal protect gate
goal defeat warlord, Gnash secret
note The key is in the well: look
bog things:
"""


def set_up(fight):
    """All but the ids and the order, which depend on how it was typed."""
    described = {}
    for one in fight.combatants:
        fields = {name: getattr(one, name) for name in one.__struct_fields__ if name not in ("id", "parent", "noun")}
        described[one.name] = fields | {"front": [fight[who].name for who in fields.get("front", ())]}
    lines = [fight[who].name for who in fight.front], fight.reach, fight[fight.focus].name
    return described, lines, plans(fight), fight.edition, fight.settings, fight.exact_count, fight.flavour


@pytest.mark.parametrize("script", [AWKWARD, *(example.setup for example in examples() if example.name != "siege")])
def test_the_file_sets_up_the_same_fight(table, script):
    table.run(script)
    written = table.write_script()
    assert "Left out" not in written
    with Table.scratch() as other:
        other.run(written)
        assert set_up(other.fight) == set_up(table.fight)
        assert other.write_script() == written


def test_a_fight_that_was_played_is_written_as_it_was_prepared():
    prepared = Played("pc Ana hp 99", RATS, "wave 5 round 2", "fight rename The Mire")
    written = prepared.table.write_script()
    later = prepared.say("25", "attack", "kill 9").table.write_script()
    assert later == written.replace("\n", "\n# Left out: all that was played or added from round 1 on\n", 1)
    assert written.startswith("# The Mire\n")


def test_what_the_file_needs_or_leaves_out_is_named_at_its_top(table):
    table.monsters.save(StatBlock("Mud Imp", 9))
    table.run("add 20 mud imps\nzone oil 7 fire x3\nbonus attack +2")
    table.say("note room # 4")
    top = table.write_script().partition("\n\n")[0]
    assert all(what in top for what in ("own monsters: Mud Imp", "zone of oil", "+2 to hit on Mud Imps", "room # 4"))


def test_the_terminal_saves_a_file_and_opens_it_with_another_gms_party(home, tmp_path):
    horde(home, "do", "example", "harrow")
    horde(home, "fights", "export", tmp_path / "harrow.horde")
    other = tmp_path / "other"
    horde(other, "do", "pc", "Zed", "hp", "9")
    assert "Harrow is open" in horde(other, "fights", "import", tmp_path / "harrow.horde").stdout
    combatants = json.loads(horde(other, "show", "--json").stdout)["combatants"]
    assert [one["name"] for one in combatants if one["kind"] == "character"] == ["Zed"]


def test_the_manuals_set_piece_can_be_said_as_printed(table):
    page = (Path(__file__).parents[2] / "docs" / "set-pieces.md").read_text("utf-8")
    table.run("\n".join(re.findall(r"^```\n(.*?)^```", page, re.DOTALL | re.MULTILINE)))
    assert [plan.kind for plan in plans(table.fight)] == [*["goal"] * 3, *["wave"] * 2, *["event"] * 2, "note"]


@pytest.mark.parametrize("line", ["\x1b[32madd 4 orcs\x1b[0m", "\x1b[1;90m# The Ford\x1b[m", "add \x1b[38;5;9m4 orcs"])
def test_a_file_with_colour_codes_is_refused_for_that_reason(table, line):
    for play in (table.run, table.open_script):
        with pytest.raises(HordeError, match=r"^line 2: .*colour codes"):
            play(f"add 9 zombies\n{line}")
