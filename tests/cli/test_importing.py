"""`horde monsters import` and `edit`."""

import json
import sys

import pytest
from bestiary.gnashers import FILES
from harness import horde

HOUND = "# Peat Hound\nAC 12, HP 9\nSTR 8, DEX 14, CON 12, INT 3, WIS 10, CHA 6\nBite +4, 1d4+2 piercing\n"
PUP = "```statblock\nextends: Peat Hound\nname: Peat Pup\nhp: 4\n```"


@pytest.fixture
def vault(tmp_path):
    notes = {
        "beasts/a pup.md": PUP,
        "beasts/fen [old]/hound.md": HOUND,
        "session 1.md": "They bought milk.",
        "map.png": "no text",
        ".trash/gnasher.md": FILES["homebrewery.md"],
    }
    for name, text in notes.items():
        (tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "vault" / name).write_text(text, "utf-8")
    return tmp_path / "vault"


@pytest.mark.parametrize("pattern", ["", "**/*.md"])
def test_a_folder_or_a_pattern_imports_whole(home, vault, pattern):
    done = horde(home, "monsters", "import", vault / pattern)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        "2 added.",
        "  Peat Pup and Peat Hound",
        "  Files with no stat block, passed over: 1.",
    ]


def test_a_named_file_must_hold_a_monster_and_spares_the_rest(home, vault):
    files = (vault / "session 1.md", vault / "*.xml", vault / "beasts/fen [old]/hound.md")
    done = horde(home, "monsters", "import", *files)
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "1 added.")
    assert "session 1.md: No stat block" in done.stderr
    assert "*.xml: There is no such file." in done.stderr


def test_a_copy_of_a_monster_imported_earlier(home):
    horde(home, "monsters", "import", "-", stdin=HOUND)
    [pup] = json.loads(horde(home, "monsters", "import", "-", "--json", stdin=PUP).stdout)
    assert (pup["hp"], pup["attacks"][0]["name"]) == (4, "Bite")
    assert "your own Peat Hound" in pup["warnings"][0]


def test_what_is_left_to_the_gm_is_pointed_out_on_import_and_when_shown(home):
    text = HOUND.replace("piercing", "piercing, and the target is grappled (escape DC 12).")
    assert horde(home, "monsters", "import", "-", stdin=text).stderr == "Peat Hound: Bite: left to you: escape DC 12.\n"
    shown = horde(home, "monsters", "show", "peat hound").stdout
    assert "(escape DC 12).\n*Left to you: escape DC 12.*" in shown


@pytest.mark.parametrize(("typed", "ac"), [("15", 15), ("l5", 12)])
def test_an_edit_counts_or_is_not_saved(home, tmp_path, typed, ac):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import os, pathlib, sys\nfile = pathlib.Path(sys.argv[1])\n"
        f"file.write_text(file.read_text().replace('** 12', '** {typed}'))\nos.utime(file, (1, 1))"
    )
    horde(home, "monsters", "import", "-", stdin=HOUND)
    horde(home, "monsters", "edit", "peat hound", stdin="quit\n", VISUAL=f'"{sys.executable}" "{editor}"')
    assert json.loads(horde(home, "monsters", "show", "peat hound", "--json").stdout)["ac"] == ac


def test_a_large_import_keeps_its_order_its_failures_and_its_copies(home):
    horde(home, "monsters", "import", "-", stdin=HOUND)
    rats = [{"name": f"Rat {number}", "hp": {"average": number}} for number in range(300)]
    book = {"monster": [*rats, {"name": "Old Hound", "_copy": {"name": "Peat Hound"}}]}
    done = horde(home, "monsters", "import", "-", "--json", stdin=json.dumps(book))
    assert [monster["name"] for monster in json.loads(done.stdout)] == [each["name"] for each in book["monster"][1:]]
    assert "Rat 0: Its hit points" in done.stderr
    assert "your own Peat Hound" in done.stderr


@pytest.mark.parametrize(("options", "last", "hp"), [((), "clash", 9), (("--replace",), "replaced", 20)])
def test_a_name_that_comes_again_in_one_import(home, tmp_path, options, last, hp):
    files = [tmp_path / f"{place}.txt" for place in range(3)]
    for file, points in zip(files, (9, 9, 20), strict=True):
        file.write_text(f"Peat Hound\nAC 12, HP {points}")
    done = horde(home, "monsters", "import", "--json", *options, *files)
    assert [monster["import"] for monster in json.loads(done.stdout)] == ["added", "unchanged", last]
    assert json.loads(horde(home, "monsters", "show", "peat hound", "--json").stdout)["hp"] == hp
