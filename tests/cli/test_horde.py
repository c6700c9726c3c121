import json
import sys

import pytest
from harness import horde
from playing import MUD_IMP, RATS

from hordekeeper import Table
from hordekeeper.table.documents import fight_document
from hordekeeper.table.examples import FOLDER, examples


def test_steps_build_on_the_saved_fight(home):
    for command in (RATS, "pc Mira hp 40", "concentrate Mira", "17"):
        assert horde(home, "do", *command.split()).returncode == 0
    document = json.loads(horde(home, "do", "attack 8 -1", "up", "--json").stdout)
    rats, mira = document["combatants"]
    assert (document["round"], document["turn"], document["log"][-1]["command"]) == (2, None, "attack 8 -1 up")
    expected = {"kind": "horde", "count": 39, "hp_each": 10, "tally": 7, "slain": 1, "removed": 0, "members": None}
    assert expected.items() <= rats.items()
    assert {"kind": "character", "hp": 30, "temp_hp": 0, "concentration_saves": [10, 10]}.items() <= mira.items()
    assert "Mire rats: 39 standing, 3 to the next kill" in horde(home, "show").stdout


def test_the_document_caps_the_log_and_the_saves(home):
    script = "add 9999 gnats hp 1 attack +1 1\npc Mira\nconcentrate Mira\n" + "0\n" * 120 + "attack"
    document = json.loads(horde(home, "run", "-", "--json", stdin=script).stdout)
    assert (len(document["log"]), document["combatants"][1]["concentration_saves"]) == (100, [10] * 100)
    assert not home.exists()


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["do", "12"], "", "no horde yet"),
        (["run", "-"], f"# setup\r\n{RATS}\r\n\r\nfierball", "line 4"),
        (["run", "-"], b"#" * 20_000_001, "20 MB"),
        (["run", "-"], b"\x00\xff\xfe\x89PNG", "Error"),
        (["run", "missing.horde"], "", "missing.horde"),
        (["fights", "resume", "7"], "", "No saved fight"),
        (["fights", "import", "-"], "hello", "not an exported fight"),
        (["monsters", "show", "skelington"], "", "Did you mean Skeleton"),
        (["monsters", "import", "-"], "a shopping list", "stat block"),
        (["fireball"], "", "horde do"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_is_one_message_on_standard_error(home, arguments, stdin, message):
    done = horde(home, *arguments, stdin=stdin)
    assert (done.returncode > 0, done.stdout, "Traceback" in done.stderr) == (True, "", False)
    assert message in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_reads_the_same_in_any_locale(home, encoding):
    script = f"{RATS}\r\npc Zoë O’Dell hp\u00a030\r\nattack 8\r\n".encode(encoding)
    done = horde(home, "run", "-", stdin=script, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert "Zoë O'Dell: 8 mire rats attack, 2 hit" in done.stdout
    assert "8 × 1/4" in done.stdout


def test_escapes_and_markup_in_a_name_stay_text_in_the_terminal(home):
    done = horde(home, "run", "-", stdin="pc \x1b[2J[bold]{0}%s\x9b hp 9\nshow\nrecap")
    assert "\ufffd[2J[bold]{0}%s\ufffd: 9/9 hp" in done.stdout


def test_the_same_seed_rolls_the_same_fight(home):
    def rolled(seed):
        return horde(home, "run", "-", "--seed", seed, stdin=f"{RATS}\npc Ana ac 12\nattack dice").stdout

    assert rolled(1) == rolled(1) != rolled(2)


def test_fights_are_managed_exported_and_imported(home, tmp_path):
    file = tmp_path / "mire.fight"
    for arguments in (
        ["do", RATS],
        ["fights", "rename", "1", "The Mire"],
        ["fights", "export", file],
        ["fights", "new", "Later"],
        ["fights", "copy", "mire", "Again"],
        ["fights", "delete", "1", "--yes"],
        ["fights", "import", file],
        ["fights", "resume", "again"],
    ):
        assert horde(home, *arguments).returncode == 0
    assert {saved["name"] for saved in json.loads(horde(home, "fights", "--json").stdout)} == {
        "The Mire",
        "Later",
        "Again",
    }
    assert json.loads(horde(home, "show", "--json").stdout)["name"] == "Again"
    assert "exists" in horde(home, "fights", "export", file).stderr


def test_the_bestiary_is_listed_searched_and_shown(home):
    listed = json.loads(horde(home, "monsters", "list", "--edition", "2014", "--json").stdout)
    wight = next(monster for monster in listed if monster["name"] == "Wight")
    assert (wight["ac"], wight["hp"], wight["cr"], wight["saves"]["con"]) == (14, 45, "3", 3)
    assert "Minotaur Skeleton" in horde(home, "monsters", "search", "skel").stdout
    assert "Shortbow" in horde(home, "monsters", "show", "skel").stdout


def test_an_imported_monster_is_fought_kept_exported_and_deleted(home):
    def imported(text, *options):
        return json.loads(horde(home, "monsters", "import", "-", "--json", *options, stdin=text).stdout)[0]["import"]

    tougher = MUD_IMP.replace("9 (2d6 + 2)", "18 (4d6 + 4)")
    assert [imported(MUD_IMP), imported(MUD_IMP), imported(tougher)] == ["added", "unchanged", "clash"]
    assert "(your bestiary), 9 hp" in horde(home, "run", "-", stdin="add 20 mud imps").stdout
    assert imported(tougher, "--replace") == "replaced"
    assert imported(horde(home, "monsters", "export").stdout) == "unchanged"
    assert horde(home, "monsters", "delete", "mud", "imp").returncode == 0
    assert horde(home, "monsters", "list", "--own").stdout.strip() == "No monsters."


def test_a_monster_is_edited_in_the_editor(home, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import pathlib, sys\npath = pathlib.Path(sys.argv[1])\n"
        "path.write_bytes(path.read_bytes().replace(b'Mud Imp', b'Silt Imp'))"
    )
    horde(home, "monsters", "import", "-", stdin=MUD_IMP)
    horde(home, "monsters", "edit", "mud imp", VISUAL=f'"{sys.executable}" "{editor}"')
    assert [one["name"] for one in json.loads(horde(home, "monsters", "list", "--own", "--json").stdout)] == [
        "Silt Imp"
    ]


@pytest.mark.parametrize("name", [example.name for example in examples()])
def test_each_example_plays_to_its_end_whatever_the_dice(home, name):
    for seed in range(40):
        with Table.scratch(seed=seed) as table:
            table.run((FOLDER / f"{name}.horde").read_text("utf-8"))
            assert fight_document(table.view())["outcome"] in ("won", "lost")
    assert "**Biggest blow:**" in horde(home, "run", FOLDER / f"{name}.horde").stdout
