"""`horde odds`, `horde forecast`, `horde size` and `horde sheet`."""

import json
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from hordekeeper.cli import horde
from hordekeeper.table.examples import FOLDER

SETUP = "pc Ana level 5\npc Bram level 5\nadd 12 skeletons"


def options(command, stdin=SETUP):
    return CliRunner().invoke(horde, shlex.split(command), stdin, catch_exceptions=False)


def document(command):
    return json.loads(options(f"{command} --json").stdout)


def test_odds_as_json():
    odds = document("odds --attacks 10 --bonus 4 --damage 1d6+2 --ac 16 --at-least 40")
    assert (odds["mean"], odds["at_least"]) == (26.5, pytest.approx(0.108667530781874, abs=1e-14))
    assert sum(odds["distribution"]["chances"][40:]) == pytest.approx(odds["at_least"])
    assert document("odds --monster skeleton --edition 2014 --count 10 --ac 16")["mean"] == 26.5


def test_odds_count_martial_advantage():
    odds = document("odds --monster hobgoblin --edition 2014 --count 20 --ac 15")
    assert odds["methods"]["quarter"]["mean"] == 60
    assert odds["mean"] == pytest.approx(20 * (0.45 * 12.5 + 0.05 * 11.5))
    assert "2d6" in odds["about"]


def test_odds_name_the_damage_that_they_leave_out():
    assert "7d6 poison" in options("odds --monster wyvern --edition 2014 --count 2 --ac 15").stdout


def test_those_whom_an_area_only_removes_are_not_called_kills():
    told = options("odds --area 'hypnotic pattern' --monster ogre --dc 15").stdout
    assert "removed on average" in told
    assert "kills" not in told.lower()


def test_a_forecast_as_json():
    assert 0 < document("forecast - --seed 1")["dice"]["win"] < document("forecast - --seed 1")["table"]["win"] <= 1
    assert document("forecast - --fights 9 --only table")["dice"] is None


def test_the_saved_fight_is_forecast_from_where_it_stands():
    for command in (*SETUP.splitlines(), "kill 5"):
        options(f"do {command}")
    assert document("forecast --fights 9")["table"]["foes_by_round"][0] == 7


def test_a_file_that_is_played_out_is_forecast_from_its_setup():
    result = options("forecast - --fights 9 --json", (FOLDER / "bridge.horde").read_text("utf-8"))
    assert json.loads(result.stdout)["table"]["foes_by_round"][0] == 61
    assert "# Round 1" in result.stderr


def test_a_party_can_be_given_by_its_levels():
    by_file = document("size - --seed 1 --fights 99")
    assert document("size --monster skeleton --party 2x5 --seed 1 --fights 99")["trials"] == by_file["trials"]


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("forecast - --fights 99", "Foes standing, on average"),
        ("size - --fights 99", "Lazy Encounter Benchmark"),
        ("odds --monster kobold --count 1000000 --ac 15", "◂ quarter"),
        ("odds --area fireball --monster zombie --dc 15 --at-least 12", "12 or more"),
        ("odds --area large --damage 4d8 --hp 13 --bonus 2 --dc 14", "Mean kills"),
    ],
)
def test_results_come_with_a_chart_that_fits_the_terminal(command, shown, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    output = options(command).stdout
    assert shown in " ".join(output.split())
    assert "█" in output
    assert max(map(len, output.splitlines())) <= 80


def test_the_sheet_goes_to_a_pipe_or_a_file(tmp_path):
    path = tmp_path / "sheet.html"
    options(f"sheet - -o '{path}'")
    assert path.read_text("utf-8").strip() == options("sheet -").stdout.strip()
    assert "12 Skeletons" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("forecast", "Who is in the party?"),
        ("forecast - --fights 0", "at least one fight"),
        ("forecast - --fights 99999999999", "The limit is 10,000,000"),
        ("size", "Which monster"),
        ("size --monster skeleton", "together"),
        ("size --monster skeleton --party many", "4x5"),
        ("size --monster skeleton --party 4x21", "from 1 to 20"),
        ("odds", "--ac"),
        ("odds --attacks 0 --ac 9 --monster skeleton", "at least 1"),
        ("odds --attacks 3 --ac 9", "--bonus and --damage"),
        ("odds --attacks 3 --ac 9 --bonus 1 --damage lots", "not a number or dice"),
        ("odds --attacks 3 --ac 9 --monster skeletn", "Did you mean"),
        ("odds --area firebowl --hp 5 --dc 9", "or fireball?"),
        ("odds --area large --hp 5 --dc 9", "--damage"),
        ("odds --area fireball --hp 5 --dc 9 --ac 9", "--ac is not for an area"),
        ("sheet - -o no/such/folder.html", "Could not open"),
    ],
)
def test_bad_input_gets_a_message(command, message):
    result = options(command)
    assert result.exit_code
    assert message in result.stderr


def test_only_the_forecast_loads_numpy():
    check = "import sys, hordekeeper.cli.steps, hordekeeper.cli.preparation.sheet; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
