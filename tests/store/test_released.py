"""What each release stored still opens, whole. The files under `released/` never change."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import to_builtins

from hordekeeper import Table
from hordekeeper.language.script import commands
from hordekeeper.store.database import FILE_NAME
from hordekeeper.table.documents import fight_document

RELEASED = Path(__file__).parent / "released"
RELEASES = sorted(store.parent for store in RELEASED.glob(f"*/{FILE_NAME}"))
WHOLE = RELEASED / "1.0.0-whole"
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def lines(release):
    return [json.loads(line) for line in gzip.decompress((release / "night.fight").read_bytes()).splitlines()]


def assert_kept(old, new):
    """All that was stored is still there. A later release may know more."""
    if isinstance(old, dict):
        for key, value in old.items():
            if value or key in new:  # a default is not written
                assert_kept(value, new[key])
    elif isinstance(old, list):
        for place, value in enumerate(old):
            assert_kept(value, new[place])
    else:
        assert old == new


def stocked(home, release):
    home.mkdir()
    shutil.copy(release / FILE_NAME, home)
    return Table.open()


@pytest.fixture(params=["store", "export", "backup"])
def opened(request, home, release):
    with stocked(home, release) if request.param == "store" else Table.open() as table:
        if request.param == "export":
            table.import_fight((release / "night.fight").read_bytes())
        elif request.param == "backup":
            assert "damaged" not in table.restore((release / FILE_NAME).read_bytes())
        yield table


def each_step(table):
    """The view at every step from the first, including those that wait for a redo."""
    with table.monsters.together():  # one write for them all
        table.say(f"undo {table.view().saved.commands}")
        while table.view(log=1).can_redo:
            table.say("redo")
            yield table.view(log=1)


@each_release
def test_every_step_is_there_as_it_was(opened, release):
    heading, _, *steps = lines(release)
    assert (opened.view().saved.title, opened.view().saved.commands) == ("Release Night", heading["head"])
    recorded = release / "documents.json.gz"
    documents = json.loads(gzip.decompress(recorded.read_bytes())) if recorded.exists() else [{}] * len(steps)
    for step, document, view in zip(steps, documents, each_step(opened), strict=True):
        entry = view.log[-1]
        assert (entry.command, len(entry.outcome.events)) == (step["command"], len(step["outcome"]["events"]))
        assert_kept({**document, "fight": view.saved.id, "log": []}, fight_document(view))
        if heading["hordekeeper"] == 1:  # later exports hold stubs for the stat blocks
            state = {key: value for key, value in step["state"].items() if key not in ("zones", "amendable")}
            assert_kept(state, to_builtins(view.fight, str_keys=True))
            zones = [(zone.area.spell.name, target.who) for zone in view.fight.zones for target in zone.covers]
            assert zones == [(zone["area"]["spell"]["name"], zone["horde"]) for zone in step["state"]["zones"]]


@each_release
def test_the_last_volley_can_be_amended_and_play_and_undo_go_on(opened):
    before = opened.fight
    assert "Zoë" in opened.say("shield Zoë").text
    opened.run("12\nnext\nend round\nrecap\nundo 4")
    assert opened.fight == before
    assert opened.say(f"undo {opened.view().saved.commands}").text


@each_release
def test_the_store_keeps_its_monsters_and_a_copy_of_itself(home, release):
    with stocked(home, release) as table:
        assert (table.monsters["Mud Imp"].hp, table.monsters["Mud Imp"].attacks[0].average) == (9, 4)
    if release.name.startswith("1."):
        with closing(sqlite3.connect(home / "hordekeeper.v1.backup")) as copy:
            assert copy.execute("PRAGMA user_version").fetchone() == (1,)


def test_release_1_has_a_party_for_each_group_and_none_for_an_example(home):
    with stocked(home, WHOLE) as table:
        assert [party.title for party in table.parties()] == ["Zoë, Mira, Bo, …", "Zed"]
        assert {saved.title: (saved.party, saved.begun) for saved in table.fights()} == {
            "Friday": (2, True),
            "The Bridge": (None, False),
            "Prepared": (1, False),
            "No Initiative": (1, True),
            "Release Night": (1, True),
        }
        tonight = [(one.name, one.hp) for one in table.fight.characters]
        assert "as its last fight left it" in table.say("fight open Prepared").text
        assert [(one.name, one.hp) for one in table.fight.characters] == tonight


def test_a_volley_that_ended_a_round_in_release_1_ends_it_once_when_amended(home):
    with stocked(home, WHOLE) as table:
        table.say("fight open No Initiative")
        before = table.fight
        table.say("shield Zoë")
        assert (table.fight.round, table.fight.hordes[0].count) == (before.round, before.hordes[0].count) == (3, 50)
        assert table.fight.characters[0].hp > before.characters[0].hp


def test_a_request_that_release_1_answered_is_not_carried_out_again(home):
    with stocked(home, WHOLE) as table:
        revision = table.revision
        for number, command in commands((WHOLE / "night.horde").read_text("utf-8")):
            assert "already" not in table.say(command, request=f"line {number}").text.lower()
        assert table.revision == revision


def test_a_step_that_was_damaged_in_release_1_does_not_stop_the_migration(home):
    home.mkdir()
    shutil.copy(WHOLE / FILE_NAME, home)
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        database.execute("UPDATE steps SET state = x'7b7b', outcome = x'ff' WHERE fight = 1 AND number = 3")
    with Table.open() as table:
        table.say("fight open Friday")
        assert ["damaged" in entry.text for entry in table.view().log] == [False, False, True]
